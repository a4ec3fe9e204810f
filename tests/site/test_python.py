"""Every cell with Run, every model answer and every wrong answer, in the site's own worker."""

import json

import pytest
from bs4 import BeautifulSoup

from linsep.practice import Task
from tests.built import document
from tests.site.conftest import needs_python
from tools import execute, pages, reference_outputs

pytestmark = pytest.mark.parametrize(
    "page", execute.with_code(pages.pages()), ids=lambda page: page.stem
)

RUN = """request => new Promise((resolve, reject) => {
    window.worker ??= new Worker("_static/python-worker.js", {type: "module"});
    const outputs = [];
    worker.onerror = () => reject(new Error("The worker did not load."));
    worker.onmessage = ({data: {kind, text}}) => {
        if (kind === "done") resolve(outputs);
        else if (["crashed", "unloaded"].includes(kind)) reject(new Error(text ?? kind));
        else if (kind !== "started") outputs.push([kind, text]);
    };
    worker.postMessage(request);
})"""


@pytest.fixture(scope="module")
def run(browser, site, site_url):
    """`run(sources)` gives the outputs of the last of them. One runtime serves every chapter."""
    needs_python(site)
    tab = browser.new_page()
    tab.goto(f"{site_url}index.html")

    def outputs(sources, task=None):
        cells = [{"name": "a cell", "source": each, "original": each} for each in sources]
        return tab.evaluate(RUN, {"cells": cells, "task": task})

    yield outputs
    tab.close()


def as_text(kind, text):
    if kind == "sketch":
        return f"<sketch: {BeautifulSoup(text, 'html.parser').svg['aria-label']}>"
    return text


def cells_and_sources(site, page):
    built = document(site, page.stem)
    data = built.select_one("#cell-sources")
    return built, list(json.loads(data.string).values()) if data else []


def test_each_cell_with_run_gives_its_reference_output(run, site, page):
    built, sources = cells_and_sources(site, page)
    expected = reference_outputs.loads(
        reference_outputs.reference_file(page).read_text(encoding="utf-8")
    )
    got, wanted = {}, {}
    for number, cell in enumerate(built.select(".cell")):
        if "runnable" in cell["class"]:
            name = f"cell {number + 1}: {sources[number].splitlines()[0]}"
            # IPython breaks a long value into lines, so spaces are not compared.
            got[name] = "".join(
                as_text(*each) + " " * (each[0] != "text") for each in run(sources[: number + 1])
            ).split()
            wanted[name] = " ".join(
                o.get("text") or o.get("data", {}).get("text/plain", "") for o in expected[number]
            ).split()
    assert got == wanted


def test_each_model_answer_passes_and_each_wrong_answer_gets_its_hint(run, site, page):
    built, sources = cells_and_sources(site, page)
    for box in built.select(".task"):
        text, above = box["data-task"], sources[: len(box.find_all_previous(class_="cell"))]
        task = Task.parse(text)
        assert run([*above, task.answer], text)[-1][0] == "right", task.name
        assert run([*above, task.starter], text)[-1][0] == "wrong", task.name
        for slip in task.slips:
            kind, message = run([*above, slip.code], text)[-1]
            assert kind == "wrong", message
            assert slip.hint in message
