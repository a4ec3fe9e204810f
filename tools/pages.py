"""The book's pages: where they are and how they are read."""

import hashlib
from functools import cache
from pathlib import Path

from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml

from tools import BOOK, TOC, BuildError, edition
from tools.interactive import listings

WORK_PAGE = "your-work"  # Scripts fill it from the reader's browser, so it is never printed.


def pages() -> list[Path]:
    """Every page of this edition, in reading order. With no setting that is the whole book."""
    root, *listed = _listed()
    own = [page for page in edition.own_pages() if page not in listed]
    left_out = omitted()
    return [root, *own, *(page for page in listed if page not in left_out)]


def omitted() -> list[Path]:
    """The chapters that this edition leaves out."""
    numbered = {page: number for page in _listed() if (number := chapter_number(page.stem))}
    kept = edition.kept(numbered.values())
    return [page for page, number in numbered.items() if number not in kept]


@cache
def _listed() -> tuple[Path, ...]:
    root = parse_toc_yaml(TOC).root
    return tuple(BOOK / f"{name}.md" for name in (root.docname, *root.child_files()))


def chapter_number(name: str) -> int | None:
    """A chapter's number is the start of its file name; other pages have none."""
    prefix = name.partition("-")[0]
    return int(prefix) if prefix.isdigit() else None


def chapters() -> list[Path]:
    return [page for page in pages() if chapter_number(page.stem)]


def has_notebook(name: str) -> bool:
    """The chapters do, and the mathematics that they refer to."""
    return bool(chapter_number(name)) or name == "mathematics"


def find_page(name: str) -> Path:
    """The page meant by `3`, `03`, `03-perceptron` or `notation`."""
    pattern = f"{int(name):02}-*.md" if name.isdigit() else f"{Path(name).stem}.md"
    found = sorted(BOOK.glob(pattern))
    if len(found) != 1:
        known = ", ".join(sorted(page.stem for page in BOOK.glob("*.md")))
        raise BuildError(f"CHAPTER={name} must name one page of book/. The pages are: {known}.")
    return found[0]


def parse(text: str) -> NotebookNode:
    """A page's text as a notebook with no outputs."""
    notebook: NotebookNode = read_myst_markdown_notebook(text, add_source_map=True)
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    listings.expand(notebook)
    return notebook


def read(page: Path) -> NotebookNode:
    return parse(page.read_text(encoding="utf-8"))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs_file(folder: Path, notebook: NotebookNode) -> Path:
    """Where a run leaves a page's outputs: named for the code, so edited code finds none."""
    code = "\0".join(cell.source for cell in code_cells(notebook))
    return folder / f"{hashlib.sha256(code.encode()).hexdigest()}.json"
