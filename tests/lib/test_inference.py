"""What a likelihood fit says beyond its table, against statsmodels and direct minimization."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import optimize, stats
from scipy.special import expit, logit
from statsmodels.genmod.families import Binomial

from linsep import fit_firth, fit_logistic, fit_logistic_limit, from_formula, lift
from linsep.multiclass import fit_softmax

every_fit = pytest.mark.parametrize("fit", [fit_logistic, fit_firth, fit_logistic_limit])


def study(seed=0, n=150):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {"x": rng.normal(50, 9, n), "g": rng.choice(list("abc"), n), "h": rng.choice(list("uv"), n)}
    )
    score = (table.x - 50) / 10 + (table.g == "b") - 0.5 * (table.h == "v")
    return table.assign(y=(rng.logistic(size=n) < score) * 1)


def with_an_empty_cell(seed=0):
    return study(seed).query("g != 'c' or h != 'v'")


def least_loss(X, y, free, *, firth=False):
    """The least summed loss with only the `free` coefficients, under the whole model's penalty."""
    A = lift(X) / abs(lift(X)).max(axis=0)

    def loss(theta):
        p = expit(A[:, free] @ theta)
        penalty = np.linalg.slogdet(A.T * (p * (1 - p)) @ A)[1] / 2 if firth else 0
        return -stats.bernoulli.logpmf(y, p).sum() - penalty

    return optimize.minimize(loss, np.zeros(np.sum(free)), tol=1e-9).fun


@pytest.mark.parametrize("fit", [fit_logistic, fit_logistic_limit])
def test_the_covariance_and_likelihood_are_those_of_statsmodels(fit):
    table = study().assign(n=np.arange(150) % 3, known=np.linspace(-1, 1, 150))
    X, y = from_formula("y ~ x + g", table)
    found = fit(X, y, sample_weight=table.n, offset=table.known)
    long = table.loc[table.index.repeat(table.n)].reset_index()
    peer = smf.logit("y ~ x + g", long, offset=long.known).fit(disp=0)
    names = [*X.columns, "Intercept"]
    assert_allclose(found.covariance, peer.cov_params().loc[names, names], rtol=1e-6)
    assert found.log_likelihood == pytest.approx(peer.llf)


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"correct_intercept": True}])
def test_firths_covariance_is_the_inverse_information_and_his_likelihood_has_no_penalty(options):
    X, y = from_formula("y ~ x + g", study())
    fit = fit_firth(X, y, **options)
    assert fit.log_likelihood == pytest.approx(
        stats.bernoulli.logpmf(y, fit.predict_proba(X)).sum()
    )
    assert_allclose(np.sqrt(np.diag(fit.covariance)), fit.se)
    if not fit.corrected_intercept:
        A, p = lift(X)[:, : len(fit.se)], fit.predict_proba(X)
        assert_allclose(fit.covariance, np.linalg.inv(A.T * (p * (1 - p)) @ A), rtol=1e-6)


def test_under_separation_they_are_those_of_the_tied_rows():
    table = study().assign(y=lambda t: t.y.mask(t.g == "c", 1))
    limit = fit_logistic_limit(*from_formula("y ~ x + g", table))
    tied = fit_logistic(*from_formula("y ~ x + g", table[table.g != "c"]))
    assert limit.log_likelihood == pytest.approx(tied.log_likelihood)
    assert np.isnan(limit.covariance[2]).all()
    assert_allclose(limit.covariance[np.ix_([0, 1, 3], [0, 1, 3])], tied.covariance, rtol=1e-6)
    new = pd.DataFrame({"x": [45, 45], "g": ["b", "c"]})
    intervals = limit.predict_interval(new)
    assert_allclose(intervals[:1], tied.predict_interval(new[:1]), rtol=1e-5)
    assert 0.5 < intervals[1, 0] < intervals[1, 1] == 1


@every_fit
def test_a_probabilitys_interval_is_the_intercepts_when_its_row_is_the_origin(fit):
    table = study().assign(known=np.linspace(-1, 1, 150))
    X, y = from_formula("y ~ x + g", table)
    rows = [7, 3, 7]
    model = fit(X, y, offset=table.known)
    found = model.predict_interval(table.iloc[rows], level=0.9, offset=0.4)
    for row, ends in zip(rows, found, strict=True):
        moved = fit(X - X.iloc[row], y, offset=table.known).table("intercept", level=0.9)
        assert_allclose(logit(ends) - 0.4, moved[["lower", "upper"]].iloc[0], atol=1e-5)


