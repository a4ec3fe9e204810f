"""Reading times and the table of chapters for the instructors' page, taken from the chapters."""

import re
from dataclasses import dataclass
from functools import cache

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective, SphinxRole

from tools import pages
from tools.extension.deeper import DEEPER

WORDS_A_MINUTE = 100
MINUTES_A_PROOF = 3
MINUTES_A_CELL = 1


@dataclass(frozen=True)
class Section:
    """A labeled section of a chapter, or an unlabeled part: the opening or the summary."""

    label: str
    deeper: bool
    minutes: float


def connect(app: Sphinx) -> None:
    app.add_role("reading", Reading())
    app.add_directive("chapter-guide", ChapterGuide)


@cache
def sections(text: str) -> list[Section]:
    """A chapter's text up to its exercises. The first part carries the chapter's label."""
    text = re.sub(r"(?s)\A---\n.*?\n---\n", "", text)
    text = re.sub(r"(?ms)^```\{(?:code-cell|literalinclude)\}.*?^```$", "\0", text)
    text = re.split(r"(?m)^## Exercises$", text)[0]
    parts = re.split(r"(?m)^(?:\(([\w-]+)\)=\n)?##? (.*)$", text)[1:]
    return [
        Section(label or "", title.startswith(DEEPER), _minutes(body))
        for label, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def _minutes(text: str) -> float:
    return (
        len(text.replace("\0", "").split()) / WORDS_A_MINUTE
        + text.count("{prf:proof}") * MINUTES_A_PROOF
        + text.count("\0") * MINUTES_A_CELL
    )


def chapter_texts() -> list[str]:
    return [chapter.read_text(encoding="utf-8") for chapter in pages.chapters()]


def minutes_by_label(texts: list[str]) -> dict[str, float]:
    """The time for each section, and for each chapter's main line."""
    minutes: dict[str, float] = {}
    for text in texts:
        parts = sections(text)
        minutes |= {part.label: part.minutes for part in parts if part.label}
        minutes[parts[0].label] = sum(part.minutes for part in parts if not part.deeper)
    return minutes


def rounded(minutes: float) -> str:
    return f"{max(5, 5 * round(minutes / 5))}\N{NO-BREAK SPACE}min"


def _numbers(labels: list[str]) -> str:
    return ", ".join(f"{{numref}}`%s <{label}>`" for label in labels)


class Reading(SphinxRole):
    """``{reading}`ch-loss sec-score` `` links to the parts, and their time links to the set."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        labels, minutes = self.text.split(), minutes_by_label(chapter_texts())
        left_out = minutes_by_label([page.read_text(encoding="utf-8") for page in pages.omitted()])
        labels = [label for label in labels if label not in left_out] or labels
        minutes |= left_out
        # Sphinx itself warns of a label that it does not know, which stops the build.
        total = sum(minutes.get(label, 0) for label in labels)
        address = f"{pages.WORK_PAGE}.html?read={','.join(labels)}"
        time = f'<a href="{address}" title="A link to give to students">{rounded(total)}</a>'
        text = f"{_numbers(labels)} ({time})"
        links, problems = self.inliner.parse(text, self.lineno, self.inliner, self.inliner.parent)
        return links, problems


class ChapterGuide(SphinxDirective):
    """A table of each chapter's main line, its deeper sections and its exercises."""

    def run(self) -> list[nodes.Node]:
        rows = ["| Main line | Going deeper | Easy | Medium | Hard |", "|---" * 5 + "|"]
        rows += [_row(text) for text in chapter_texts()]
        holder = nodes.Element()
        self.state.nested_parse(StringList(rows), self.content_offset, holder)
        return list(holder.children)


def _row(text: str) -> str:
    parts = sections(text)
    deeper = " ".join(part.label for part in parts if part.deeper)
    exercises = re.findall(r"\{exercise\} .*\((easy|medium|hard)\)\n:label: (\S+)", text)
    cells = [f"{{reading}}`{labels}`" if labels else "" for labels in (parts[0].label, deeper)]
    for level in ("easy", "medium", "hard"):
        cells.append(_numbers([label for stated, label in exercises if stated == level]))
    return f"| {' | '.join(cells)} |"
