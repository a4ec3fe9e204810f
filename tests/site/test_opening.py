"""How a page opens while its fonts are on their way. `bench/opening.py` has the timings."""

import pytest
from playwright.sync_api import expect

from tests.site.test_pages import PHONE

PLACES = """() => [...document.querySelectorAll("main h1, main h1 ~ p")]
    .map(each => each.getBoundingClientRect().top)"""


@pytest.fixture
def waiting(browser, site_url):
    """A chapter whose clock stands still, and its requests for fonts, which are not answered."""
    with browser.new_page(**PHONE) as page:
        fonts = []
        page.route("**/*.woff2", lambda request: fonts.append(request))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(f"{site_url}01-loss.html", wait_until="domcontentloaded")
        expect(page.locator("main")).to_have_css("opacity", "0")
        yield page, fonts


@pytest.mark.sample
def test_the_text_comes_with_its_fonts_and_then_stays_in_place(waiting):
    page, fonts = waiting
    for request in fonts:
        request.continue_()
    page.unroute_all()
    expect(page.locator("main")).to_have_css("opacity", "1")
    first = page.evaluate(PLACES)
    page.wait_for_selector("html[data-ready]", state="attached")
    assert page.evaluate(PLACES) == first


def test_the_text_does_not_wait_long_for_fonts(waiting):
    page, _ = waiting
    page.clock.run_for(1000)
    expect(page.locator("main")).to_have_css("opacity", "1")


def test_the_line_of_progress_has_its_room_before_it_is_filled(visit, site):
    page = visit(site / "01-loss.html", **PHONE)
    page.wait_for_selector("html[data-ready]", state="attached")
    filled = page.evaluate(PLACES)
    page.locator(".chapter-progress").evaluate("line => line.replaceChildren()")
    assert page.evaluate(PLACES) == filled
