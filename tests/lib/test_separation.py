"""The separation detector, against HiGHS on the same data in friendly units."""

import logging
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linsep import ConvergenceError, detect_separation, separating_columns, verify
from linsep.datasets import load_wdbc
from linsep.solvers.separation import balance, facial_reduction
from tests.lib.geometry_oracles import UNITS, highs_directions, highs_predicted, table, tables
from tests.strategies import generators


def assert_predicts(expected, X, y, intercept=True):
    verdict = detect_separation(X, y, intercept=intercept)
    assert verdict.predicted.tolist() == list(expected)
    assert verify.separation(verdict, X, y, intercept=intercept).failed == ()
    return verdict


@given(tables(), st.booleans())
def test_the_verdict_holds_in_any_units(case, intercept):
    X, y, rng = case
    units = rng.choice(UNITS, X.shape[1])
    assert_predicts(highs_predicted(X, y, intercept), X * units, y, intercept)


@given(tables())
def test_the_verdict_holds_at_an_offset_that_rounds_the_data(case):
    X, y, rng = case
    moved = X * rng.choice([0.1, 1 / 3, 1e3], X.shape[1]) + rng.choice([0, 1e3, 1e9], X.shape[1])
    assert_predicts(highs_predicted(X, y, True), moved, y)


@given(tables(), st.booleans(), st.sampled_from([(0, 1), ("yes", "no"), (True, False)]))
def test_row_order_and_label_coding_do_not_matter(case, intercept, labels):
    X, y, rng = case
    order = rng.permutation(len(y))
    predicted = np.isin(order, detect_separation(X, y, intercept=intercept).predicted)
    recoded = np.where(y[order] > 0, *labels)
    assert_predicts(np.flatnonzero(predicted), np.asfortranarray(X[order]), recoded, intercept)


@given(tables().filter(lambda case: case[0].shape[1] < 12), st.booleans())
def test_directions_are_the_signs_over_all_separators(case, intercept):
    X, y, rng = case
    verdict = detect_separation(X * rng.choice(UNITS, X.shape[1]), y, intercept=intercept)
    assert verdict.directions == highs_directions(X, y, intercept)


def test_rounding_at_an_offset_does_not_make_a_column_redundant():
    X = np.array([[3, 1, 1, 1], [1, 1, 2, 0], [2, 0, 1, 3], [0, 3, 0, 2], [2, 3, 2, 0]]) * 1.0
    X, y = np.column_stack([X[:, 0], X[:, 1:3], X[:, 1] + X[:, 2], X[:, 1]]), np.r_[-1, 1, 1, -1, 1]
    verdict = detect_separation(X * [0.1, 1e6, 1 / 3, 2.54, 1e-3] + [1e9, 0, 1e9, 1e9, 0], y)
    assert verdict.directions[:-1] == highs_directions(X, y, True)[:-1]
    assert verdict.directions[0] != "unidentified"


def test_directions_come_from_a_private_copy_that_can_be_pickled():
    X = np.array([[1.0, 1], [2, -1], [3, 0], [7, 0], [8, 1], [9, -1]])
    verdict = detect_separation(X, [0, 0, 0, 1, 1, 1])
    X[:] = 0
    assert pickle.loads(pickle.dumps(verdict)).directions == ("+inf", "either", "-inf")
    assert verdict.directions == ("+inf", "either", "-inf")


@pytest.mark.parametrize("unit", [1e-6, 1, 1e9])
@pytest.mark.parametrize(
    ("gap", "predicted"),
    [(1e-9, [0, 1, 2, 3]), (2e-11, [0, 3]), (0, [0, 3]), (-2e-11, [0, 3]), (-1e-9, [])],
)
def test_a_gap_under_1e_10_of_the_range_is_a_tie(gap, predicted, unit):
    assert_predicts(predicted, unit * np.array([-0.5, 0, gap, 0.5]), [0, 0, 1, 1])


@pytest.mark.parametrize(("ulps", "kind"), [(2, "quasi-complete"), (32, "complete")])
def test_a_gap_of_a_few_ulps_is_a_tie(ulps, kind):
    X = 1e9 + np.array([-1, 0, ulps * np.spacing(1e9), 1])
    assert detect_separation(X, [0, 0, 1, 1]).kind == kind