def test_with_no_intercept_the_origin_has_the_probability_one_half():
    fit = fit_logistic([-2, -1, 1, 2, 3], [0, 1, 0, 1, 1], intercept=False)
    ends = expit(fit.table()[["lower", "upper"]].iloc[0])
    assert_allclose(fit.predict_interval([0, 1]), [[0.5, 0.5], ends])


def test_a_ridge_fit_and_a_corrected_intercept_have_no_intervals():
    X, y = from_formula("y ~ x", study())
    ridge = fit_logistic(X, y, 0.1)
    assert (ridge.covariance, ridge.log_likelihood) == (None, None)
    with pytest.raises(ValueError, match="biases it on purpose"):
        ridge.predict_interval(X)
    with pytest.raises(ValueError, match="correct_intercept=False"):
        fit_firth(X, y, correct_intercept=True).predict_interval(X)


@every_fit
@pytest.mark.parametrize("y", [[0, 1, 0, 1], [0, 1, 1, 1]])
def test_weights_that_are_not_counts_give_an_estimate_but_no_inference(fit, y):
    model = fit(
        [0, 0, 1, 2], [0, 1, 0, 1] if fit is fit_logistic else y, sample_weight=[1, 2.5, 1, 1]
    )
    assert 0 < model.predict_proba([0]) < 1
    for ask in (model.table, lambda: model.test("x0"), lambda: model.predict_interval([0])):
        with pytest.raises(ValueError, match=r"weight 2\.5.* must be whole"):
            ask()


@every_fit
def test_a_table_names_its_event_and_takes_an_interaction_in_either_order(fit):
    table = study().assign(y=lambda t: pd.Categorical.from_codes(t.y, ["control", "case"]))
    model = fit(*from_formula("y ~ g * h", table))
    found = model.table("h : g")
    assert found.columns.name == "event: case"
    assert found.index.tolist() == ["g[T.b]:h[T.v]", "g[T.c]:h[T.v]"]


@every_fit
@pytest.mark.parametrize("reference", "abc")
@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
def test_an_empty_cell_gets_no_number_and_the_others_do(fit, reference, unit):
    table = with_an_empty_cell()
    new = pd.DataFrame({"x": [40, 40, 4000], "g": list("ccb"), "h": list("vuv")})
    formula = f"y ~ I({unit} * x + 1e4 * {unit}) + C(g, Treatment('{reference}')) * h"
    model = fit(*from_formula(formula, table))
    cells = fit(*from_formula("y ~ x + cell", table.assign(cell=table.g + table.h)))
    expected = cells.decision_function(new[1:].assign(cell=["cu", "bv"]))
    assert_allclose(model.decision_function(new), [np.nan, *expected], rtol=1e-5)
    assert model.predict_interval(new[:1]).tolist() == [[0, 1]]
    with pytest.raises(ValueError, match=r"does not decide row 0.* lam > 0"):
        model.predict(new)
    assert len(fit_logistic(*from_formula(formula, table), 0.1).predict(new)) == 3


@pytest.mark.parametrize("reference", "abc")
def test_softmax_gives_an_empty_cell_no_number_either(reference):
    table = with_an_empty_cell()
    table["y"] = np.random.default_rng(0).integers(3, size=len(table))
    new = pd.DataFrame({"x": [40, 40, 50], "g": list("ccb"), "h": list("vuv")})
    X, y = from_formula(f"y ~ x + C(g, Treatment('{reference}')) * h", table)
    model = pickle.loads(pickle.dumps(fit_softmax(X, y)))
    cells = fit_softmax(*from_formula("y ~ x + cell", table.assign(cell=table.g + table.h)))
    expected = cells.predict_proba(new[1:].assign(cell=["cu", "bv"]))
    assert_allclose(model.predict_proba(new), [[np.nan] * 3, *expected], rtol=1e-5)
    assert model.predict(new[1:]).tolist() == expected.argmax(axis=1).tolist()
    with pytest.raises(ValueError, match=r"does not decide row 0.* fit_softmax with lam > 0"):
        model.predict(new)
    assert len(fit_softmax(X, y, 0.1).predict(new)) == 3


