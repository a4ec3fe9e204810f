"""The first exam's answers, computed and found in its scheme. The marks and PDFs of both exams."""

import re
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.svm import SVC

import linsep
from linsep import datasets, geometry, losses
from linsep.svm import svm_objective
from tests.built import sheets
from tests.course.exams import contains, fraction, row, text
from tools.course import exam

PAPER, says = text("paper"), partial(contains, "scheme")
DATA = exam.points()
X, y = DATA[["x1", "x2"]].to_numpy(), DATA["y"].to_numpy()
FIT = linsep.fit_svm(X, y, exam.LAM)
seeds = st.integers(0, 2**32)


def marks(name):
    """For each question, its stated total and the marks of each lettered part."""

    def added(part):
        return sum(map(int, re.findall(r"\[(\d+)\]\{\.marks\}", part)))

    questions = (
        re.split(r"\*\*\([a-z]\)\*\*", part) for part in text(name).split("## Question")[1:]
    )
    return [(added(heading), [added(part) for part in parts]) for heading, *parts in questions]


@pytest.mark.parametrize(
    ("prefix", "totals"), [("", [30, 15, 15]), ("final-", [18, *[16] * 4, 18])]
)
def test_the_marks_add_up_and_the_scheme_gives_the_same_as_the_paper(prefix, totals):
    paper, scheme = f"{prefix}paper", f"{prefix}scheme"
    assert marks(paper) == marks(scheme)
    assert [total for total, _ in marks(paper)] == totals
    assert [sum(parts) for _, parts in marks(paper)] == totals
    for name in (paper, scheme):
        contains(name, f" {sum(totals)} marks.*")


def test_the_plotted_svm():
    assert rf"$\lambda = {exam.LAM}$" in PAPER
    other = SVC(kernel="linear", C=1 / (2 * len(y) * exam.LAM), tol=1e-9).fit(X, y)
    assert [*FIT.w, FIT.b] == pytest.approx([*other.coef_[0], *other.intercept_], abs=1e-5)
    says(
        "support vectors are {}, {} and {},".format(*DATA.index[FIT.support]),
        f"$w = {row(FIT.w)}$ and $b = {FIT.b:g}$",
        rf"\approx {2 / np.linalg.norm(FIT.w):.3f}$",
    )


def test_the_multipliers_and_the_two_changes_to_the_data():
    hard = linsep.fit_max_margin(X, y)
    says(*(rf"\alpha_{DATA.index[i]} = {fraction(hard.alpha[i])}$" for i in hard.support))
    without_j = linsep.fit_max_margin(X[:-1], y[:-1])
    doubled = linsep.fit_max_margin(2 * X, y)
    for same in (hard, without_j):
        assert [*same.w, same.b] == pytest.approx([*FIT.w, FIT.b], abs=1e-6)
    assert [doubled.b, doubled.margin] == pytest.approx([hard.b, 2 * hard.margin])
    says(f"solution is $w = {row(doubled.w)}$")


def test_the_minimizers_with_no_penalty_and_equal_weights():
    says(r"$t \ge 1$ with $1 - 3t \le b \le -1 - t$")
    for t in np.arange(-8, 13) / 4:
        for b in np.arange(-20, 9) / 2:
            assert (svm_objective([t, t], b, X, y, 0) == 0) == (t >= 1 and 1 - 3 * t <= b <= -1 - t)


def unit_points(X, y):
    Z = y[:, None] * linsep.lift(X)
    return Z / np.linalg.norm(Z, axis=1, keepdims=True)


def batch_updates(X, y):
    units, theta, updates = unit_points(X, y), np.zeros(X.shape[1] + 1), 0
    while (wrong := units @ theta <= 0).any():
        step = units[wrong].sum(axis=0)
        theta, updates = theta + step / np.linalg.norm(step), updates + 1
    return updates


@given(seed=seeds)
def test_the_bound_on_the_batch_perceptron_holds_on_other_data(seed):
    X, y = datasets.separable(12, margin=0.2, seed=seed)
    u = linsep.fit_max_margin(y[:, None] * unit_points(X, y), y, intercept=False).w
    assert batch_updates(X, y) <= u @ u + 1e-6


def test_the_bound_on_the_normalized_perceptron():
    lengths = np.linalg.norm(linsep.lift(X), axis=1)
    m, size = geometry.margins(FIT.w, FIT.b, X, y), FIT.w @ FIT.w + FIT.b**2
    ratios, far = lengths / m, lengths.argmax()
    bound = ratios.max() ** 2 * size
    says(
        rf"is at {DATA.index[ratios.argmax()]}, so $c = \sqrt{{{ratios.max() ** 2:g}}}$",
        rf"= {size:g}$. So $\|u\|^2 = {bound:g}$, and there are at most {int(bound)} updates",
        rf"{DATA.index[far]}'s, of length $\sqrt{{{lengths[far] ** 2:g}}}$",
        f"gives only {int(lengths[far] ** 2 * size)}. But J has a functional margin of {m[far]:g}",
    )
    assert batch_updates(X, y) <= bound


