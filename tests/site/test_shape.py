"""The shape that makes a chapter easy to learn from, and the links that readers already have."""

import json
import re
from pathlib import Path

import pytest

from tests.built import document
from tools import pages
from tools.extension import reading
from tools.extension.deeper import DEEPER

every_chapter = pytest.mark.parametrize("chapter", pages.chapters(), ids=lambda page: page.stem)
ANCHORS = json.loads(Path(__file__).with_name("first_edition_anchors.json").read_text("utf-8"))


@every_chapter
def test_the_main_line_keeps_to_its_time(chapter):
    parts = reading.sections(chapter.read_text("utf-8"))
    limit = 45 if pages.chapter_number(chapter.stem) <= 9 else 60
    assert sum(part.minutes for part in parts if not part.deeper) <= limit


@every_chapter
def test_the_summary_ends_the_main_line_and_the_deeper_sections_follow(chapter):
    headings = re.findall(r"(?m)^## (.*)$", chapter.read_text("utf-8"))
    deeper = [heading for heading in headings if heading.startswith(DEEPER)]
    ending = ["Summary", *deeper, "Exercises", "Sources, and what comes next"]
    assert headings[-len(ending) :] == ending


@every_chapter
def test_a_chapters_boxes_are_on_the_page_of_formulas(site, chapter):
    def titles(name):
        return [title.text for title in document(site, name).select(".box > :first-child")]

    assert titles(chapter.stem)
    assert set(titles(chapter.stem)) <= set(titles("formulas"))


@pytest.mark.parametrize("name", [page.stem for page in pages.pages() if page.stem in ANCHORS])
def test_links_into_the_first_edition_still_land(site, name):
    present = {element["id"] for element in document(site, name).select("[id]")}
    assert set(ANCHORS[name].split()) - present == set()
