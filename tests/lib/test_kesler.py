"""Separation among many classes: what it builds, and that its two methods agree."""

import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linsep.multiclass import detect_separation
from linsep.solvers.multiclass import ties
from linsep.solvers.multiclass.kesler import KeslerRows
from linsep.textbook.classes import kesler_points
from tests.many_classes import classified, drawn


def by_facial_reduction(X, y, **options):
    with patch.object(ties, "_TINY", np.inf):
        return detect_separation(X, y, **options)


def by_projection_first(X, y, **options):
    with patch.object(ties, "_TINY", 0):
        return detect_separation(X, y, **options)


def assert_certified(verdict, X, y):
    rounding = max(1e-9, 8 * np.finfo(X.dtype).eps)
    Z, rivals = kesler_points(X, y), y[:, None] != np.arange(y.max() + 1)
    leads = verdict.leads[rivals]
    if leads.any():
        gaps = Z @ np.c_[verdict.w, verdict.b].ravel()
        assert gaps[leads].min() > 0.49
        assert gaps[~leads] == pytest.approx(0, abs=1e-6)
    if not leads.all():
        weights = verdict.weights[rivals]
        assert np.array_equal(weights > 0, ~leads)
        assert np.all(np.abs(weights @ Z) <= rounding * np.abs(Z).max(axis=0))


def table(kind, d, count=5):
    X, y = drawn({"short": 2, "repeated": 1}.get(kind, 5) * d, d, count, seed=1)
    rng = np.random.default_rng(2)
    match kind:
        case "repeated":
            X[: d // 10] = X[-(d // 10) :]
        case "one class apart":
            X[:, 0] += 8 * (y == 2)
        case "rare levels":
            X = np.eye(d)[rng.zipf(1.3, len(y)) % d]
        case "long tails":
            X = np.exp(2 * X)
        case "far row":
            X[0] *= 1e4
        case "float32 shares":
            X = (X**2 / (X**2).sum(axis=1, keepdims=True)).astype(np.float32)
    return X, y


KINDS = {
    "short": "complete",
    "plain": "overlap",
    "repeated": "quasi-complete",
    "one class apart": "quasi-complete",
    "rare levels": "quasi-complete",
    "long tails": "overlap",
    "far row": "overlap",
    "float32 shares": "overlap",
}


def peak_of(X, y):
    tracemalloc.start()
    kind = detect_separation(X, y).kind
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return kind, peak / (8 * X.size)


@pytest.mark.parametrize(("n", "d", "count"), [(30_000, 20, 5), (40, 4000, 6)])
def test_a_tall_or_wide_table_takes_under_four_times_its_size(n, d, count):
    kind, peak = peak_of(*drawn(n, d, count, seed=5))
    assert kind == ("overlap" if n > d else "complete")
    assert peak < 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_between_those_builds_none_of_keslers_rows(kind):
    with patch.object(KeslerRows, "take", side_effect=AssertionError("rows were built")):
        found, peak = peak_of(*table(kind, 150))
    assert found == KINDS[kind]
    assert peak < 7  # in full they would take 16


@pytest.mark.parametrize("kind", KINDS)
def test_the_two_methods_agree(kind):
    X, y = table(kind, 30)
    verdict = by_projection_first(X, y)
    assert np.array_equal(verdict.leads, by_facial_reduction(X, y).leads)
    assert_certified(verdict, X, y)


@given(classified(max_n=20, max_d=6), st.booleans())
def test_they_agree_on_small_tables_full_of_ties(data, intercept):
    verdict = by_projection_first(*data, intercept=intercept)
    assert np.array_equal(verdict.leads, by_facial_reduction(*data, intercept=intercept).leads)
    if intercept:
        assert_certified(verdict, *data)


@pytest.mark.parametrize("gap", [-1e-4, -1e-8, -1e-13, 0, 1e-13, 1e-8, 1e-4])
def test_they_agree_on_what_is_a_tie(gap):
    X, y = table("plain", 20)
    X[:, 0] = np.where(y == 2, 1, -1) * (np.arange(len(y)) % 4 == 0)
    X[:, 0] += gap * np.where(y == 2, 1, -1)
    assert np.array_equal(by_projection_first(X, y).leads, by_facial_reduction(X, y).leads)


@pytest.mark.parametrize(("n", "kind"), [(390, "complete"), (405, "overlap")])
def test_an_unfinished_search_leaves_only_a_part_to_be_built(n, kind):
    X, y = drawn(n, 100, 5, seed=2)  # on the edge between the two kinds
    run, take = ties.Search.run, KeslerRows.take
    with (
        patch.object(ties.Search, "run", lambda search, steps: run(search, 300)),
        patch.object(KeslerRows, "take", autospec=True, side_effect=take) as spy,
    ):
        verdict = detect_separation(X, y)
    built = np.unique(np.concatenate([call.args[1] for call in spy.call_args_list]))
    assert len(built) < 0.8 * n * 4
    assert verdict.kind == kind
    assert_certified(verdict, X, y)
