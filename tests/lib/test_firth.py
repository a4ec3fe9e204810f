"""Firth's estimate and its profile intervals against closed forms and brute force."""

import pickle

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.datasets import load_wine

from linsep import ConvergenceError, datasets, fit_firth, lift
from linsep.firth import firth_objective
from linsep.solvers.firth import FirthObjective, descent, search
from linsep.solvers.firth.objective import Derivatives
from linsep.solvers.logistic import information
from linsep.textbook.fitting import firth_scoring
from tests.lib.geometry_oracles import UNITS, signed, tied_table
from tests.lib.logistic_oracles import firth_on_grid, least_firth, plain_firth
from tests.strategies import generators

costly = settings(max_examples=settings.default.max_examples // 5)
RISE = stats.chi2.ppf(0.95, 1) / 2
SLOPES = np.sinh(np.linspace(-9, 9, 721)) / 50


def with_far_rows(rng, d):
    """Heavy tails and a nearly clean split, which is where several minima are common."""
    X = rng.standard_t(rng.choice([1, 2]), (rng.integers(d + 3, 13), d)).clip(-60, 60)
    y = np.where(X.sum(axis=1) + rng.choice([0, 0.5]) * rng.normal(size=len(X)) > 0, 1, -1)
    assume(np.ptp(y) > 0)
    return X, y


def profile_on_grid(x, y, slopes):
    """The least objective at each slope, over intercepts near the score of each row."""
    w = np.asarray(slopes)[:, None]
    b = np.sort(np.hstack([shift - w * x for shift in np.linspace(-8, 8, 17)]), axis=1)
    for width in (1, 0.1, 0.01, 0.001):
        values = firth_on_grid(x, y, w, b)
        b = (
            np.take_along_axis(b, values.argmin(axis=1)[:, None], 1)
            + np.linspace(-1, 1, 21) * width
        )
    return values.min(axis=1)


@given(st.lists(st.integers(0, 9), min_size=4, max_size=4))
def test_a_table_gains_a_half_in_each_cell(counts):
    a, b, c, d = counts
    assume(a + b and c + d and a + c and b + d)
    fit = fit_firth(np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts))
    assert_allclose(fit.predict_proba([0, 1]), [(b + 0.5) / (a + b + 1), (d + 0.5) / (c + d + 1)])


@given(generators())
def test_the_objective_is_its_definition(rng):
    X, y = with_far_rows(rng, 2)
    theta = rng.normal(size=3) / 4
    expected = plain_firth(theta, signed(X, y, True))
    assert firth_objective(theta[:2], theta[2], X, y) == pytest.approx(expected, abs=1e-7)


def test_the_objective_keeps_its_digits_on_a_steep_curve():
    # The information is nearly singular: 3^2 * (1/4) * exp(-300) is its determinant.
    value = firth_objective([100], 0, [0, 3], [0, 1])
    assert value == pytest.approx(np.log(2) + 150 - np.log(9 / 4) / 2)
    assert firth_objective([1e4], 0, [-1, 1], [0, 1]) == np.inf


@pytest.mark.parametrize("n", [7, 30], ids=["by rows", "by moments"])
def test_derivatives_match_finite_differences(n):
    Z = signed(*datasets.blobs(n, d=2), True)
    objective = FirthObjective(Z, np.ones(n), np.zeros(n), Z[:, -1])
    local = Derivatives(objective, at := objective.at(np.array([0.4, 0.7, -0.2])))
    gradient, hessian = local.gradient(), local.hessian(exact=True)
    assert np.linalg.eigvalsh(hessian - local.hessian(exact=False))[0] > -1e-12
    steps = 1e-2 * at.root.T

    def slopes(theta):
        return np.array([plain_firth(theta + e, Z) - plain_firth(theta - e, Z) for e in steps]) * 50

    bends = [(slopes(at.theta + e) - slopes(at.theta - e)) * 50 for e in steps]
    assert_allclose(gradient, slopes(at.theta), atol=2e-4)
    assert_allclose(hessian, bends, atol=1e-3)


@pytest.mark.thorough
@costly
@given(generators())
@example(np.random.default_rng(55))  # two intercepts compete at the upper end
def test_no_point_of_a_grid_beats_the_estimate_or_escapes_its_interval(rng):
    X, y = with_far_rows(rng, 1)
    fit = fit_firth(X, y)
    profile = profile_on_grid(X[:, 0], y, SLOPES)
    assert profile.min() >= fit.objective - 1e-8
    low, high = ends = fit.confidence_intervals()[0]
    assert (profile[(low > SLOPES) | (high < SLOPES)] > fit.objective + RISE - 1e-5).all()
    assert_allclose(profile_on_grid(X[:, 0], y, ends), fit.objective + RISE, atol=1e-4)


