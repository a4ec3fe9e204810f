"""`make course` for an edition, with its cells run and its decks and PDFs printed."""

from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from tests.built import sheets
from tests.printed import wrong_contents
from tools import WHOLE_BOOK
from tools.browser import chromium
from tools.course import build
from tools.slides.pdfs import opened

KEPT = ["03-perceptron", "04-mistake-bound"]


@pytest.mark.slow
def test_an_edition_has_the_decks_pdfs_homework_and_quizzes_of_its_chapters(
    needs_chromium, tmp_path, monkeypatch
):
    monkeypatch.setenv("BOOK_CHAPTERS", "3-4")
    build.build(tmp_path)
    site = tmp_path / "html"

    def names(folder):
        return sorted(file.name for file in folder.iterdir())

    assert names(site / "pdf") == [*(f"{name}.pdf" for name in KEPT), WHOLE_BOOK]
    assert names(site / "slides") == [f"{name}.{end}" for name in KEPT for end in ("html", "pdf")]
    assert names(site / "homework") == ["hw2-perceptrons.ipynb"]
    with ZipFile(site / "quizzes.zip") as practice:
        assert {name.partition("-practice")[0] for name in practice.namelist()} == set(KEPT)
    credit = names(tmp_path / "course" / "quizzes")
    assert {name.partition("-credit")[0] for name in credit} == set(KEPT)
    assert wrong_contents(site, sheets(site / "pdf" / WHOLE_BOOK)) == []
    with chromium() as browser:
        for deck in site.glob("slides/*.html"):
            with opened(browser, deck) as page:
                count = page.evaluate("Reveal.getTotalSlides()")
            assert len(PdfReader(deck.with_suffix(".pdf")).pages) == count
