"""The links under a page's title to its other forms: only to those that this build makes."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools import ALL_NOTEBOOKS, WHOLE_BOOK, addresses, slides
from tools.course import homework
from tools.pages import chapter_number


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _add_routes, priority=600)


def _add_routes(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    links = []
    if chapter_number(name) and app.tags.has("book"):
        if repository := addresses.repository():
            links.append(f'<a href="{repository.binder(name)}">Run in Binder</a>')
            links.append(f'<a href="{repository.colab(name)}">Run in Colab</a>')
        links.append(f'<a href="notebooks/{name}.ipynb" download>Download notebook</a>')
        links.append(f'<a href="{ALL_NOTEBOOKS}" download>All notebooks</a>')
        links.append('<a href="reference.html#sec-install">Install</a>')
    if chapter_number(name) and app.tags.has("course"):
        links.append(f'<a href="pdf/{name}.pdf">PDF</a>')
        if slides.source(name).exists():
            links.append(f'<a href="slides/{name}.html">Slides</a>')
        for assignment in homework.published():
            if chapter_number(name) in homework.chapters(assignment):
                links.append(homework.link(assignment))
    if name == app.config.root_doc and app.tags.has("course"):
        links.append(f'<a href="pdf/{WHOLE_BOOK}">The whole book as a PDF</a>')
    under = f'<p class="routes">{" ".join(links)}</p>' if links else ""
    if chapter_number(name):
        under += '<p class="chapter-progress"></p>'  # chapter.js fills it.
    if under:
        after = "</p>" if name == app.config.root_doc else "</h1>"  # The subtitle, or the title.
        context["body"] = context["body"].replace(after, after + under, 1)