@pytest.mark.parametrize("fit", [fit_logistic, fit_firth, fit_logistic_limit, fit_softmax])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("intercept", [True, False])
def test_a_new_row_gets_a_score_just_if_its_columns_are_redundant_as_before(fit, dtype, intercept):
    rng = np.random.default_rng(0)
    parts, y = rng.normal(5, 1, size=(100, 2)) * [1, 30], rng.integers(0, 2, 80)
    X = np.c_[parts, parts.sum(axis=1), np.zeros(100)].astype(dtype)
    model = fit(X[:80], y, intercept=intercept)
    expected = fit(parts[:80], y, intercept=intercept).decision_function(parts[80:])
    assert_allclose(model.decision_function(X[80:]), expected, atol=1e-3)
    for change in ([0, 0, 1, 0], [0, 0, 0, 1e-12]):
        assert np.isnan(model.decision_function(X[80:] + change)).all()


@pytest.mark.parametrize("fit", [fit_logistic, fit_logistic_limit])
@pytest.mark.parametrize(
    ("table", "terms", "whole", "reduced", "df"),
    [
        (study(), "g", "x + g + h", "x + h", 2),
        (study(), ["x", "h"], "x + g + h", "g", 2),
        (study(), "h:g", "x + C(g, Treatment('b')) * h", "x + g + h", 2),
        (study(), "x", "bs(x, df=4) + h", "h", 4),
        (study(), ["x", "intercept"], "x", None, 2),
        (with_an_empty_cell(), "g:h", "x + g * h", "x + g + h", 1),
        (with_an_empty_cell(), "g:h", "x + C(g, Treatment('c')) * h", "x + g + h", 1),
        (with_an_empty_cell(), ["g", "g:h"], "x + g * h", "x + h", 3),
    ],
)
@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_a_joint_test_is_that_of_two_fits_by_statsmodels(fit, table, terms, whole, reduced, df):
    def likelihood(terms):
        if terms is None:
            return -len(table) * np.log(2)
        return smf.glm(f"y ~ {terms}", table, family=Binomial()).fit().llf

    found = fit(*from_formula(f"y ~ {whole}", table)).test(terms)
    statistic = 2 * (likelihood(whole) - likelihood(reduced))
    assert (found.statistic, found.df) == (pytest.approx(statistic, rel=1e-5), df)
    assert found.p_value == pytest.approx(stats.chi2.sf(statistic, df), rel=1e-4)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("separated", [False, True])
def test_firths_joint_test_keeps_the_whole_models_penalty(seed, separated):
    table = study(seed, 60).assign(y=lambda t: t.y.mask((t.g == "c") & separated, 1))
    X, y = from_formula("y ~ scale(x) + g + h", table)
    free = np.append(~X.columns.str.startswith("g"), True)
    rise = least_loss(X, y, free, firth=True) - least_loss(X, y, free | True, firth=True)
    assert fit_firth(X, y).test("g").statistic == pytest.approx(2 * rise, abs=1e-4)


@pytest.mark.parametrize("terms", ["g", "h", ["g", "x"]])
def test_under_separation_the_test_compares_two_limits(terms):
    table = study().assign(y=lambda t: t.y.mask(t.g == "c", 1))
    whole, reduced = (
        fit_logistic_limit(*from_formula("y ~ " + " + ".join(kept), table))
        for kept in ("xgh", [name for name in "xgh" if name not in terms])
    )
    gain = whole.log_likelihood - reduced.log_likelihood
    assert whole.test(terms).statistic == pytest.approx(2 * gain, rel=1e-5)


@every_fit
def test_the_test_of_one_column_is_the_tables_and_a_redundant_one_has_none(fit):
    model = fit(*from_formula("y ~ x + h + I(2 * (h == 'v'))", study()))
    assert model.test("x").p_value == pytest.approx(model.table("x").p_value.item(), rel=1e-5)
    with pytest.raises(ValueError, match="nothing to test"):
        model.test("h[T.v]")