@pytest.mark.thorough
@costly
@given(generators(), st.integers(2, 3))
@example(np.random.default_rng(965288), 2)  # an interval ends in a valley far to one side
def test_random_starts_find_nothing_lower(rng, d):
    X, y = with_far_rows(rng, d)
    fit, Z = fit_firth(X, y), signed(X, y, True)
    assert plain_firth(np.r_[fit.w, fit.b], Z) == pytest.approx(fit.objective)
    assert least_firth(Z, rng) >= fit.objective - 1e-6
    j = rng.integers(d + 1)
    end = fit.confidence_intervals()[j, rng.integers(2)]
    assert least_firth(Z, rng, (j, end)) >= fit.objective + RISE - 1e-4


@given(generators())
def test_units_and_redundant_columns_do_not_change_the_fit(rng):
    table, y = tied_table(rng)
    units = rng.choice(UNITS, table.shape[1])
    fit, X = fit_firth(table * units, y), table * units
    assert firth_objective(fit.w, fit.b, X, y) == pytest.approx(fit.objective, abs=1e-7)
    # Symmetric tables can have two equally low minima, so compare values and not weights.
    value = firth_objective(fit.w * units, fit.b, table, y)
    assert value == pytest.approx(fit_firth(table, y).objective, abs=1e-7)


def test_intervals_follow_units_and_offsets_and_skip_what_is_undetermined():
    X, y = datasets.load_challenger()
    expected = fit_firth(X, y).confidence_intervals(0.9)
    assert_allclose(fit_firth(X + 1e9, y).confidence_intervals(0.9)[0], expected[0], rtol=1e-6)
    intervals = fit_firth(np.c_[X * 1e-6, 0 * X], y).confidence_intervals(0.9)
    assert_allclose(intervals, [expected[0] * 1e6, [np.nan] * 2, expected[1]], rtol=1e-6)


def test_more_columns_than_rows_gives_each_row_three_quarters():
    X, y = datasets.blobs(6, d=10)
    fit = fit_firth(X, y)
    assert_allclose(fit.predict_proba(X), 0.5 + y / 4)
    assert np.isnan(fit.confidence_intervals()).all()


def test_many_rows_solve_firths_equations_and_approach_walds_intervals():
    X, y = datasets.blobs(5000, d=2)
    fit = fit_firth(X, y)
    theta, p = np.r_[fit.w, fit.b], fit.predict_proba(X)
    assert_allclose(firth_scoring(signed(X, y, True), np.zeros(3), 60), theta, atol=1e-8)
    covariance = np.linalg.inv((lift(X).T * p * (1 - p)) @ lift(X))
    assert_allclose(fit.se, np.sqrt(np.diag(covariance)), rtol=1e-8)
    widths = (fit.confidence_intervals() - theta[:, None]) / fit.se[:, None]
    assert_allclose(widths, [[-1.96, 1.96]] * 3, atol=0.04)


def test_intervals_outlive_the_callers_array_and_a_pickle():
    X, y = datasets.on_a_line([-2, -1], [1, 2])
    fit = fit_firth(X, y)
    before = fit.confidence_intervals()
    X[:] = 0
    assert_allclose(pickle.loads(pickle.dumps(fit)).confidence_intervals(), before)


@pytest.mark.parametrize("level", [0, 1, 95, -0.5, np.nan])
def test_a_level_must_be_a_probability(level):
    with pytest.raises(ValueError, match="level"):
        fit_firth([0, 1], [0, 1]).confidence_intervals(level)


def test_an_unfinished_search_raises(monkeypatch):
    monkeypatch.setattr(descent, "_MAX_STEPS", 1)
    with pytest.raises(ConvergenceError):
        fit_firth(*datasets.load_challenger())


def test_a_column_that_is_constant_but_for_rounding_gets_no_weight():
    X, y = datasets.load_challenger()
    fit = fit_firth(np.column_stack([X, np.where(y > 0, 0.3, 0.1 + 0.2)]), y)
    assert_allclose(fit.w, [-0.186041915523783, 0], rtol=1e-6)


def test_the_order_of_the_rows_changes_no_digit():
    X, y = datasets.on_a_line([-9, -1, 0], [0, 1, 9])
    fits = [fit_firth(X[rows], y[rows]) for rows in ([0, 1, 2, 3, 4, 5], [5, 2, 4, 0, 3, 1])]
    assert pickle.dumps(fits[0]) == pickle.dumps(fits[1])


def disguised(rng, X, y):
    """The same data with their rows and columns shuffled, in other units, and the rows' order."""
    rows, columns = rng.permutation(len(y)), rng.permutation(X.shape[1])
    units = rng.choice([-1, 1], len(columns)) * 10 ** rng.uniform(-3, 3, len(columns))
    return (X[rows][:, columns] + rng.normal(size=len(columns))) * units, y[rows], rows


def test_the_breast_cancer_data_reach_their_lowest_known_minimum_in_any_form():
    X, y = datasets.load_wdbc()
    other, labels, rows = disguised(np.random.default_rng(0), X, y)
    single, moved = fit_firth(X.astype(np.float32), y), fit_firth(other, labels)
    assert plain_firth(np.r_[single.w, single.b], signed(X, y, True)) < 64.68
    assert "found, at 64.68, 65.2" in repr(single)
    assert_allclose(moved.predict_proba(other), single.predict_proba(X)[rows], atol=1e-4)


