"""The table of a likelihood fit: estimates, profile intervals and likelihood-ratio tests."""

import logging
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import chdtrc, chdtri

from linsep.arrays import Array, Mask, sign_rows
from linsep.inputs import Data, check_number, coefficient_names
from linsep.inputs.cells import SMALLEST
from linsep.inputs.containers import listing, name_rows
from linsep.results import LinearFit, Result, show
from linsep.solvers.logistic import Design
from linsep.solvers.numerics import RowSpan
from linsep.solvers.separation import tie_scaling

# Given a coefficient and a rise: the ends of its interval, and how far its profile rises at 0.
Infer = Callable[[int, float], tuple[float, float, float]]
# Given a row's lifted features, its score and a rise: the ends of the score's interval.
Ends = Callable[[Array, float, float], tuple[float, float]]

_PATIENCE = 5.0  # seconds of work before a table shows its progress
_CURE = "Drop one. If every level of a category has a column, use get_dummies with drop_first=True."
_FORMULA_CURE = (
    "Drop a term that repeats others, or merge levels so that no combination of them is empty. "
    "A spline cr() or cc() repeats the intercept, unless it is given constraints='center'."
)

logger = logging.getLogger("linsep")


@dataclass(frozen=True)
class FittedRows:
    """What a fit keeps in order to refit with a coefficient held: its own copy of the data."""

    design: Design
    y: Array
    weights: Array
    offset: Array
    minima: list[Array]  # in the design's coordinates, the lowest first

    @classmethod
    def of(cls, design: Design, data: Data, minima: list[Array]) -> Self:
        """Copy whatever may be the caller's memory."""
        return cls(design, data.y, data.weights.copy(), data.offset.copy(), minima)

    def signed(self) -> tuple[Array, Array, Array]:
        """The signed rows, their weights and their signed offsets."""
        Z = np.asfortranarray(sign_rows(self.design.matrix, self.y, False))
        return Z, self.weights, self.y * self.offset


@dataclass(frozen=True, kw_only=True)
class LikelihoodRatioTest(Result):
    """What `test` returns: the evidence against some coefficients all being 0.

    Attributes:
        coefficients: Their names.
        statistic: Twice the rise in the summed loss when they are held at 0.
        df: The degrees of freedom: how many of them there are, less any that are redundant.
        p_value: The chance that chi-squared on `df` degrees of freedom exceeds the statistic.
    """

    title: ClassVar[str] = "Likelihood-ratio test"

    coefficients: tuple[str, ...]
    statistic: float
    df: int
    p_value: float

    def summary(self) -> dict[str, object]:
        facts = {"coefficients": self.coefficients, "statistic": self.statistic}
        return facts | {"degrees of freedom": self.df, "p-value": self.p_value}


def span_of(data: Data, design: Design) -> RowSpan | None:
    """Which new rows the data determine a score for. None if they do for all."""
    if design.basis is None:
        return None
    intercept = design.scaling.intercept
    units = tie_scaling(data, intercept)
    scale = np.where(units.largest > 0, units.scale, SMALLEST)  # beside zeros, any value is new
    return RowSpan.of(data.X, units.center, scale, intercept, design.matrix.shape[1])


def require_decided(scores: Array, X: object, function: str) -> Array:
    """Return the scores of X's rows, or refuse if the data left one undetermined."""
    if len(undecided := np.unique(np.isnan(scores).nonzero()[0])):
        raise ValueError(
            f"The likelihood does not decide {name_rows(undecided, X)}: coefficients that fit "
            "the training set equally well disagree there. predict_proba marks such rows with "
            f"NaN. To label every row, use {function} with lam > 0."
        )
    return scores


def require_counts(weights: Array) -> None:
    """Refuse weights that cannot be numbers of examples."""
    for weight in weights[abs(weights - weights.round()) > 1e-9 * weights][:1]:
        raise ValueError(
            f"A row has the weight {weight:g}. Tests and confidence intervals take a weight for a "
            "number of examples, so it must be whole. Survey weights and class weights give no "
            "such number: they need other standard errors, which this library does not compute."
        )


