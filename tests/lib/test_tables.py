"""Tables against R's answers and their own definitions; weights against repeated rows."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from numpy.testing import assert_allclose
from scipy import optimize, stats
from statsmodels.datasets import spector

from linsep import datasets, fit_firth, fit_logistic, fit_logistic_limit, from_formula, tables
from linsep.solvers.logistic import profile
from tests.reference_cases import FOLDER
from tests.strategies import generators

costly = settings(max_examples=settings.default.max_examples // 5)
CASES = json.loads((FOLDER / "inference" / "expected.json").read_text(encoding="utf-8"))
FITS = {"logistic": fit_logistic, "firth": fit_firth, "limit": fit_logistic_limit}
every_fit = pytest.mark.parametrize("fit", FITS.values())


def load(name):
    table, case = pd.read_csv(FOLDER / "inference" / f"{name}.csv"), CASES[name]
    options = {key: table[case[key]] for key in ("sample_weight", "offset") if key in case}
    return *from_formula(case["formula"], table), options


@pytest.mark.parametrize("steps", [15, 0], ids=["quick", "certified"])
@pytest.mark.parametrize(("name", "method"), [(n, m) for n in CASES for m in FITS if m in CASES[n]])
def test_tables_match_r(name, method, steps, monkeypatch):
    monkeypatch.setattr(profile, "_QUICK_STEPS", steps)
    X, y, options = load(name)
    table = FITS[method](X, y, **options).table()
    assert table.index.tolist() == [*X.columns, "intercept"]
    for column, values in CASES[name][method].items():
        expected = np.array(values, dtype=float)
        known = ~np.isnan(expected)
        tolerance = {"rtol": 1e-4} if column == "p_value" else {"rtol": 1e-5, "atol": 1e-5}
        assert_allclose(table[column][known], expected[known], **tolerance, err_msg=column)
    assert (table.p_value > 0).all()
    odds = table[["odds_ratio", "odds_lower", "odds_upper"]]
    assert_allclose(odds, np.exp(table[["estimate", "lower", "upper"]]))


def test_firths_test_keeps_the_whole_models_penalty():
    data = spector.load_pandas()
    assert fit_firth(data.exog, data.endog).table("TUCE").p_value.item() == pytest.approx(
        0.564, abs=5e-4
    )


def test_the_corrected_intercept_has_only_its_estimate():
    X, y, _ = load("trial")
    plain, corrected = fit_firth(X, y), fit_firth(X, y, correct_intercept=True)
    assert corrected.b == pytest.approx(CASES["trial"]["corrected_intercept"], abs=1e-5)
    assert corrected.objective == plain.objective
    table = corrected.table()
    assert table[:-1].equals(plain.table()[:-1])
    assert table.loc["intercept"].dropna().index.tolist() == ["estimate", "odds_ratio"]
    with pytest.raises(ValueError, match="intercept=True"):
        fit_firth(X, y, intercept=False, correct_intercept=True)


def counted(rng):
    """A small table with counts and offsets, which is often separated."""
    n = rng.integers(8, 25)
    X = np.c_[rng.normal(size=n), rng.random(n) < 0.3]
    y, counts = X.sum(axis=1) + rng.logistic(size=n) > 0, rng.integers(0, 4, n)
    assume(len(set(y[counts > 0])) == 2)
    assume(np.linalg.matrix_rank(np.c_[X, np.ones(n)][counts > 0]) == 3)
    return X, y, counts, rng.normal(size=n)


@costly
@pytest.mark.parametrize("fit", [fit_firth, fit_logistic_limit])
@given(rng=generators())
def test_weights_are_repeated_rows_in_any_order(fit, rng):
    X, y, counts, offset = counted(rng)
    rows, intercept = rng.permutation(np.repeat(np.arange(len(y)), counts)), rng.random() < 0.7
    weighted = fit(X, y, sample_weight=counts, offset=offset, intercept=intercept)
    repeated = fit(X[rows], y[rows], offset=offset[rows], intercept=intercept)
    assert weighted.objective == pytest.approx(repeated.objective)
    assert_allclose(weighted.table(), repeated.table(), rtol=1e-4, atol=1e-6)
    assert_allclose(*(f.predict_proba(X, offset=offset) for f in (weighted, repeated)), atol=1e-7)


@given(generators())
def test_corrected_probabilities_sum_to_the_events(rng):
    X, y, counts, offset = counted(rng)
    fit = fit_firth(X, y, sample_weight=counts, offset=offset, correct_intercept=True)
    assert counts @ fit.predict_proba(X, offset=offset) == pytest.approx(counts @ y)


@every_fit
def test_an_offset_that_the_columns_can_express_only_shifts_the_coefficients(fit):
    X, y = datasets.load_challenger()
    columns = ["estimate", "lower", "upper"]
    shifted = fit(X, y, offset=2 * X[:, 0] + 900)
    moved = shifted.table()[columns].add([2, 900], axis=0)
    assert_allclose(moved, fit(X, y).table()[columns], atol=1e-5)
    with pytest.raises(ValueError, match="fitted with an offset"):
        shifted.predict_proba(X)


@pytest.mark.parametrize("far", [3, 1e4, 1e9])
def test_the_profile_has_risen_by_the_quantile_at_each_end_even_with_a_far_row(far):
    x, y = np.array([-2, -1, -0.5, 0, 0.5, 1, 2, far]), np.array([-1, 1, -1, 1, -1, -1, 1, 1])
    fit = fit_logistic(x, y)

    def profile_at(w):
        return optimize.minimize_scalar(lambda b: np.logaddexp(0, -y * (w * x + b)).sum()).fun

    row, floor = fit.table("x0", level=0.8).iloc[0], 8 * fit.objective
    rises = np.array([profile_at(w) for w in (row.lower, row.upper, 0)]) - floor
    assert_allclose(stats.chi2.sf(2 * rises, 1), [0.2, 0.2, row.p_value], rtol=1e-5)


@every_fit
def test_only_the_terms_asked_for_are_computed(fit, monkeypatch):
    X, y, _ = load("offset")
    model, asked = fit(X, y), []
    monkeypatch.setattr(profile.Profiles, "infer", lambda *call: asked.append(call) or (0, 0, 0))
    assert model.table(["intercept", "x"]).index.tolist() == ["x", "intercept"]
    assert len(asked) == 2
    with pytest.raises(ValueError, match=r"no term 'Intercept'\. Did you mean 'intercept'"):
        model.table("Intercept")


@every_fit
def test_a_table_outlives_the_callers_arrays_and_a_pickle(fit):
    (X, y), counts, offset = datasets.load_challenger(), np.full(23, 2.0), np.linspace(0, 1, 23)
    X = X.copy()
    model = fit(X, y, sample_weight=counts, offset=offset)
    before = model.table()
    X[:], counts[:], offset[:] = 0, 0, 0
    assert_allclose(pickle.loads(pickle.dumps(model)).table(), before)


def test_a_ridge_fit_keeps_no_rows_and_says_why_it_has_no_table():
    fit = fit_logistic(*datasets.blobs(2000, d=2), 0.1)
    assert len(pickle.dumps(fit)) < 1000
    with pytest.raises(ValueError, match="biases it on purpose"):
        fit.table()


def test_a_fit_from_the_first_release_asks_for_a_refit():
    fit = fit_logistic(*datasets.load_challenger())
    old = object.__new__(type(fit))
    old.__setstate__({name: value for name, value in vars(fit).items() if name != "_rows"})
    with pytest.raises(ValueError, match="Fit it again"):
        old.table()


@pytest.mark.parametrize("fit", [fit_firth, fit_logistic_limit])
def test_a_column_for_every_level_leaves_the_other_rows_and_names_the_cure(fit):
    table = pd.read_csv(FOLDER / "inference" / "trial.csv")
    y, expected = table.pop("y"), fit(*load("trial")[:2]).table()
    assert_allclose(fit(pd.get_dummies(table, drop_first=True), y).table(), expected, rtol=1e-6)
    with pytest.warns(UserWarning, match=r"'site_east'.*'intercept'.*drop_first=True"):
        found = fit(pd.get_dummies(table), y).table()
    assert_allclose(found[:2], expected[:2], rtol=1e-5)
    assert found[2:].isna().all(axis=None)


def test_only_a_long_table_shows_its_progress(capsys, monkeypatch):
    fit = fit_firth(*datasets.load_challenger())
    monkeypatch.setattr(tables, "_PATIENCE", np.inf)
    fit.table()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(tables, "_PATIENCE", -1)
    fit.table()
    assert capsys.readouterr().err == "\rProfiled 1 of 2 terms\rProfiled 2 of 2 terms\n"


def test_the_interval_of_a_skewed_column_ends_where_a_brute_force_profile_does():
    x = np.r_[400, 2000, 2100, np.round(np.geomspace(4800, 500_000, 17))]
    y = np.where(np.isin(np.arange(20), [0, 2]), -1, 1)
    fit = fit_logistic(x, y)
    for end in fit.table("x0")[["lower", "upper"]].to_numpy().ravel():
        intercepts = np.linspace(-80, 10, 90_001)[:, None]
        least = np.logaddexp(0, -y * (end * x + intercepts)).sum(axis=1).min()
        assert least - 20 * fit.objective == pytest.approx(1.920729, abs=1e-5)


@pytest.mark.thorough
@pytest.mark.parametrize("fit", [fit_firth, fit_logistic_limit])
@pytest.mark.parametrize("seed", range(12))
def test_every_table_on_a_few_skewed_and_heavily_weighted_rows_comes_out(fit, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(6, 14)
    X = np.c_[np.arange(n) % 2, rng.integers(1, 6, n), rng.lognormal(9, 1.5, n).round()]
    counts = np.ceil(rng.lognormal(5, 1.5, n)) if seed % 3 else None
    table = fit(X, rng.permutation(np.arange(n) % 3 > 0), sample_weight=counts).table()
    finite = table[np.isfinite(table.estimate)]
    assert np.isfinite(finite.to_numpy()[:, :5]).all()
    assert ((finite.lower < finite.estimate) & (finite.estimate < finite.upper)).all()
