"""Every page in a real browser. `visit` also fails on script errors and outside requests."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe

from tools import pages

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
ONE_OF_EACH_KIND = {"index", "04-mistake-bound", "playground", "glossary", "search"}
NAMES = [
    pytest.param(name, marks=[pytest.mark.sample] if name in ONE_OF_EACH_KIND else [])
    for name in (*(page.stem for page in pages.pages()), "search")
]
# axe visits every element for every rule, so a formula becomes one box of its size.
PLAIN_FORMULAS = """() => {
    const formulas = [...document.querySelectorAll("tex-math .katex")];
    const sizes = formulas.map(each => {
        const pieces = [...each.querySelectorAll(".katex-base")];
        return ["offsetWidth", "offsetHeight"].map(side => Math.max(...pieces.map(p => p[side])));
    });
    formulas.forEach((each, i) => {
        const [width, height] = sizes[i];
        const box = document.createElement("span");
        box.textContent = each.querySelector("math").textContent;
        box.style = `display: inline-block; width: ${width}px; height: ${height}px;
            font-size: 0; text-align: right`;
        each.closest("tex-math").replaceChildren(box);
    });
}"""
# Contrast is its slowest rule, so it gets three texts of each size, color and background.
FEW_CONTRASTS = """{
    const counts = {};
    const mark = (element, under) => {
        const {backgroundColor, opacity, color, fontSize, fontWeight} = getComputedStyle(element);
        const clear = backgroundColor === "rgba(0, 0, 0, 0)" && opacity === "1";
        const ground = clear ? under : `${under} ${backgroundColor} ${opacity}`;
        const worded = [...element.childNodes].some(node => /\\w\\w/.test(node.nodeValue ?? ""));
        if ((worded || element.value) && element.checkVisibility({visibilityProperty: true})) {
            const look = `${ground} ${color} ${fontSize} ${fontWeight}`;
            counts[look] = (counts[look] ?? 0) + 1;
            element.toggleAttribute("data-contrast", counts[look] <= 3);
        }
        for (const child of element.children) mark(child, ground);
    };
    mark(document.documentElement, "");
    axe.configure({rules: [{id: "color-contrast", selector: "[data-contrast]"}]});
}"""


def unfolded(page):
    page.wait_for_selector("html[data-ready]", state="attached")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return page


def math_faults(page):
    """Formulas that were not set, and dollars or roles that were not parsed."""
    return page.evaluate(
        r"""() => {
            const bad = document.querySelectorAll(".math:not(:has(.katex math))");
            const prose = document.querySelector("main").cloneNode(true);
            for (const part of prose.querySelectorAll(".math, pre, code, script, style")) {
                part.remove();
            }
            const raw = prose.textContent.match(/\$\$|\$[^$\n]*[\\_^][^$\n]*\$|\{[a-z:]+\}`/g);
            return [...[...bad].map(each => each.textContent), ...(raw ?? [])];
        }"""
    )


def violations(page):
    """What axe finds serious. The page loses its formulas."""
    page.evaluate(PLAIN_FORMULAS)
    axe = Axe(f"{AXE_SCRIPT};{FEW_CONTRASTS}")
    options = {"resultTypes": ["violations"], "preload": False}
    options["rules"] = {"region": {"enabled": False}}  # It is slow, and never serious.
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in axe.run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize("name", NAMES)
def test_on_a_phone_under_a_sub_path(visit, site_url, name):
    page = unfolded(visit(f"{site_url}{name}.html", **PHONE))
    assert math_faults(page) == []
    assert sideways_scroll(page) <= 0
    assert violations(page) == []


@pytest.mark.parametrize("name", NAMES)
def test_on_a_dark_desktop_from_disk(visit, site, name):
    page = unfolded(visit(site / f"{name}.html", color_scheme="dark", **DESKTOP))
    assert math_faults(page) == []
    assert sideways_scroll(page) <= 0
    pictures = page.locator("picture > img").evaluate_all("all => all.map(i => i.currentSrc)")
    assert all(picture.endswith("-dark.svg") for picture in pictures)
    assert violations(page) == []


def test_the_check_sees_faint_code_and_a_formula_that_scrolls_out_of_reach(visit, site):
    page = unfolded(visit(site / "04-mistake-bound.html", **PHONE))
    page.add_style_tag(content="pre .k { color: #ddd !important } div.math { width: 5rem }")
    assert dict(violations(page)).keys() == {"color-contrast", "scrollable-region-focusable"}


@pytest.mark.sample
def test_without_scripts_formulas_show_read_aloud_and_fit_a_phone(visit, site_url):
    page = visit(f"{site_url}12-weights.html", java_script_enabled=False, **PHONE)
    assert math_faults(page) == []
    assert sideways_scroll(page) <= 0
    assert page.locator("tex-math .katex-html").first.bounding_box()["width"] > 0
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    spoken = [node for node in tree if node.get("role", {}).get("value") == "MathMLMath"]
    assert len(spoken) == page.locator("tex-math:not(details:not([open]) *)").count()


def test_no_line_starts_with_the_comma_that_follows_a_formula(visit, site):
    page = unfolded(visit(site / "12-weights.html", **PHONE))
    gaps = page.locator("span.math:not(:has(.wide))").evaluate_all(
        """all => all.filter(each => /^[.,]/.test(each.nextSibling?.data ?? "")).map(each => {
            const mark = new Range();
            mark.setStart(each.nextSibling, 0);
            mark.setEnd(each.nextSibling, 1);
            const last = [...each.querySelectorAll(".katex-base")].at(-1);
            return mark.getBoundingClientRect().left - last.getBoundingClientRect().right;
        })"""
    )
    assert min(gaps) > -2