def rise_at(level: object) -> float:
    """Half the `level` quantile of chi-squared on one degree of freedom: 1.92 at 0.95."""
    if (chance := check_number(level, "level")) >= 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level}.")
    return float(chdtri(1, 1 - chance) / 2)


def make_table(
    fit: LinearFit, se: Array, determined: Mask, infer: Infer, terms: object, level: object
) -> Any:
    """The DataFrame that `table` returns."""
    import pandas as pd

    rise, names = rise_at(level), coefficient_names(fit.columns, len(fit.w))[: len(se)]
    chosen = choose_terms(fit, terms, names)
    if lost := [names[j] for j in chosen if not determined[j]]:
        warnings.warn(
            f"The data do not determine {listing(lost)}, so those rows are NaN. Some column is "
            f"constant or a combination of others. {_FORMULA_CURE if fit.formula else _CURE}",
            stacklevel=3,
        )
    rows = np.full((len(se), 3), np.nan)
    for j in with_progress([j for j in chosen if determined[j]]):
        rows[j] = infer(j, rise)
    estimate = np.where(determined, np.append(fit.w, fit.b)[: len(se)], np.nan)
    lower, upper, at_zero = rows.T
    with np.errstate(over="ignore"):
        columns = {
            "estimate": estimate,
            "se": se,
            "lower": lower,
            "upper": upper,
            "p_value": chdtrc(1, 2 * np.maximum(at_zero, 0)),
            "odds_ratio": np.exp(estimate),
            "odds_lower": np.exp(lower),
            "odds_upper": np.exp(upper),
        }
    table = pd.DataFrame(columns, index=names).iloc[chosen]
    return table.rename_axis(columns=f"event: {show(fit.classes[1])}")


def make_test(
    names: list[str], forms: Array, rise: Callable[[Array], float]
) -> LikelihoodRatioTest:
    """The test of some coefficients, given the combinations of them that the data determine."""
    if not len(forms):
        raise ValueError(
            f"There is nothing to test: the other columns can do all that {listing(names)} can."
        )
    statistic = 2 * max(rise(forms), 0.0)
    p_value = float(chdtrc(len(forms), statistic))
    return LikelihoodRatioTest(
        coefficients=tuple(names), statistic=statistic, df=len(forms), p_value=p_value
    )


def with_progress(terms: list[int], what: str = "terms") -> Iterator[int]:
    """Yield the terms, and count them on standard error once they have taken a while."""
    start, shown = time.process_time(), False
    for done, term in enumerate(terms, 1):
        yield term
        logger.info("Profiled %d of %d %s", done, len(terms), what)
        last = done == len(terms)
        if shown := shown or (not last and time.process_time() - start > _PATIENCE):
            sys.stderr.write(f"\rProfiled {done} of {len(terms)} {what}" + "\n" * last)
            sys.stderr.flush()


def choose_terms(fit: LinearFit, terms: Any, names: list[str]) -> list[int]:
    """The positions of the coefficients asked for, in the model's order."""
    if terms is None:
        return list(range(len(names)))
    known = (fit.formula.terms if fit.formula else {}) | {name: [name] for name in names}
    in_any_order = {_factors(term): columns for term, columns in known.items()}
    wanted: set[str] = set()
    for term in [terms] if isinstance(terms, str) or not isinstance(terms, Iterable) else terms:
        if (columns := known.get(str(term), in_any_order.get(_factors(str(term))))) is None:
            close = get_close_matches(str(term), known, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else f"It has {listing(list(known))}."
            raise ValueError(f"The model has no term {term!r}. {hint}")
        wanted.update(columns)
    return [j for j, name in enumerate(names) if name in wanted]


def _factors(term: str) -> frozenset[str]:
    return frozenset(factor.strip(" `") for factor in term.split(":"))
