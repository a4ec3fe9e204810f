"""The PDFs: a reading of each chapter, and the whole book, printed by Chromium."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import Browser, Page

from tools import ROOT, WHOLE_BOOK, binding, built_html, formulas, pages
from tools.browser import chromium, load

COLUMN = 612  # Pixels between the margins of an A4 page, as print.css sets them.


def write_readings(site: Path) -> None:
    """Add each chapter's PDF to `pdf/` in a built site."""
    with chromium() as browser:
        for chapter in pages.chapters():
            with on_paper(browser, site, reading(site, chapter.stem)) as page:
                (site / "pdf" / f"{chapter.stem}.pdf").write_bytes(pdf(page))


def write_whole_book(site: Path) -> None:
    def printed(html: str) -> bytes:
        with on_paper(browser, site, html) as page:
            return pdf(page)

    with chromium() as browser:
        binding.bound(whole_book(site), printed).write(site / "pdf" / WHOLE_BOOK)


def reading(site: Path, name: str) -> str:
    """One chapter with its hints, then the answers to its questions. It has no solutions."""
    text = _printable(site, name, [name])
    for solution in text.select(".solution"):
        solution.decompose()
    keys, sources = _take_answers(text), built_html.sources_cited(site, name)
    return document(title=_title(text), texts=[text], keys=keys, sources=sources)


def whole_book(site: Path) -> str:
    """Every page after a title and the contents, with answers and solutions at the back."""
    names = [page.stem for page in pages.pages() if page.stem != pages.WORK_PAGE]
    texts = [_printable(site, name, names) for name in names]
    solutions = [(_title(text), moved) for text in texts if (moved := _take_answers(text))]
    listed = [each for text in texts[1:] for each in text.select("h1, h2:has(.section-number)")]
    for place, heading in enumerate(listed):
        heading["id"] = f"heading-{place}"  # Its section may begin, empty, on the page before.
    contents = [(heading.name, heading["id"], heading.decode_contents()) for heading in listed]
    return document(title="Drawing the Line", texts=texts, contents=contents, solutions=solutions)


@contextmanager
def on_paper(browser: Browser, site: Path, html: str) -> Iterator[Page]:
    """The document laid out for printing, with its math set and its pictures loaded."""
    file = site / f"_print-{os.getpid()}.html"  # Beside the pages, whose assets it shares.
    file.write_text(formulas.typeset(html), encoding="utf-8")
    try:
        with browser.new_page(viewport={"width": COLUMN, "height": 900}) as page:
            page.set_default_timeout(600_000)
            page.emulate_media(media="print")
            load(page, file.as_uri())
            yield page
    finally:
        file.unlink()


def _printable(site: Path, name: str, bound_with: list[str]) -> Tag:
    text = built_html.text(site, name, bound_with=bound_with)
    for folded_code in text.select("details.hide"):
        folded_code.decompose()
    for fold in text.select("details"):
        fold["open"] = ""
    for key in text.select(".exercise .key"):
        if solution := key.find_next("details", class_="solution"):
            asked = key.find_previous(class_="prompt")  # At the back, the question is far away.
            assert asked is not None
            solution.extend([copy(asked), *key.extract().select(".reply")])
    return text


def _take_answers(text: Tag) -> list[Tag]:
    """Remove a page's keys and solutions, each renamed as a link back to what it answers."""
    answers = text.select(".key, .solution, ol:not(.exercise *, details *) > li > .dropdown")
    for answer in answers:
        asked, number = _asked(text, answer)
        link = BeautifulSoup(f'<a href="#{asked["id"]}">{number}</a>', "html.parser")
        answer.select("summary")[0].string = ""
        answer.select("summary")[0].append(link)
    return [answer.extract() for answer in answers]


def _asked(text: Tag, answer: Tag) -> tuple[Tag, str]:
    """The question, the exercise or the item of a numbered quiz that this answers, and its name."""
    for kind, of in (("key", "question"), ("solution", "exercise")):
        if kind in answer["class"]:
            asked = answer.find_previous("div", class_=of)
            assert asked is not None
            return asked, asked.select(".caption-number, .question-title")[0].text.strip()
    item = answer.find_parent("li")
    assert item is not None
    number = len(item.find_previous_siblings("li")) + 1
    item["id"] = f"{text['id']}quiz-{number}"
    return item, f"Question {number}"


def _title(text: Tag) -> str:
    return ". ".join(text.select("h1")[0].stripped_strings)


def document(**parts: object) -> str:
    templates = Environment(loader=FileSystemLoader(ROOT / "tools" / "theme"), autoescape=True)
    return templates.get_template("paper.html").render(parts)


def pdf(page: Page) -> bytes:
    return page.pdf(format="A4", print_background=True, outline=True, tagged=True)
