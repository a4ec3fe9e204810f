"""A smoke test in a second browser: a page of each kind, a drag, a Run and a search."""

import pytest

from tests.site.conftest import needs_python
from tests.site.firefox import firefox

NAMES = ["index", "04-mistake-bound", "14-your-data", "playground", "reference", "search"]


@pytest.fixture(scope="module")
def in_firefox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def tab(in_firefox):
    in_firefox.errors.clear()
    yield in_firefox
    # Firefox may complain of a formula that has only half arrived. It repeats a true complaint.
    in_firefox.errors[:] = [text for text in in_firefox.errors if "Invalid markup" not in text]
    in_firefox.each("body", "[it.hidden = true, it.offsetTop, it.hidden = false, it.offsetTop]")
    in_firefox.evaluate("null")  # Its log comes before this reply.
    assert in_firefox.errors == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_shows_its_formulas_and_figures(tab, site_url, name):
    tab.open(f"{site_url}{name}.html")
    assert tab.each(".math:not(:has(.katex))", "it.textContent") == []
    assert tab.each(".linsep-live:not([data-state])", "it.dataset.figure") == []
    assert tab.each("html", "it.scrollWidth <= innerWidth") == [True]
    inline = "tex-math:not([display], .wide)"
    assert set(tab.each(inline, "getComputedStyle(it).backgroundImage")) <= {"none"}


def test_a_drag_changes_the_numbers(tab, site):
    tab.open((site / "index.html").as_uri())
    before = tab.each(".linsep-live dd", "it.textContent")
    tab.press(".ll-handle", by=(90, 60))
    assert tab.each(".linsep-live dd", "it.textContent") != before


def test_a_listing_runs(tab, worked_site, worked_url):
    needs_python(worked_site)
    tab.open(worked_url)
    tab.press(".listing button.primary")
    tab.wait_for(".listing .result[aria-busy=false]")
    assert tab.each(".listing .result > pre", "it.textContent.trim()") == ["4 updates"]
    assert len(tab.each(".listing .result .sketch circle", "1")) == 3


def test_search_from_disk_lands_on_the_word(tab, site):
    tab.open(f"{(site / 'search.html').as_uri()}?q=Novikoff")
    tab.open(tab.each("ol.search a", "it.href")[0])
    tops = tab.each("#thm-mistake-bound mark", "it.getBoundingClientRect().top / innerHeight")
    assert 0 < tops[0] < 1
