"""Chapter 9's conclusions, on draws and settings that the page does not use."""

from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from statsmodels.genmod.families import Binomial

import linsep
from linsep import datasets, losses
from linsep.firth import firth_objective
from linsep.textbook.fitting import firth_scoring
from linsep.textbook.learning import signed_points

TUMORS = datasets.load_wdbc()


def choose(X, y, seed):
    grid = [1, 1e-2, 1e-3, 1e-4, 1e-6]
    return linsep.choose_strength(linsep.fit_logistic, X, y, grid, loss="log_loss", seed=seed).best


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_cross_validation_finds_a_bottom_for_the_tumors_and_none_for_iris(seed):
    X, y = TUMORS
    assert 1e-4 <= choose((X - X.mean(axis=0)) / X.std(axis=0), y, seed) <= 1e-2
    X, y = datasets.load_iris()
    assert choose(X, y, seed) == choose(X[:60], y[:60], seed) == 1e-6


def test_it_is_only_the_weakly_penalized_fits_that_must_be_right():
    X, y = (column[:60] for column in datasets.load_iris())
    strong, weak = linsep.choose_strength(linsep.fit_logistic, X, y, [1, 1e-6], loss="error").losses
    assert strong > weak == 0


@pytest.mark.parametrize("tau", [0.5, 3])
def test_ridge_is_the_peak_of_a_gaussian_posterior_whose_variance_is_c(tau):
    X, y = datasets.blobs(30, seed=4)
    Z = signed_points(X, y)
    peak = minimize(
        lambda t: losses.logistic(Z @ t).sum() - norm.logpdf(t[:-1], scale=tau).sum(), np.zeros(3)
    ).x[:-1]
    assert linsep.fit_logistic(X, y, 1 / (2 * 30 * tau**2)).w == pytest.approx(peak, abs=1e-4)
    theirs = LogisticRegression(C=tau**2, tol=1e-10).fit(X, y)
    assert theirs.coef_[0] == pytest.approx(peak, abs=1e-4)


@pytest.mark.parametrize("ill", [3, 10, 100])
def test_an_empty_cell_keeps_the_profile_lopsided(ill):
    def reach(well):
        fit = linsep.fit_firth(*datasets.on_a_line([0] * 6 + [1] * well, [0] * 4 + [1] * ill))
        return np.abs(fit.confidence_intervals()[0] - fit.w[0]) / (1.96 * fit.se[0])

    below, above = reach(well=0)
    assert below < 0.8
    assert above > 1.3
    assert reach(well=6) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("year", [2007, 2008, 2009])
def test_firth_hardly_moves_a_coefficient_that_was_finite(year):
    birds = pd.read_csv(datasets.path("penguins")).dropna().query("year != @year")
    birds["adelie"] = birds.species == "Adelie"
    data = linsep.from_formula("adelie ~ bill_depth_mm + island", birds)
    limit, firth = linsep.fit_logistic_limit(*data), linsep.fit_firth(*data)
    assert abs(firth.w[0] - limit.w[0]) < 0.3 * limit.se[0]
    assert np.isfinite(firth.w).all()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_firth_forecasts_too_many_rare_events_until_corrected(seed):
    X, y = np.random.default_rng(seed).normal(size=(150, 3)), np.arange(150) < 5
    assert linsep.fit_firth(X, y).predict_proba(X).sum() > 6
    assert linsep.fit_firth(X, y, correct_intercept=True).predict_proba(X).sum() == pytest.approx(5)


def test_statsmodels_agrees_on_zeros_and_ones_and_reverses_other_labels():
    birds = pd.read_csv(datasets.path("penguins")).dropna()
    birds = birds.assign(true=birds.sex == "male", one=(birds.sex == "male") * 1)
    counts, offset = 1 + np.arange(333) % 3, birds.bill_depth_mm / 10
    data = linsep.from_formula("sex ~ bill_length_mm", birds)
    plain = linsep.fit_logistic(*data)
    logit = smf.logit("one ~ bill_length_mm", birds).fit(disp=False)
    assert list(logit.params) == pytest.approx([plain.b, *plain.w])
    ours = linsep.fit_logistic(*data, sample_weight=counts, offset=offset)
    options = {"family": Binomial(), "freq_weights": counts}
    for label, sign in [("one", 1), ("true", -1), ("sex", -1)]:
        theirs = smf.glm(f"{label} ~ bill_length_mm", birds, offset=sign * offset, **options)
        assert list(sign * theirs.fit().params) == pytest.approx([ours.b, *ours.w])


def test_the_twelve_patients_as_logistf_reports_them():
    # From logistf(y ~ x), version 1.26.1, on R 4.5.3.
    row = linsep.fit_firth(*datasets.on_a_line([0] * 5, [0] * 3 + [1] * 4)).table().iloc[0]
    theirs = [2.6492097, 0.0002026, 7.6540393, 0.04998015]
    assert [row.estimate, row.lower, row.upper, row.p_value] == pytest.approx(theirs, abs=1e-5)
    cells_with_halves = np.array([5, 3, 0, 4]) + 0.5
    assert row.se > 1.6400472 == pytest.approx(np.sqrt(np.sum(1 / cells_with_halves)))


