"""What every page and chapter must have, read from the built files."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest

from tests.built import document
from tools import BOOK, ROOT, pages

every_page = pytest.mark.parametrize("name", [page.stem for page in pages.pages()])
every_chapter = pytest.mark.parametrize("name", [page.stem for page in pages.chapters()])
LAB = 14
every_chapter_but_the_lab = pytest.mark.parametrize(
    "name", [page.stem for page in pages.chapters() if pages.chapter_number(page.stem) != LAB]
)


@cache
def claimed_labels():
    """The labels in every `pytest.mark.theorem(...)`."""
    return {
        ast.literal_eval(label)
        for file in (ROOT / "tests").rglob("test_*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.theorem"
        for label in node.args
    }


@cache
def ids(site, name):
    return [element["id"] for element in document(site, name).select("[id]")]


@every_page
def test_links_lead_to_built_files_and_their_anchors(site, name):
    dead = []
    for element in document(site, name).select("[href], [src], [srcset]"):
        link = element.get("href") or element.get("src") or element["srcset"]
        address = urlsplit(link)
        if not address.scheme:
            path = unquote(address.path) or f"{name}.html"
            if (
                path.startswith("/")
                or not (site / path).is_file()
                or (address.fragment and address.fragment not in ids(site, Path(path).stem))
            ):
                dead.append(link)
    assert dead == []


@every_page
def test_each_formula_is_valid_for_a_screen_reader(site, name):
    parts = dict.fromkeys(["msub", "msup", "mfrac", "mover", "munder"], 2)
    parts |= dict.fromkeys(["msubsup", "munderover"], 3)
    for formula in set(
        re.findall(r"(?s)<math.*?</math>", (site / f"{name}.html").read_text("utf-8"))
    ):
        for element in ElementTree.fromstring(formula).iter():
            assert len(element) == parts.get(element.tag.partition("}")[2], len(element)), formula


@every_page
def test_ids_are_unique(site, name):
    found = ids(site, name)
    assert {each for each in found if found.count(each) > 1} == set()


@every_page
def test_every_picture_has_alt_text(site, name):
    for image in document(site, name).select("main img"):
        # Without alt text of its own, Sphinx gives a picture its file name.
        assert " " in image.get("alt", ""), image.find_previous(["h1", "h2", "h3"]).text


@every_chapter
def test_a_chapter_has_four_captioned_figures_and_its_live_ones(site, name):
    page = document(site, name)
    assert len(page.select("figure:has(img[alt]) .caption-text")) >= 4
    assert len(page.select(".linsep-live")) >= (1 if pages.chapter_number(name) == LAB else 2)


@every_chapter
def test_a_chapter_has_five_questions(site, name):
    assert len(document(site, name).select(".question:not(.exercise *)")) >= 5


@every_chapter_but_the_lab
def test_a_chapter_has_two_tasks_and_an_algorithm_that_runs_and_draws(site, name):
    page = document(site, name)
    assert len(page.select(".exercise:has(.task)")) >= 2
    assert page.select(".listing.runnable")
    assert page.select(".runnable .sketch")


@every_chapter
def test_a_chapter_has_a_control_that_is_short_enough_to_copy(name):
    """The build moves each, in the kernel that has run the chapter."""
    cells = pages.code_cells(pages.read(BOOK / f"{name}.md"))
    controls = [cell.source for cell in cells if "kernel-only" in cell.metadata.get("tags", [])]
    assert any("interact" in source for source in controls)
    assert max(len(source.splitlines()) for source in controls) <= 25


@every_chapter
def test_every_listing_is_a_cell(name):
    assert "linsep/textbook/" not in (BOOK / f"{name}.md").read_text(encoding="utf-8")


@every_chapter
def test_each_kind_of_thing_is_numbered_from_one_in_its_chapter(site, name):
    numbers = defaultdict(list)
    for label in document(site, name).select(".caption-number, .eqno, h2 > .section-number"):
        kind, number = re.match(r"(\D*)([\d.]+)", label.text).groups()
        numbers[kind].append(number)
    for found in numbers.values():
        assert found == [f"{pages.chapter_number(name)}.{n + 1}" for n in range(len(found))]


@every_chapter
def test_every_result_is_claimed_by_a_test(site, name):
    results = document(site, name).select(".theorem, .lemma, .corollary, .proposition")
    assert {result["id"] for result in results} - claimed_labels() == set()


def test_every_claim_names_a_label_in_the_book(site):
    labels = {label for page in pages.pages() for label in ids(site, page.stem)}
    assert claimed_labels() - labels == set()


@every_chapter
def test_every_exercise_has_a_difficulty_a_folded_hint_and_a_folded_solution(site, name):
    exercises = document(site, name).select(".exercise")
    assert len(exercises) >= (6 if pages.chapter_number(name) in (1, 14) else 8)
    for exercise in exercises:
        assert exercise.select(".admonition-title > small"), exercise["id"]
        assert exercise.select("details.hint:not([open])"), exercise["id"]
        assert exercise.find_next_sibling().css.match("details.solution:not([open])"), exercise[
            "id"
        ]


@every_chapter
def test_a_chapter_links_to_its_notebook_and_to_its_pdf_if_built(site, name):
    links = {link.text: link["href"] for link in document(site, name).select("h1 + .routes a")}
    assert links["Download notebook"] == f"notebooks/{name}.ipynb"
    assert ("PDF" in links) == (site / "pdf").exists()


def test_the_site_holds_no_path_of_the_machine_that_built_it(site):
    files = [file for file in site.rglob("*") if file.is_file()]
    assert [file.name for file in files if f"{ROOT}/".encode() in file.read_bytes()] == []


@every_page
def test_every_result_is_in_the_index_of_results(site, name):
    listed = {link["href"] for link in document(site, "results").select("main td a")}
    results = document(site, name).select(".theorem, .lemma, .corollary, .proposition")
    assert {f"{name}.html#{result['id']}" for result in results} - listed == set()


@every_chapter
def test_no_sentence_has_turned_into_a_list(site, name):
    # Wrapping can leave "1." or "-" at the start of a source line.
    assert [item.text for item in document(site, name).select("main li:only-child")] == []