@given(generators(), st.integers(2, 6), st.sampled_from([-1e-8, 1e-8]))
def test_a_thin_gap_or_overlap_is_seen_in_any_direction(rng, d, gap):
    X, y = rng.normal(size=(200, d)), np.tile([-1, 1], 100)
    X[:, 0] = y * np.r_[np.full(100, gap), rng.uniform(0.1, 1, 100)]
    rotation, _ = np.linalg.qr(rng.normal(size=(d, d)))
    assert_predicts(range(200 * (gap > 0)), X @ rotation, y)


@given(generators(), st.sampled_from(["constant", "combination", "quasi-complete"]))
def test_a_column_that_differs_only_by_rounding_separates_nothing(rng, extra):
    X, y = table(rng, 150, 4, "noisy")
    lift = y * (rng.random(150) < 0.2) * (extra == "quasi-complete")
    if extra == "constant":
        rounded = np.column_stack([X, np.where(y > 0, 0.1 + 0.2, 0.3)])
    else:
        rounded = np.column_stack([X, X @ rng.normal(size=4) + lift]) + 1e9
    assert_predicts(highs_predicted(np.column_stack([X, lift]), y, True), rounded, y)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_one_row_in_fifty_thousand_decides(offset, caplog):
    X, y = table(np.random.default_rng(0), 50_000, 5, "line")
    X += offset
    with caplog.at_level(logging.INFO, logger="linsep"):
        assert_predicts(range(len(y)), X, y)
    assert "not yet settled" in caplog.text

    X[-1], y[-1] = X[y > 0].mean(axis=0), -1
    assert_predicts([], X, y)
    assert_predicts([123], np.column_stack([X, np.arange(len(y)) == 123]), y)


def test_a_certificate_is_absent_where_it_has_no_meaning():
    assert detect_separation([0, 1], [0, 1]).weights is None
    overlap = detect_separation([0, 1, 2], [0, 1, 0])
    assert (overlap.w, overlap.b) == (None, None)
    assert "0 of 3 examples" in str(overlap)


@pytest.mark.parametrize("intercept", [True, False])
def test_rows_of_zeros_overlap(intercept):
    verdict = assert_predicts([], np.zeros((3, 2)), [0, 1, 1], intercept)
    assert verdict.directions == ("unidentified",) * 2 + ("finite",) * intercept


def test_a_wrong_direction_is_not_returned(monkeypatch):
    separate = facial_reduction._separate
    monkeypatch.setattr(facial_reduction, "_separate", lambda rows: (-separate(rows)[0], None))
    with pytest.raises(ConvergenceError, match="failed its check"):
        detect_separation([0, 1], [0, 1])


def test_a_wrong_tie_is_not_returned(monkeypatch):
    weigh = balance.balancing_weights
    monkeypatch.setattr(
        "linsep.separation.balancing_weights",
        lambda rows, split: weigh(rows, replace(split, tied=np.array([True, True, True, False]))),
    )
    with pytest.raises(ConvergenceError, match="failed their check"):
        detect_separation([-1, 0, 0, 1], [0, 0, 1, 1])


@pytest.mark.thorough
@given(tables(), st.booleans())
def test_separating_columns_suffice_and_none_is_spare(case, intercept):
    X, y, rng = case

    def count(columns):
        return len(highs_predicted(X[:, columns], y, intercept))

    found = separating_columns(X * rng.choice(UNITS, X.shape[1]), y, intercept=intercept)
    best_alone = max(count([j]) for j in range(X.shape[1]))
    assert bool(found) == bool(count(slice(None)))
    if best_alone:
        assert (len(found), count(found)) == (1, best_alone)
    elif found:
        assert count(found)
        assert not any(count(np.delete(found, i)) for i in range(len(found)))


def test_a_leaked_label_is_found_among_columns_that_separate_together():
    X, y = load_wdbc()
    assert separating_columns(np.insert(X, 7, 3.0 * y, axis=1), y) == [7]