@pytest.mark.parametrize("far", [9.5, 12, 15, 20])
def test_a_far_point_gives_firths_objective_a_second_valley(far):
    data = datasets.on_a_line([-2, -1], [1, 2, far])
    gentle, steep = (firth_scoring(signed_points(*data), np.array([w, 0]), 300) for w in (0, 1.5))
    assert steep[0] > 2 * gentle[0]
    least = min(firth_objective(theta[:1], theta[1], *data) for theta in (gentle, steep))
    assert linsep.fit_firth(*data).objective == pytest.approx(least)


@pytest.mark.parametrize(("far", "w"), [(10, 1), (11, 0.2)])
def test_moving_the_far_point_makes_firths_estimate_jump(far, w):
    data = datasets.on_a_line([-2, -1], [1, 2, far])
    fit = linsep.fit_firth(*data)
    assert fit.w[0] == pytest.approx(w, abs=0.01)
    grid = [(a, b) for a in np.linspace(0, 1.5, 16) for b in np.linspace(-1, 1, 11)]
    assert fit.objective <= min(firth_objective([a], b, *data) for a, b in grid)


def tuned(method, loss):
    def fit(X, y):
        def held_out(lam):
            return loss(y * linsep.cross_validate(partial(method, lam=lam), X, y).scores).mean()

        return method(X, y, min([0.1, 0.01, 1e-3, 1e-4], key=held_out))

    return fit


@cache
def contest(size):
    """For 20 training sets: held-out labels, each method's scores, if the perceptron stopped."""
    methods = {
        "ridge": tuned(linsep.fit_logistic, losses.logistic),
        "SVM": tuned(linsep.fit_svm, losses.hinge),
        "perceptron": lambda X, y: linsep.fit_perceptron(X, y, max_epochs=1000),
        "Firth": linsep.fit_firth,
    }
    X, y, rng = TUMORS.X[:, 20:], TUMORS.y, np.random.default_rng(size)
    truth, scores, stopped = [], {name: [] for name in methods}, []
    for _ in range(20):
        train = rng.permutation(len(y)) < size
        S = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        truth.append(y[~train])
        fits = {name: method(S[train], y[train]) for name, method in methods.items()}
        stopped.append(fits["perceptron"].converged)
        for name, fit in fits.items():
            scores[name].append(fit.decision_function(S[~train]))
    return np.array(truth), {name: np.array(f) for name, f in scores.items()}, np.array(stopped)


@pytest.mark.parametrize("size", [60, 90])
def test_the_tuned_methods_are_close_and_ahead_of_the_other_two(size):
    truth, scores, _ = contest(size)
    errors = {name: losses.zero_one(truth * f).mean(axis=1) for name, f in scores.items()}
    extra = {name: error - errors["ridge"] for name, error in errors.items()}
    assert abs(extra["SVM"].mean()) < min(0.01, extra["perceptron"].mean())
    assert 0.007 < extra["perceptron"].mean() < 0.03
    assert extra["Firth"].mean() > extra["perceptron"].mean()
    assert np.mean(extra["perceptron"] > 0) > 0.6
    assert np.mean(extra["Firth"] > 0) > 0.6


def test_being_cut_off_costs_the_perceptron_more_than_taking_the_first_separator():
    found, cut_off = [], []
    for truth, scores, stopped in map(contest, [60, 90]):
        ridge, perceptron = (losses.zero_one(truth * scores[k]) for k in ("ridge", "perceptron"))
        extra = (perceptron - ridge).mean(axis=1)
        found.extend(extra[stopped])
        cut_off.extend(extra[~stopped])
    assert 0 < 2 * np.mean(found) < np.mean(cut_off)


def test_with_another_twelve_draws_being_cut_off_can_cost_no_more():
    X, y, rng = TUMORS.X[:, 20:], TUMORS.y, np.random.default_rng(11)
    behind = {True: [], False: []}
    for _ in range(12):
        train = rng.permutation(len(y)) < 80
        S = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        ridge = tuned(linsep.fit_logistic, losses.logistic)(S[train], y[train])
        run = linsep.fit_perceptron(S[train], y[train], max_epochs=1000)
        errors = [np.mean(fit.predict(S[~train]) != y[~train]) for fit in (run, ridge)]
        behind[run.converged].append(errors[0] - errors[1])
    assert np.mean(behind[False]) <= np.mean(behind[True])


@pytest.mark.parametrize("size", [60, 90])
@pytest.mark.parametrize("name", ["ridge", "Firth"])
def test_both_are_nearly_calibrated_and_ridge_is_timid(size, name):
    truth, scores, _ = contest(size)
    p = expit(scores[name])
    bins = np.digitize(p, [0.05, 0.25, 0.5, 0.75, 0.95])
    gaps = np.array([(truth[bins == k] == 1).mean() - p[bins == k].mean() for k in range(6)])
    assert np.abs(gaps).max() < 0.2
    assert name != "ridge" or gaps[1] < 0 < gaps[4]
