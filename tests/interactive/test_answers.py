"""Each answer in the book agrees with its computation, and a false one would be noticed."""

import pytest

from linsep.practice import Task
from tests.site.conftest import WORKED
from tools import BuildError, pages
from tools.interactive import answers


@pytest.mark.thorough  # It runs every page again.
@pytest.mark.parametrize("page", [*pages.pages(), WORKED], ids=lambda page: page.stem)
def test_questions_tasks_and_listings_are_sound(page):
    assert list(answers.faults(page.read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[=] 4.58", "[=] 4.59", "gave 4.58"),
        ("[ ] 4.47", "[ ] 4.58", "within the answer's tolerance"),
        ("[=] 31.5", "[=] 31", "gave 31.5|gave 31.4"),
        ("to two decimals", "exactly", "states no precision"),
        ("to two decimals", "to three decimals", "asks for 3 decimals"),
        ("[=] 31.5", "[=] 31.5 +- 0.1", "does not say `to within 0.1`"),
        ("[ ] 4.47", "[ ] 4.47 +- 0.2", "fit both 4.58 and 4.47"),
        ("wrong: The score", "same: Why.\n  return 0\nwrong: The score", "no typo that passes"),
        ("len(moved) > 20", "len(moved) < 20", "finds `More than 20` to be False"),
        ('"More": len(moved) > 20, ', "", "must include the right choice"),
        ('"adds"', '"It"', "exactly one choice"),
        ("check: bound.radius", "check: 4.58", "computes the answer"),
        ("check: bound.radius", "check: bound.radius > 0", "must give a number"),
        ("- [ ] It stops", "- [x] It stops", "exactly one"),
        ("  It stops only after a whole pass with no mistake.\n", "", "needs its explanation"),
        ("  mistakes(np.array([1, 1]), -4, X, y)\n", "", "not <.` passes"),
        ("X @ w + b => X @ w", "<= 0 => < -0.5", "is told"),
        ("<= 0 => < 0", ">= 0 => > 0", "must occur once"),
        ("moved = list", "from linsep.textbook.learning import perceptron\nmoved = list", "lost"),
    ],
)
def test_a_fault_is_reported(old, new, complaint):
    text = WORKED.read_text(encoding="utf-8")
    assert old in text
    fault, *_ = answers.faults(text.replace(old, new))
    assert any(words in fault for words in complaint.split("|"))


@pytest.mark.parametrize(("check", "sound"), [("61 * 202", True), ("11 * 11", False)])
def test_a_file_of_questions_needs_no_cells(check, sound):
    choices = "- [ ] 121\n  No.\n- [x] 12,322\n  Yes."
    text = f":::{{question}} q-a\nWhich?\n\n{choices}\n\ncheck: {check}\n:::"
    assert (list(answers.faults(text)) == []) == sound


COUNT = """
def count(w, b, X):
    n = 0
    while n < len(X) and np.sum(X[n] @ w) + b <= 0:
        n += 1
    return n

cases:
  count(np.array([2]), 0, np.array([[-1], [-3], [1]]))
  count(np.array([2]), 0, np.array([[1]]))

wrong: Count from 0.
  n = 0 => n = 1
"""


@pytest.mark.parametrize("typo", ["+ b < 0", "X[n] * w", "@ w) <= 0", "n <= len(X)"])
def test_cases_with_no_tie_one_feature_or_no_intercept_are_reported(typo, monkeypatch):
    monkeypatch.setattr(answers, "PATIENCE", 1000)  # Some of its typos loop forever.
    [fault] = [fault for fault in answers.task_faults(Task.parse(COUNT)) if typo in fault]
    vouched = Task.parse(f"{COUNT}same: A reason.\n  {fault.split('`')[1]}")
    assert not any(typo in fault for fault in answers.task_faults(vouched))


def test_a_listing_must_name_a_function():
    with pytest.raises(BuildError, match="perceptorn"):
        pages.parse("```{code-cell}\n:listing: perceptorn\n```")
