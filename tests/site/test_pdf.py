"""The PDFs of `make course`."""

import pytest
from pypdf import PdfReader

from tests.built import document, sheets, whole_book
from tests.conftest import unavailable
from tests.printed import wrong_contents
from tests.text import squeezed
from tools import WHOLE_BOOK, pages, printing

CHAPTERS = [page.stem for page in pages.chapters()]


@pytest.fixture(scope="module")
def pdfs(site):
    if not (site / "pdf").exists():
        unavailable("The PDFs were not built. Run `make course`.")
    return site / "pdf"


def links_out(pdf):
    actions = [
        note.get_object().get("/A", {}) for page in pdf.pages for note in page.annotations or []
    ]
    return [action["/URI"] for action in actions if "/URI" in action]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_reading_has_its_exercises_and_no_solutions(site, pdfs, name):
    pdf = PdfReader(pdfs / f"{name}.pdf")
    lines = [line.strip() for line in "\n".join(sheets(pdfs / f"{name}.pdf")).splitlines()]
    last = document(site, name).select(".exercise .caption-number")[-1]
    assert squeezed(last.text) in squeezed("".join(lines))
    assert "Hint" in lines
    assert "Solution" not in lines
    assert "Answers to the questions" in lines
    assert pdf.outline
    assert all(link.startswith("http") for link in links_out(pdf))


def test_the_whole_book_has_true_contents_bookmarks_and_solutions_at_the_back(site, pdfs):
    pdf, texts = PdfReader(pdfs / WHOLE_BOOK), sheets(pdfs / WHOLE_BOOK)
    starts = {
        squeezed(mark.title): pdf.get_destination_page_number(mark) + 1
        for mark in pdf.outline
        if not isinstance(mark, list)
    }
    assert wrong_contents(site, texts) == []
    assert starts["solutions"] == max(starts.values())
    back = squeezed("".join(texts[starts["solutions"] - 1 :]))
    for name in CHAPTERS:
        for number in document(site, name).select(".exercise .caption-number"):
            assert squeezed(number.text) in back
    assert all(link.startswith("http") for link in links_out(pdf))


def test_the_readiness_quiz_has_its_answers_at_the_back(site):
    book = whole_book(site)
    quiz = book.select_one("#instructors--sec-prerequisites").parent
    assert not quiz.select("details")
    questions = quiz.select("li[id]")
    assert len(questions) >= 8
    for question in questions:
        assert book.select(f"#solutions summary a[href='#{question['id']}']")


def test_each_box_is_printed_in_its_chapter_and_on_the_page_of_formulas(site):
    book = whole_book(site)
    gathered = [box.text for box in book.select("#formulas-- .box > .admonition-title")]
    titles = [title.text for title in book.select(".box > .admonition-title")]
    assert gathered
    assert titles == gathered * 2


def test_on_paper_nothing_is_clipped_blank_or_taller_than_a_page(site, browser):
    with printing.on_paper(browser, site, str(whole_book(site))) as page:
        faults = page.evaluate(
            """() => {
                const all = selector => [...document.querySelectorAll(selector)];
                return [
                    ...all("main, pre, .table, tex-math[display]")
                        .filter(box => box.scrollWidth > box.clientWidth + 2),
                    ...all("figure, .linsep-live").filter(box => box.offsetHeight > 960),
                    ...all(".linsep-live").filter(live => !live.querySelector("svg *")),
                    ...all("img").filter(image => !image.naturalWidth),
                    ...all("a[href^='#']").filter(a => !document.getElementById(a.hash.slice(1))),
                ].map(each => `${each.closest("[id]").id}: ${each.textContent.slice(0, 60)}`);
            }"""
        )
    assert faults == []
