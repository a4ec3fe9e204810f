"""Each control of the theme, used as a reader uses it."""

import pytest
from playwright.sync_api import expect

from tests.site.test_pages import PHONE, violations


@pytest.mark.parametrize("javascript", [True, False])
def test_the_phone_menu_opens_and_leads_to_another_chapter(visit, site_url, javascript):
    page = visit(f"{site_url}01-loss.html", java_script_enabled=javascript, **PHONE)
    link = page.locator("#contents a[href='02-lines.html']")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    link.tap()
    expect(page.locator("h1")).to_contain_text("Chapter 2")


def test_the_phone_menu_is_accessible_and_closes_on_a_section(visit, site_url):
    page = visit(f"{site_url}01-loss.html", **PHONE)
    page.get_by_role("button", name="Contents").tap()
    assert violations(page) == []
    for _ in range(2):  # The second time, the address does not change.
        page.locator("#contents .toctree-l2 a").nth(2).tap()
        expect(page.locator("#contents")).to_be_hidden()
        expect(page.locator("h2").nth(2)).to_be_in_viewport()
        page.get_by_role("button", name="Contents").tap()


def test_the_chosen_colors_reach_the_plots_and_the_next_page(visit, site_url):
    page = visit(f"{site_url}01-loss.html", color_scheme="light")
    page.get_by_role("button", name="Dark colors").click()
    page.wait_for_function("document.querySelector('picture img').currentSrc.includes('-dark')")
    page.locator("a[rel=next]").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.wait_for_function("!document.querySelector('picture img').currentSrc.includes('-dark')")


@pytest.mark.parametrize("kind", ["hide", "hint", "solution"])
def test_a_fold_opens_from_the_keyboard(visit, site_url, kind):
    fold = visit(f"{site_url}01-loss.html").locator(f"details.{kind}").first
    inside = fold.locator("> :not(summary)").first
    expect(inside).to_be_hidden()
    fold.locator("> summary").press("Enter")
    expect(inside).to_be_visible()


def test_the_notebook_downloads(visit, site_url):
    page = visit(f"{site_url}01-loss.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert download.value.suggested_filename == "01-loss.ipynb"
    assert download.value.failure() is None
