"""What reaches students: the homework without its answers, and nothing else of the course."""

import ast
import html
import json
import re
import sys
import zipfile
from io import BytesIO

import nbformat
import pytest

from tests.built import document, sheets
from tests.course.notebooks import HIDDEN, SOLUTION, cells_by_id
from tests.text import squeezed
from tools import pages
from tools.course import exam, homework, quizzes
from tools.interactive import questions

NAMES = homework.names()
NO_TEXT = {".png", ".ico", ".woff", ".woff2", ".wasm", ".whl", ".gz", ".bin"}


def phrases(markdown):
    """The runs of prose between formulas that are long enough to belong to one text only."""
    runs = re.split(r"(?s)\$\$.*?\$\$|\$.*?\$|\[\d+\]\{\.marks\}|\{\.\w+\}", markdown)
    return {squeezed(run) for run in runs if len(squeezed(run)) > 60}


def secrets():
    """A telltale piece of every solution, hidden test, model proof and exam answer."""
    found = {"beginsolution", "beginhiddentests"}
    for name in NAMES:
        for cell in cells_by_id(homework.source(name, 0)).values():
            if cell.cell_type == "markdown":
                assert phrases(cell.source)
                found |= phrases(cell.source)
            elif match := SOLUTION.search(cell.source) or HIDDEN.search(cell.source):
                found.add(squeezed(match[1]))
    for name in exam.FILES:
        text = (exam.TEXTS / f"{name}.md").read_text("utf-8")
        found |= phrases(text.partition("{.credit}")[0])  # The site gives the credit too.
    for file in quizzes.FOR_CREDIT.iterdir():
        for question in questions.read(file.read_text("utf-8")):
            found |= phrases(question.prompt)
    return found


def readable(name, content):
    """The text of a file. Any format that is not known here must be plain text."""
    if name.endswith(tuple(NO_TEXT)):
        return ""
    if zipfile.is_zipfile(BytesIO(content)):
        archive = zipfile.ZipFile(BytesIO(content))
        return " ".join(readable(member, archive.read(member)) for member in archive.namelist())
    if name.endswith(".pdf"):
        return " ".join(sheets(content))
    text = content.decode("utf-8")
    if name.endswith(".ipynb"):
        return " ".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    return html.unescape(re.sub(r"</?[a-z][^<>]*>", "", text) if name.endswith(".html") else text)


def leaks(folder):
    """The files that hold a secret. Sphinx's inventory is compressed, and lists only labels."""
    wanted = secrets()
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "objects.inv")
    texts = ((file, squeezed(readable(file.name, file.read_bytes()))) for file in files)
    return sorted(file.name for file, text in texts if any(secret in text for secret in wanted))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "homework"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOMEWORK_SEED", "4321")
        homework.publish(folder)
    return folder


def test_the_search_for_leaks_finds_planted_ones(tmp_path):
    notebook = homework.source(NAMES[0], 0)
    cells = cells_by_id(notebook)
    nbformat.write(notebook, tmp_path / "source.ipynb")
    (tmp_path / "answer.txt").write_text(SOLUTION.search(cells["huber"].source)[1])
    (tmp_path / "proof.html").write_text(html.escape(cells["proof"].source), "utf-8")
    (tmp_path / "scheme.html").write_text(exam.document("scheme"), "utf-8")
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("test.py", HIDDEN.search(cells["huber-check"].source)[1])
    assert leaks(tmp_path) == sorted(file.name for file in tmp_path.iterdir())


def test_the_students_get_their_notebooks_with_nothing_to_give_away(published):
    assert sorted(file.name for file in published.iterdir()) == [f"{n}.ipynb" for n in NAMES]
    assert leaks(published) == []


def test_the_quizzes_for_credit_stay_off_the_site(tmp_path):
    quizzes.write(tmp_path / "site", tmp_path / "private")
    assert [file.name for file in (tmp_path / "site").iterdir()] == ["quizzes.zip"]
    assert leaks(tmp_path / "site") == []
    assert len(list(tmp_path.glob("private/quizzes/*"))) == 2 * (len(pages.chapters()) - 1)
    assert leaks(tmp_path / "private")


@pytest.mark.parametrize("name", NAMES)
def test_a_students_notebook_has_the_seed_the_blanks_and_the_self_checks(published, name):
    notebook = nbformat.read(published / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    cells = cells_by_id(notebook)
    assert "SEED = 4321 " in cells["setup"].source
    assert cells["proof"].source == cells["explanation"].source == "YOUR ANSWER HERE"
    checks = [key for key in cells if key.endswith("-check")]
    assert len(checks) == 4
    for key in checks:
        assert "raise NotImplementedError" in cells[key.removesuffix("-check")].source
        assert len(re.findall(r"(?m)^ +expect", cells[key].source)) >= 4


@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_imports_only_what_comes_with_linsep(name):
    cells = homework.source(name, 0).cells
    tree = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", alias.name) for node in imports for alias in node.names}
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names - {"scipy"} == {"linsep", "numpy"}


def test_no_file_of_the_site_holds_a_secret(site):
    assert leaks(site) == []
    assert not [file for file in site.rglob("*") if file.name in exam.FILES.values()]


def test_the_search_index_and_any_page_sources_know_only_the_books_pages(site):
    index = (site / "_static" / "passages.js").read_text("utf-8")
    passages, _ = json.JSONDecoder().raw_decode(index, index.index("["))
    indexed = [each["page"] for each in passages]
    copied = [file.name.partition(".")[0] for file in site.glob("_sources/**/*")]
    assert {*indexed, *copied} <= {page.stem for page in site.glob("*.html")}
    assert not {*indexed, *copied} & {*NAMES, *exam.FILES}


def test_the_instructors_page_links_to_the_homework_exactly_when_it_was_built(site):
    links = document(site, "instructors").select("a[href^='homework/']")
    files = [f"homework/{file.name}" for file in sorted(site.glob("homework/*"))]
    assert [link["href"] for link in links] == files
    assert len(files) == (len(NAMES) if (site / "pdf").exists() else 0)


def test_a_chapter_links_to_its_homework_exactly_when_it_was_built(site):
    for chapter in pages.chapters():
        links = document(site, chapter.stem).select(".routes a[href^='homework/']")
        assert [link["href"] for link in links] == [
            f"homework/{file.name}"
            for file in site.glob("homework/*")
            if pages.chapter_number(chapter.stem) in homework.chapters(file.stem)
        ]
