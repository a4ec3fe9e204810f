"""A link to a theorem, an equation or a term shows it in place."""

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from myst_parser.parsers.docutils_ import Parser
from playwright.sync_api import expect

from tests.built import document
from tests.site.test_pages import PHONE, sideways_scroll, unfolded, violations
from tools.extension.previews import link_terms

SLOW = {"timeout": 60_000}
THEOREM = "main a[href$='#thm-mistake-bound']:not(.headerlink)"


def test_hovering_shows_each_kind_from_disk(visit, site):
    page = unfolded(visit(site / "04-mistake-bound.html"))
    card = page.locator("#preview")
    for link, words in ((THEOREM, "Theorem 4.1"), ("a.reference[href$='eq-squeeze']", "(4.1)")):
        page.locator(link).first.hover()
        expect(card).to_contain_text(words)
        expect(card.locator("tex-math").first).to_be_visible(**SLOW)
        expect(card).to_be_in_viewport(ratio=1)
        card.hover()
        page.wait_for_timeout(500)  # It must outlast the delay with which it closes.
        expect(card).to_be_visible()
        page.mouse.move(0, 0)
        expect(card).to_be_hidden()
    page = visit(site / "06-svm.html")
    term = page.locator("a.term:visible").first
    term.hover()
    expect(page.locator("#preview dt")).to_contain_text(term.inner_text()[:5], ignore_case=True)


def test_the_keyboard_opens_closes_and_follows(visit, site_url):
    page = unfolded(visit(f"{site_url}results.html"))
    page.keyboard.press("Tab")
    page.locator(THEOREM).first.focus()
    expect(page.locator("#preview")).to_contain_text("Novikoff")
    page.keyboard.press("Escape")
    expect(page.locator("#preview")).to_be_hidden()
    page.keyboard.press("Enter")
    page.wait_for_url("**/04-mistake-bound.html#thm-mistake-bound")


def test_a_tap_previews_and_the_card_leads_on(visit, site_url):
    page = unfolded(visit(f"{site_url}results.html", **PHONE))
    card = page.locator("#preview")
    page.locator(THEOREM).first.tap()
    expect(card.locator("tex-math").first).to_be_visible(**SLOW)
    expect(card).to_be_in_viewport(ratio=1)
    assert (sideways_scroll(page), violations(page)) == (0, [])
    page.touchscreen.tap(3, 400)
    expect(card).to_be_hidden()
    page.locator(THEOREM).first.tap()
    card.get_by_role("link", name="Go there").tap()
    page.wait_for_url("**/04-mistake-bound.html#thm-mistake-bound")


@pytest.mark.parametrize("name", ["glossary", "notation", "questions"])
def test_each_link_to_a_section_has_a_passage_to_preview(visit, site, name):
    page = visit(site / f"{name}.html", **PHONE)
    assert page.locator("main a[href*='.html#sec-']").all_text_contents() == []
    links = page.locator("main a[data-subject][href*='?at=']")
    addresses = links.evaluate_all("all => all.map(a => a.getAttribute('href').split('&')[0])")
    assert addresses
    assert page.evaluate("all => all.filter(each => !PREVIEWS[each])", addresses) == []


def test_a_glossary_link_previews_its_term_and_lands_on_it(visit, site_url):
    page = unfolded(visit(f"{site_url}glossary.html", **PHONE))
    page.locator("#term-Support-vector + dd a[data-subject]").first.tap()
    expect(page.locator("#preview")).to_contain_text("support vector")
    page.locator("#preview").get_by_role("link", name="Go there").tap()
    page.wait_for_url("**/*?at=*")
    marked = unfolded(page).locator("main mark").first
    expect(marked).to_contain_text("support", ignore_case=True)
    expect(marked).to_be_in_viewport()


def test_a_symbols_link_can_be_tapped_and_shows_the_symbol(visit, site):
    page = unfolded(visit(site / "notation.html", **PHONE))
    link = page.locator("tr:has(td:first-child annotation:text-is('\\\\xi_i')) a").last
    assert link.bounding_box()["width"] >= 24
    link.tap()
    assert "\\xi_i" in page.locator("#preview").text_content()


def test_the_index_of_results_names_each_one(site):
    index = document(site, "results")
    cells = index.select("td:first-child:has(a)")
    assert all(cell.select_one(".result-name").text.strip() for cell in cells)
    link = index.select_one(f"td {THEOREM.removeprefix('main ')}")
    assert "Novikoff" in link.find_previous_sibling().text


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Convex\nhulls meet. A convex hull has a loss.", [("Convex\nhulls", "h")]),
        ("A *convex hull* is a set. The convex hull is convex.", []),
        ("`convex hull` and a non-convex hull", []),
        (
            "A convex hull trick, and a convex hull.",
            [("convex hull trick", "t"), ("convex hull", "h")],
        ),
    ],
)
def test_the_first_use_of_a_term_is_linked(text, linked):
    page = publish_doctree(f"# One\n{text}\n# Two", parser=Parser())
    before = page.astext()
    link_terms(page, {"Convex hull": "h", "Convex hull trick": "t", "Loss": "l"})
    assert [(link.astext(), link["refuri"]) for link in page.findall(nodes.reference)] == linked
    assert page.astext() == before
