"""What must not change a prediction: the reference level, the columns' order, names and units,
and the container. And tables on awkward data must come out."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose

import linsep
from linsep import fit_firth, fit_logistic, fit_logistic_limit, from_formula, lab, multiclass

ROTATED = [partial(fit_logistic, lam=0.01), partial(linsep.fit_svm, lam=0.01)]
PENALIZED = [*ROTATED, partial(linsep.fit_lasso_logistic, lam=0.01)]
PENALIZED += [partial(multiclass.fit_softmax, lam=0.01)]
# Without a penalty on the weights, any change of coordinates gives the same scores.
UNPENALIZED = [fit_logistic_limit, fit_firth]
seeds = pytest.mark.parametrize("seed", range(4))


def drawn(seed, n=70):
    """Unbalanced levels, so that some cells are empty and some separate; and new rows."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "x": rng.normal(size=n + 40).round(3),
            "z": rng.lognormal(size=n + 40).round(3),
            "g": np.r_[list("abc"), rng.choice(list("abc"), n + 37, p=[0.6, 0.35, 0.05])],
            "h": rng.choice(["no", "yes"], n + 40, p=[0.7, 0.3]),
        }
    )
    table["y"] = rng.logistic(size=n + 40) < table.x + (table.g == "b")
    return table[:n], table[n:]


def scores(fit, formula, table, new):
    return fit(*from_formula(formula, table)).decision_function(new)


@seeds
@pytest.mark.parametrize("fit", UNPENALIZED)
def test_the_coding_of_a_category_and_the_units_do_not_matter_without_a_penalty(fit, seed):
    table, new = drawn(seed)
    expected = scores(fit, "y ~ x + z + g * h", table, new)
    for formula in (
        "y ~ x + z + C(g, Treatment('c')) * C(h, Treatment('yes'))",
        "y ~ h * C(g, Sum) + scale(z) + x",
        "y ~ I(1e6 * x - 3e7) + I(-z / 1e5) + g:h",
    ):
        assert_allclose(scores(fit, formula, table, new), expected, atol=1e-4)


@seeds
@pytest.mark.parametrize("fit", PENALIZED + UNPENALIZED)
def test_the_order_and_names_of_columns_and_the_container_do_not_matter(fit, seed):
    table, new = drawn(seed)
    expected = scores(fit, "y ~ .", table, new)
    for change in (
        lambda t: t.iloc[:, ::-1],
        lambda t: t.rename(columns={"x": "z", "z": "mass (kg)", "g": 2020, "h": "a:b"}),
        lambda t: t.convert_dtypes().set_axis([7] * len(t)),
        lambda t: t.astype(object),
        lambda t: pl.DataFrame(t.to_dict("list")),
        lambda t: pl.DataFrame(t.to_dict("list"), schema_overrides={"g": pl.Enum(list("abc"))}),
    ):
        assert_allclose(scores(fit, "y ~ .", change(table), change(new)), expected, atol=2e-3)


@seeds
@pytest.mark.parametrize("fit", [*ROTATED, fit_firth])
def test_the_lab_predicts_alike_whatever_the_levels_names_the_order_and_the_units(fit, seed):
    table, new = (t.assign(g=t.g.mask(t.x > 1.2), z=t.z.mask(t.x < -1.2)) for t in drawn(seed))

    def found(change):
        sheet = lab.tidy(change(table), "y", True, categories=["g", "h"])
        return lab.fit(sheet, fit).decision_function(change(new)[::-1])

    expected = found(lambda t: t)
    for change in (
        lambda t: t.assign(g=t.g.map({"a": "zoo", "b": "farm", "c": "ark"}), h=t.h == "no"),
        lambda t: t.assign(x=1e4 * t.x + 5, z=-t.z / 1e3).iloc[:, ::-1],
        lambda t: t.astype({"g": pd.CategoricalDtype(list("dcba"))}).convert_dtypes(),
        lambda t: pl.DataFrame(t.astype(object).where(t.notna(), None).to_dict("list")),
    ):
        assert_allclose(found(change), expected, atol=2e-3)


def awkward(seed):
    """A few rows of a yes or no, a rating and money, which half the time are heavily counted."""
    rng = np.random.default_rng(seed)
    n = rng.integers(6, 22)
    X = np.c_[np.arange(n) % 2, rng.integers(1, 6, n), rng.lognormal(9, 2, n).round()]
    X = X[:, rng.integers(3) :]
    y = np.r_[True, False, rng.logistic(size=n - 2) < 2 * np.log(X[2:, -1]) - 17]
    return X, y, rng.lognormal(5, 2, n).round() + 1 if seed % 2 else None


@pytest.mark.thorough
@pytest.mark.parametrize("fit", UNPENALIZED)
@pytest.mark.parametrize("seed", range(24))
def test_a_table_comes_out_on_small_skewed_or_heavily_counted_data(fit, seed):
    X, y, counts = awkward(seed)
    table = fit(X, y, sample_weight=counts).table()
    known = table.dropna(subset="estimate")
    assert ((known.lower <= known.estimate) & (known.estimate <= known.upper)).all()
    assert table.p_value.between(0, 1).all()
    assert (table.p_value < 0.05)[(table.lower > 0) | (table.upper < 0)].all()
    assert fit is not fit_firth or np.isfinite(table[["lower", "upper"]]).all(axis=None)