def test_the_eleventh_casting_leaves_no_estimate_and_the_remedies_give_one():
    assert "$(3, 1.5)$" in PAPER
    more = np.r_[X, [[3, 1.5]]], np.r_[y, -1]
    verdict = linsep.detect_separation(*more)
    tied = np.delete([*DATA.index, "K"], verdict.predicted)
    limit = linsep.fit_logistic(*more, 1e-8).predict_proba([[3, 1.5]]).item()
    says(
        f"separation is {verdict.kind}",
        "only {}, {} and {} have".format(*tied),
        f"probability ${fraction(limit)}$",
    )
    for fit in (linsep.fit_logistic(*more, 0.1), linsep.fit_firth(*more)):
        assert 0 < np.linalg.norm(fit.w) < 5


def worst_case(w, b, X, y, epsilon):
    return losses.logistic(y * (X @ w + b) - epsilon * np.linalg.norm(w)).mean()


@given(seed=seeds, epsilon=st.floats(0, 3))
def test_the_worst_case_is_the_opponents_best_move_and_is_convex(seed, epsilon):
    first, second = np.random.default_rng(seed).normal(size=(2, 3))
    angles = np.linspace(0, 2 * np.pi, 4000)
    moved = X[:, None] + epsilon * np.c_[np.cos(angles), np.sin(angles)]
    searched = losses.logistic(y[:, None] * (moved @ first[:2] + first[2])).max(axis=1).mean()
    ends = [worst_case(t[:2], t[2], X, y, epsilon) for t in (first, second, (first + second) / 2)]
    assert ends[0] == pytest.approx(searched, abs=1e-4)
    assert ends[2] <= (ends[0] + ends[1]) / 2 + 1e-12


@given(seed=seeds, ratio=st.floats(1.01, 3))
def test_the_worst_case_falls_forever_below_the_margin_and_grows_above_it(seed, ratio):
    gamma = linsep.fit_max_margin(X, y).margin
    falling = [worst_case(c * FIT.w, c * FIT.b, X, y, gamma / ratio) for c in (1, 10, 1e4)]
    assert falling[0] > falling[1] > falling[2] == pytest.approx(0)
    *w, b = 100 * np.array([*FIT.w, FIT.b]) + np.random.default_rng(seed).normal(0, 30, 3)
    assert worst_case(w, b, X, y, ratio * gamma) >= (ratio - 1) * gamma * np.linalg.norm(w) / 10


@pytest.mark.parametrize("epsilon", [0, 0.99, 1, 1.01, 1.5, 1.99, 2, 2.5])
def test_the_range_in_which_the_worst_case_has_a_positive_weight(epsilon):
    says(r"$1 < \varepsilon < 2$")
    data = datasets.on_a_line([-3, -1], [1, 3])
    best = minimize_scalar(lambda w: worst_case([w], 0, *data, epsilon), bounds=(-10, 10)).x
    assert (1e-3 < best < 9.9) == (1 < epsilon < 2)
    assert (best > 9.9) == (epsilon <= 1)


def corrected(loss, m, rho):
    return ((1 - rho) * loss(m) - rho * loss(-m)) / (1 - 2 * rho)


@given(rho=st.floats(0.01, 0.49))
def test_corrected_losses_are_unbiased_and_only_the_logistic_one_is_convex(rho):
    m = np.arange(-3.0, 4)
    for loss in (losses.logistic, losses.hinge):
        seen = (1 - rho) * corrected(loss, m, rho) + rho * corrected(loss, -m, rho)
        assert seen == pytest.approx(loss(m), abs=1e-9)
    tilted = losses.logistic(m) - rho / (1 - 2 * rho) * m
    assert corrected(losses.logistic, m, rho) == pytest.approx(tilted)
    slopes = np.diff(corrected(losses.hinge, m, rho))[1:3]
    assert slopes * (1 - 2 * rho) == pytest.approx([rho - 1, -1])


def corrected_share(q, rho):
    def objective(b):
        return corrected(losses.logistic, np.array([b, -b]), rho) @ [q, 1 - q]

    return expit(minimize_scalar(objective, bounds=(-15, 15)).x)


def test_the_corrected_intercept():
    says(f"$p = {corrected_share(0.3, 0.1):.3g}$", r"$\rho < q < 1 - \rho$")
    for q in (0.05, 0.1, 0.11, 0.6, 0.89, 0.9, 0.95):
        assert corrected_share(q, 0.1) == pytest.approx(np.clip((q - 0.1) / 0.8, 0, 1), abs=1e-4)


def test_the_corrected_loss_can_fall_forever_on_overlapping_data():
    data = datasets.on_a_line([-3, -2, 1], [-1, 2, 3])
    assert linsep.detect_separation(*data).kind == "overlap"
    m = geometry.margins([1], 0, *data)
    P, N = m[m > 0].sum(), -m[m < 0].sum()
    says(f"$P = {P:g}$ and $N = {N:g}$", rf"\rho > {fraction(N / (P + N))}$")
    far = [corrected(losses.logistic, 1e6 * m, rho).mean() for rho in (0.16, 0.17, 0.2)]
    assert far[0] > 0 > -1000 > far[1] > far[2]


def test_the_pdfs_are_set_and_only_the_scheme_has_answers(site, needs_chromium, tmp_path):
    exam.write(site, tmp_path)
    printed = {name: " ".join(sheets(tmp_path / file)) for name, file in exam.FILES.items()}
    for words in printed.values():
        assert "Question 3" in words
        assert not re.search(r"[\\$]|\.marks|Undefined", words)
    assert "Paper 218" in printed["paper"]
    for answer, scheme in [("B, E and H", "scheme"), ("81 steps", "final-scheme")]:
        assert [name for name in printed if answer in printed[name]] == [scheme]
