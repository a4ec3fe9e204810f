"""The downloadable notebooks, as a plain Markdown renderer sees them."""

import re
import zipfile
from copy import copy
from functools import cache
from itertools import pairwise
from urllib.parse import urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linsep.practice import Task
from tests.built import document
from tools import ALL_NOTEBOOKS, pages

SOURCES = [page for page in pages.pages() if pages.has_notebook(page.stem)]
# What a notebook leaves out: its cells' outputs, and the notes that only the site needs.
LEFT_OUT = ".cell_output :not(figure, figcaption, figcaption *), .elsewhere, .routes, details.coq"
pytestmark = pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.sample] * (page == SOURCES[0])) for page in SOURCES],
    ids=lambda page: page.stem,
)


@cache
def notebook(site, page, alone=False):
    """A page's notebook: the one in the archive of them all, or the one that comes alone."""
    folder = site / "notebooks" if alone else zipfile.Path(site / ALL_NOTEBOOKS)
    read = nbformat.reads((folder / f"{page.stem}.ipynb").read_text(encoding="utf-8"), 4)
    nbformat.validate(read)
    return read


def cells(site, page, kind, alone=False):
    return [cell.source for cell in notebook(site, page, alone).cells if cell.cell_type == kind]


@cache
def rendered(site, page, alone=False):
    markdown = MarkdownIt().enable("table").use(dollarmath_plugin)
    return BeautifulSoup(
        "".join(map(markdown.render, cells(site, page, "markdown", alone))), "html.parser"
    )


def test_the_code_cells_are_the_chapters_own_but_for_solutions_and_tasks(site, page):
    gated = r"(?s)(`{3,}|:{3,})\{solution-start\}.*?\{solution-end\}\s*\1"
    chapter = pages.parse(re.sub(gated, "", page.read_text(encoding="utf-8")))
    found = [code for code in cells(site, page, "code") if "google.colab" not in code]
    for task in document(site, page.stem).select(".task"):
        position = found.index(Task.parse(task["data-task"]).starter)
        assert "check_task(" in found[position + 1]
        del found[position : position + 2]
    assert cells(site, page, "code") == cells(site, page, "code", alone=True)
    assert found == [cell.source for cell in pages.code_cells(chapter)]


def test_no_markup_is_left_raw(site, page):
    text = copy(rendered(site, page))
    for part in text.select("pre, code, .math"):
        part.decompose()
    assert re.findall(r".*(?:\{[a-z:-]+\}|:::|```|\*\*|\\[a-z(\[]|\$\$|\]\().*", text.text) == []


def kept(site, page, selector):
    """The parts of the built page that its notebook should have too."""
    main = document(site, page.stem).main
    left_out = set(map(id, main.select(LEFT_OUT)))
    found = main.select(selector)
    return [each for each in found if left_out.isdisjoint(map(id, [each, *each.parents]))]


def test_formulas_listings_and_folds_all_arrive(site, page):
    text = rendered(site, page)
    for listing in kept(site, page, "pre:not(.cell pre, .task pre)"):
        assert listing.text.strip() in [each.text.strip() for each in text.select("pre")]
    assert len(text.select(".math")) == len(kept(site, page, ".math"))
    assert len(text.select("details")) == len(kept(site, page, "details.dropdown"))


def test_no_letter_touches_a_formula(site, page):
    """VS Code would show `$k$th` as it is typed."""
    markdown = MarkdownIt().enable("table").use(dollarmath_plugin)
    text = "\n\n".join(cells(site, page, "markdown")).replace("&#8288;", "-")
    for line in (token.children for token in markdown.parse(text) if token.children):
        for left, right in pairwise(line):
            touching = {
                "math_inline text": right.content[:1],
                "text math_inline": left.content[-1:],
            }
            assert not touching.get(f"{left.type} {right.type}", "").isalnum(), (left, right)


def local_links(text):
    addresses = [each.get("href") or each["src"] for each in text.select("a[href], img")]
    return [address for address in addresses if not address.startswith(("https://", "http://"))]


def test_a_notebook_that_comes_alone_links_only_to_itself_and_the_web(site, page):
    text = rendered(site, page, alone=True)
    assert {f"#{anchor['id']}" for anchor in text.select("a[id]")} >= set(local_links(text))


def test_in_the_archive_each_link_leads_to_the_cell_that_holds_its_target(site, page):
    text, reached = rendered(site, page), set()
    for address in local_links(text):
        file, _, fragment = address.partition("#")
        if not file:
            assert text.find(id=fragment), address
            reached.add(fragment)
            continue
        other = {f"cell-id={c.id}": c.source for c in notebook(site, page.with_name(file)).cells}
        if fragment:
            reached.update(re.findall(r'<a id="(.*?)"', other[fragment]))
    wanted = set()
    for link in kept(site, page, "a[href*='#']:not(.headerlink)"):
        address = urlsplit(link["href"])
        name = address.path.removesuffix(".html") or page.stem
        if pages.has_notebook(name) and address.fragment:
            wanted.add(f"{name}--{address.fragment}")
    assert wanted
    assert wanted <= reached
