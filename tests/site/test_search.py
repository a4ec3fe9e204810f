"""Search, from the box to the marked word. Rankings are judged by section, not by sentence."""

import pytest
from playwright.sync_api import expect

from tests.built import document
from tests.conftest import Visits
from tests.site.test_pages import PHONE, math_faults, sideways_scroll, violations

WARNINGS = [
    "perfect separation",
    "does not converge",
    "doesn't converge",
    "Warning message: glm.fit: fitted probabilities numerically 0 or 1 occurred",
    "glm.fit: algorithm did not converge",
    "PerfectSeparationWarning",
    "ConvergenceWarning",
    "ConvergenceWarning: Maximum Likelihood optimization failed to converge. Check mle_retvals",
    "note: smoker != 0 predicts failure perfectly; smoker omitted and 12 obs not used.",
    "outcome = dose > 3 predicts data perfectly",
    "Quasi-complete separation of data points detected.",
    "WARNING: The maximum likelihood estimate may not exist.",
]
FIRST = {
    "Theorem 4.1": ("04-mistake-bound", "thm-mistake-bound"),
    "mistake bound": ("04-mistake-bound", "ch-mistake-bound"),
    "Novikoff": ("04-mistake-bound", "thm-mistake-bound"),
    "novikof": ("04-mistake-bound", "thm-mistake-bound"),
    "hinge": ("02-lines", "sec-four-losses"),
    "hnige": ("02-lines", "sec-four-losses"),
    "Novikov": ("04-mistake-bound", "sec-squeeze"),
    "L1": ("19-many-features", "sec-lasso"),
    "MLE": ("07-logistic", "sec-likelihood"),
    "SMO": ("10-duality", "sec-solving-dual"),
    "multi-class": ("18-many-classes", "ch-many-classes"),
    "hingeloss": ("02-lines", "sec-four-losses"),
    "class imbalance": ("15-bayes", "ch-bayes"),
    "\N{GREEK SMALL LETTER ETA}": ("01-loss", "sec-slope"),
    "learning rates": ("01-loss", "ch-loss"),
    "fit_svm": ("reference", "linsep.fit_svm"),
    **dict.fromkeys(WARNINGS, ("08-separation", "sec-warnings")),
}


@pytest.fixture(scope="module")
def ranking(browser, site):
    """The hits for a query, from an index that is made once."""
    page = Visits(browser)(site / "search.html")
    return lambda query: page.evaluate("query => findPassages(query).hits", query)


def search(page, query):
    page.get_by_label("Search the book").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).not_to_be_empty(timeout=60_000)
    return page.locator("ol.search > li")


def follow(page, link):
    link.click()
    page.wait_for_url("**/*?at=*")
    page.wait_for_selector("html[data-ready]", state="attached")
    return page.locator("main mark").first


@pytest.mark.parametrize("query", FIRST)
def test_the_right_place_comes_first(site, ranking, query):
    name, label = FIRST[query]
    first = ranking(query)[0]
    assert first["page"] == name
    target = document(site, name).find(id=label)
    place = target.parent if target.name == "span" else target
    assert first["at"] in [
        int(each.get("data-passage", 0)) for each in (place, *place.select("[data-passage]"))
    ]


@pytest.mark.sample
def test_each_other_name_finds_the_definition_of_its_term(visit, site):
    missed = visit(site / "search.html").evaluate(
        """() => OTHER_NAMES.flatMap(([term, ...others]) => others.filter(name =>
            !findPassages(name).hits.slice(0, 5).some(hit => hit.defines?.includes(term))))"""
    )
    assert missed == []


def test_a_slip_of_typing_is_mended_and_said_to_be(visit, worked_site):
    page = visit(worked_site / "index.html")
    assert "modest" in search(page, "raduis modset").first.inner_text()
    expect(page.locator(".search-summary")).to_contain_text("for “radius modest”")


@pytest.mark.parametrize("served", [True, False])
def test_results_quote_the_word_and_land_on_it(visit, site, site_url, served):
    page = visit(site_url if served else site / "index.html")
    results = search(page, "hinge")
    expect(page.locator("ol.search tex-math").first).to_be_visible(timeout=60_000)
    assert results.count() >= 10
    for result in results.all():
        assert "hinge" in result.locator("mark").first.inner_text().lower()
        assert "Download notebook" not in result.inner_text()
    assert math_faults(page) == []
    marked = follow(page, results.first.get_by_role("link"))
    expect(marked).to_contain_text("hinge", ignore_case=True)
    expect(marked).to_be_in_viewport()


@pytest.mark.parametrize(
    "words", ["mistake margin most", "Compute the margins", "radius is modest"]
)
def test_a_result_opens_the_fold_or_cover_that_hides_it(visit, worked_site, words):
    page = visit(worked_site / "index.html")
    marked = follow(page, search(page, words).first.get_by_role("link"))
    expect(marked).to_be_visible()
    expect(marked).to_be_in_viewport()


def test_wrong_choices_and_answers_are_not_found(visit, worked_site):
    page = visit(worked_site / "index.html")
    assert search(page, "stops").count() == 0
    assert search(page, "exactly").count() == 1


def test_a_query_stays_text(visit, site):
    markup = r'<img src="x" onerror="alert(1)"> \(x\) margin'
    page = visit(site / "index.html")
    search(page, markup)
    expect(page.locator(".search-summary")).to_contain_text(markup)
    assert page.locator("main img, .search-summary *").count() == 0
    for query, said in (("???", "Nothing was found"), ("margin " * 200, "at most 1000")):
        page = visit(site / "index.html")
        assert search(page, query).count() == 0
        expect(page.locator(".search-summary")).to_contain_text(said)


def test_results_suit_a_phone(visit, site_url):
    page = visit(f"{site_url}search.html?q=margin", **PHONE)
    page.get_by_role("button", name="Show more").tap()
    expect(page.locator("ol.search > li")).to_have_count(60)
    assert (sideways_scroll(page), violations(page)) == (0, [])
    late = page.locator("ol.search > li").nth(50).get_by_role("link")
    follow(page, late)
    page.go_back()
    expect(late).to_be_in_viewport(timeout=60_000)
