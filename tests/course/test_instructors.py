"""The instructors' page: its reading times, its table and its self-test."""

import re

import pytest
import yaml

from tests.built import document
from tools import BOOK, ROOT, pages
from tools.course import homework
from tools.extension import reading

PAGE = (BOOK / "instructors.md").read_text("utf-8")


def test_a_reading_time_counts_words_proofs_and_cells_up_to_the_exercises():
    words = "word " * 200
    cell = f"```{{code-cell}} ipython3\n# A comment is no heading\n{words}\n```"
    text = (
        f"---\nfile_format: mystnb\n---\n\n(ch-first)=\n# First\n{words}\n"
        f"(sec-main)=\n## Main\n:::{{prf:proof}}\n{words}\n:::\n{cell}\n{cell}\n"
        f"## Summary\n{words}\n"
        f"(sec-extra)=\n## Going deeper: Extra\n{words * 5}\n## Exercises\n{words}\n"
    )
    expected = {"sec-main": 2 + 3 + 2, "sec-extra": 10, "ch-first": 2 + 7 + 2}
    assert reading.minutes_by_label([text]) == pytest.approx(expected, abs=0.05)
    rates = reading.WORDS_A_MINUTE, reading.MINUTES_A_CELL, reading.MINUTES_A_PROOF
    assert rates == (100, 1, 3), "The page states these rates."


def test_every_reading_in_a_plan_has_a_time_and_the_plans_cover_the_book():
    assigned = " ".join(re.findall(r"\{reading\}`(.*?)`", PAGE)).split()
    minutes = reading.minutes_by_label(reading.chapter_texts())
    assert all(minutes[label] > 0 for label in assigned)
    assert {label for label in minutes if label.startswith("ch-")} <= set(assigned)


def test_the_plans_need_only_main_lines():
    texts = reading.chapter_texts()
    main = {part.label for text in texts for part in reading.sections(text) if not part.deeper}
    assert set(" ".join(re.findall(r"\{reading\}`(.*?)`", PAGE)).split()) <= main
    deeper = re.findall(r":label: (ex-\S+)\n:class: .*deeper", "".join(texts))
    assert deeper
    assert set(re.findall(r"`(ex-\S+)`", PAGE)).isdisjoint(deeper)


def test_every_assignment_is_described():
    assert re.findall(r"(?m)^(hw\S+) \| .+ \| .+", PAGE) == homework.names()


def test_the_table_links_to_every_exercise_once(site):
    table = document(site, "instructors").select("table")[-1]
    linked = [link["href"] for link in table.select("a[href*='#ex-']")]
    exercises = [
        f"{chapter.stem}.html#{exercise['id']}"
        for chapter in pages.chapters()
        for exercise in document(site, chapter.stem).select("div.exercise")
    ]
    assert sorted(linked) == sorted(exercises)


def test_the_address_given_as_an_example_exists(site):
    name, anchor = re.search(r"`([\w-]+)\.html#([\w-]+)`", PAGE).groups()
    assert document(site, name).find(id=anchor)


def test_the_page_and_the_citation_file_agree():
    book = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))["preferred-citation"]
    cited = f"{book['authors'][0]['name']} ({book['year']}). *{book['title']}.*"
    assert cited in PAGE.replace("\n> ", " ")
