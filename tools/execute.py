"""Runs pages under nbval, each in its own process, and hands on their outputs."""

import difflib
import json
import os
import subprocess
import sys
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode, from_dict, v4

from tools import ROOT, WORKERS, BuildError, pages, reference_outputs


def command(page: Path, folder: Path, *, compare: bool) -> list[str]:
    """The command that runs one page and leaves its outputs in `folder`."""
    return [
        *(sys.executable, "-X", "utf8", "-m", "pytest", str(page), f"--outputs={folder}"),
        # Ours comes first, so that `tools` can spare nbval a slow import.
        *("-p", "tools.nbval_plugin", "-p", "nbval.plugin", "-p", "no:cacheprovider"),
        *("--disable-plugin-autoload", "--noconftest", "--override-ini=addopts="),
        *("--nbval" if compare else "--nbval-lax", "--nbval-cell-timeout=600"),
        *("--exitfirst", "-qq", "-rN", "--disable-warnings", "--show-capture=no"),
    ]


def run(sources: list[Path], folder: Path, *, compare: bool) -> None:
    """Run those of the pages that have code. Raise BuildError if a cell fails or differs."""

    def failure(page: Path) -> str:
        result = subprocess.run(
            command(page, folder, compare=compare),
            cwd=ROOT,
            env=os.environ | {"PYTEST_ADDOPTS": ""},
            capture_output=True,
            encoding="utf-8",
        )
        print(f"{page.name}: {'FAILED' if result.returncode else 'ran'}", flush=True)
        return result.stdout + result.stderr if result.returncode else ""

    with ThreadPoolExecutor(WORKERS) as pool:
        failures = list(pool.map(failure, with_code(sources)))
    if any(failures):
        raise BuildError("".join(failures))


def with_code(sources: list[Path]) -> list[Path]:
    return [page for page in sources if pages.code_cells(pages.read(page))]


def executed(text: str, folder: str | Path, unrun: Collection[str] = ()) -> NotebookNode:
    """A page as a notebook, with the outputs that `run` left in `folder`.

    `unrun` names the outputs' files of pages that are read only for their labels.
    """
    notebook = pages.parse(text)
    if cells := pages.code_cells(notebook):
        file = pages.outputs_file(Path(folder), notebook)
        if file.name in unrun:
            return unexecuted(text)
        if not file.exists():
            raise BuildError("A page's code has changed since it was run. Build again.")
        results = json.loads(file.read_text(encoding="utf-8"))
        for number, (cell, outputs) in enumerate(zip(cells, results, strict=True), 1):
            cell.execution_count, cell.outputs = number, from_dict(outputs)
    return notebook


def unexecuted(text: str) -> NotebookNode:
    """A page as a notebook with a stand-in for each output, so that its figures are numbered."""
    notebook = pages.parse(text)
    for cell in pages.code_cells(notebook):
        cell.outputs = [v4.new_output("display_data", {"text/plain": "not run"})]
    return notebook


def accept(sources: list[Path]) -> None:
    """Make the pages' present outputs their references, and print what changed."""
    with TemporaryDirectory() as folder:
        run(sources, Path(folder), compare=False)
        for page in with_code(sources):
            notebook = executed(page.read_text(encoding="utf-8"), folder)
            file = reference_outputs.reference_file(page)
            old = file.read_text(encoding="utf-8") if file.exists() else ""
            new = reference_outputs.dumps(pages.code_cells(notebook))
            name = f"outputs/{file.name}"
            changes = difflib.unified_diff(old.splitlines(True), new.splitlines(True), name, name)
            print("".join(changes) or f"{name}: no change")
            file.parent.mkdir(exist_ok=True)
            file.write_text(new, encoding="utf-8")