@costly
@given(generators(), st.booleans())
def test_the_order_and_units_of_the_columns_change_no_probability(rng, whole):
    X = rng.standard_t(1.5, (rng.integers(12, 40), rng.integers(2, 7))).clip(-60, 60)
    X, y = X.round() if whole else X, X.sum(axis=1) + rng.normal(size=len(X)) > 0
    assume(y.any() and not y.all())
    other, labels, rows = disguised(rng, X, y)
    expected = fit_firth(X, y).predict_proba(X)[rows]
    assert_allclose(fit_firth(other, labels).predict_proba(other), expected, atol=1e-6)


def test_of_two_equally_low_minima_the_same_is_chosen_in_any_form():
    rng = np.random.default_rng(0)
    X, y = with_levels(rng, 200, [2])
    X[:2, 0], y[:2] = [5, -5], [1, -1]
    fit = fit_firth(X, y)
    assert len(fit.minima) == 2
    for other, labels, rows in (disguised(rng, X, y) for _ in range(8)):
        found = fit_firth(other, labels).predict_proba(other)
        assert_allclose(found, fit.predict_proba(X)[rows], atol=1e-6)


def test_an_interval_of_the_wine_data_reaches_into_a_distant_valley():
    X, y = load_wine(return_X_y=True)
    fit, Z = fit_firth(X, y == 2), signed(X, np.where(y == 2, 1, -1), True)
    inside = [0.9977, 0.4953, 3.0029, 1.1178, 0.014243, 8.0794, -4.7606, -18.2096, -0.1086]
    inside += [2.5348, -14.041, -4.4711, -0.0117504, -29.778]
    assert plain_firth(np.array(inside), Z) < fit.objective + RISE
    assert fit.table("x3").upper.item() > inside[3]


@pytest.mark.parametrize("copies", [1, 10])
def test_far_rows_among_many_do_not_hold_the_curve_flat(copies):
    X, y = datasets.blobs(300, d=1)
    fit = fit_firth(np.r_[X[:, 0], 1e8 + np.arange(copies)], np.r_[y, [1] * copies])
    near = fit_firth(X, y)
    assert near.w > 0
    assert fit.objective <= near.objective + 1e-6


def with_levels(rng, n, sizes):
    """One covariate, and a column for each rare level. The rare rows come first."""
    level = np.repeat(np.arange(len(sizes) + 1), [*sizes, n - sum(sizes)])
    X = np.c_[rng.normal(size=n), np.eye(len(sizes) + 1)[level, :-1]]
    return X, np.where(X[:, 0] + rng.logistic(size=n) > 0, 1, -1)


@pytest.mark.parametrize("redundant", [False, True])
def test_a_rare_indicator_alone_costs_no_restart(redundant, monkeypatch):
    X, y = with_levels(np.random.default_rng(0), 500, [1, 3, 8])
    y[:12], descents = 1, []
    if redundant:  # a repeated indicator, and one for the reference level
        X = np.c_[X, X[:, -1], 1 - X[:, 1:].sum(axis=1)]
    monkeypatch.setattr(
        search, "descend", lambda *a, **k: descents.append(0) or descent.descend(*a, **k)
    )
    fit = fit_firth(X, y)
    fit.table("x0" if redundant else None)
    assert len(descents) == 1
    assert "local minima" not in repr(fit)


@pytest.mark.parametrize("score", [2.5, 4, 9])
def test_a_level_of_two_opposed_rows_has_two_minima_and_an_interval_over_both(score):
    X, y = with_levels(np.random.default_rng(0), 500, [2])
    X[:2, 0], y[:2] = [score, -score], [1, -1]
    fit = fit_firth(X, y)
    assert_allclose(fit.minima, [fit.objective] * 2)
    # The two rows mirror each other about a score of 0 at x = 0, so the ends do too.
    assert fit.table("x1")[["lower", "upper"]].mean(axis=None) == pytest.approx(-fit.b, abs=0.01)


def test_sparse_columns_give_the_answer_of_dense_ones(monkeypatch):
    X, y = with_levels(np.random.default_rng(0), 400, [1, 2, 5] * 15)
    sparse = fit_firth(X, y).table(["x0", "x2", "intercept"])
    monkeypatch.setattr(information, "_SPARSE", 0)
    assert_allclose(sparse, fit_firth(X, y).table(["x0", "x2", "intercept"]), rtol=1e-5)


def test_a_column_of_zeros_and_no_intercept_leave_nothing_to_fit():
    fit = fit_firth([0, 0, 0], [0, 1, 1], intercept=False)
    assert (fit.w.tolist(), fit.b, fit.objective) == ([0], 0, pytest.approx(3 * np.log(2)))
