"""Logistic regression, plain and with a ridge penalty."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from linsep import losses
from linsep.arrays import Array, Mask
from linsep.inputs import Data, check_data, check_flag, check_lam, check_square, coefficient_names
from linsep.results import LinearFit
from linsep.separation import require_overlap
from linsep.solvers.logistic import Design, Likelihood, Problem, Profiles, minimize, solve_ridge
from linsep.solvers.numerics import RowSpan, score_forms
from linsep.tables import (
    Ends,
    FittedRows,
    Infer,
    LikelihoodRatioTest,
    choose_terms,
    make_table,
    make_test,
    require_counts,
    require_decided,
    rise_at,
    span_of,
    with_progress,
)

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ProbabilityFit(LinearFit):
    """A classifier whose score is the log odds of the positive class.

    Attributes:
        objective: The value of what the fit minimized.
    """

    objective: float

    def predict_proba(self, X: object, *, offset: object = None) -> Array:
        """The probability of the positive class for each row, 1 / (1 + exp(-score))."""
        probabilities: Array = expit(self.decision_function(X, offset=offset))
        return probabilities

    def summary(self) -> dict[str, object]:
        return {"objective": self.objective}


@dataclass(frozen=True, kw_only=True)
class LikelihoodFit(ProbabilityFit):
    """A fit that can make a table. For that it keeps a copy of its rows, and so does its pickle.

    Where columns are redundant, the data may not determine the score of a new row, such as one
    from an empty cell of an interaction. It gets NaN, and `predict` refuses it.

    Attributes:
        se: The standard errors of the weights and then, if there is one, of the intercept, from
            the inverse Fisher information at the estimate. NaN marks a coefficient that
            redundant columns leave undetermined. None for a ridge fit, which keeps no rows.
    """

    se: Array | None
    _rows: FittedRows | None = None
    _span: RowSpan | None = None

    def decision_function(self, X: object, *, offset: object = None) -> Array:
        """The score of each row, or NaN where the training set does not determine it."""
        if self._span is None:
            return super().decision_function(X, offset=offset)
        rows, offsets = self.read(X, len(self.w), offset, sparse=False)
        scores = rows @ self.w + self.b + offsets
        return np.where(self._span.holds(self._lifted(rows)), scores, np.nan)

    def predict(self, X: object, *, offset: object = None) -> NDArray[Any]:
        """The label of each row. A row whose score is NaN raises ValueError."""
        scores = self.decision_function(X, offset=offset)
        return self.labels(require_decided(scores, X, "fit_logistic"))

    @property
    def covariance(self) -> Array | None:
        """The inverse Fisher information, in the order of `se`, and NaN or None where that is."""
        if self.se is None:
            return None
        root = self._root()[: len(self.se)]
        return np.where(np.isnan(np.outer(self.se, self.se)), np.nan, root @ root.T)

    @property
    def log_likelihood(self) -> float | None:
        """Minus the summed loss at the estimate, without Firth's penalty. None for a ridge fit."""
        return None if self.se is None else -self._summed_loss()

    def table(self, terms: object = None, *, level: float = 0.95) -> Any:
        """A DataFrame with a row for each coefficient, the intercept last. This needs pandas.

        Its corner names the event, the class whose odds it describes.
        The profile of a coefficient is the least summed loss at each of its values, the other
        coefficients being refitted. `lower` and `upper` bound the values at which twice its rise
        is within the `level` quantile of chi-squared on one degree of freedom; should these form
        several pieces, the interval spans those that the search finds. `p_value` refers twice
        the rise at 0 to the same distribution. Firth's profile includes the penalty of the whole
        model, so his test is not that of refitting without the column. `odds_ratio`,
        `odds_lower` and `odds_upper` are exponentials; for the intercept they are odds.

        Weights count as repeated rows, so they must be whole numbers.

        Args:
            terms: The names of the rows wanted, and only these are computed. The name of a
                factor in a formula stands for all its levels, and ``"a:b"`` for an interaction's.

        >>> from linsep import fit_logistic
        >>> fit = fit_logistic([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=[30, 10, 10, 30])
        >>> fit.table("x0")[["odds_ratio", "odds_lower", "odds_upper"]].round(2)
        event: 1  odds_ratio  odds_lower  odds_upper
        x0               9.0        3.39        26.0
        """
        infer, se = self._inference(), np.asarray(self.se)
        return make_table(self, se, self._determined(), infer, terms, level)

    def test(self, terms: object) -> LikelihoodRatioTest:
        """Test whether all the coefficients of a term, or of a list of terms, are 0.

        This asks whether a category matters as a whole, which no row of `table` can say. Firth's
        test keeps the penalty of the whole model. In a model with ``a * b``, the term ``a`` is its
        effect where ``b`` is 0 or at its reference level: test ``["a", "a:b"]`` for any effect.

        >>> import pandas as pd
        >>> from linsep import fit_logistic, from_formula
        >>> counts = pd.DataFrame({"site": list("aabbcc"), "ill": [0, 1] * 3})
        >>> X, y = from_formula("ill ~ site", counts)
        >>> fit_logistic(X, y, sample_weight=[30, 10, 25, 15, 18, 22]).test("site")
        Likelihood-ratio test
          coefficients        site[T.b], site[T.c]
          statistic           7.714
          degrees of freedom  2
          p-value             0.02113
        """
        require_counts(self._weights())
        names = coefficient_names(self.columns, len(self.w))[: len(np.asarray(self.se))]
        chosen = choose_terms(self, terms, names)
        if not chosen:
            raise ValueError("terms is empty. Name at least one term to test.")
        self._require_profiled(chosen)
        forms = np.eye(len(self.w) + 1)[chosen]
        if not self._determined()[chosen].all():
            forms = _stored(self._span).within(forms)
        return make_test([names[j] for j in chosen], forms, self._rise_at_zero)

    def predict_interval(self, X: object, *, level: float = 0.95, offset: object = None) -> Array:
        """A confidence interval (lower, upper) for the probability of each row.

        It is the profile interval of the row's score, as in `table`, and costs about as much for
        each different row as the table does for a coefficient. A row that the training set does
        not determine gets (0, 1).

        >>> from linsep import fit_logistic
        >>> fit = fit_logistic([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=[30, 10, 10, 30])
        >>> fit.predict_interval([0, 1]).round(3)
        array([[0.134, 0.397],
               [0.603, 0.866]])
        """
        require_counts(self._weights())
        self._require_profiled([len(self.w)])
        rise, ends = rise_at(level), self._score_ends()
        rows, offsets = self.read(X, len(self.w), offset, sparse=False)
        rows, copies = np.unique(rows, axis=0, return_inverse=True)
        forms, scores = self._lifted(rows), self.decision_function(rows, offset=0)
        intervals = np.where(np.isnan(scores)[:, None], [-np.inf, np.inf], 0.0)
        wanted = np.flatnonzero(~np.isnan(scores) & forms.any(axis=1))
        for i in with_progress(wanted.tolist(), "rows"):
            intervals[i] = ends(forms[i], scores[i], rise)
        return np.asarray(expit(intervals[copies.ravel()] + offsets[:, None]))

    def summary(self) -> dict[str, object]:
        return ({} if self.se is None else {"standard errors": self.se}) | super().summary()

    # A form is a vector c that stands for the combination c @ (w, b) of the coefficients.

    def _lifted(self, rows: Array) -> Array:
        """The forms of the rows' scores."""
        return score_forms(rows, intercept=len(np.asarray(self.se)) > len(self.w))

    def _kept(self) -> FittedRows:
        if self.se is None:
            raise ValueError(
                "A ridge fit has no table, tests or intervals: the penalty biases it on purpose, "
                "so they would mislead. Fit with lam=0 or, if the classes are separated, use "
                "fit_firth or fit_logistic_limit."
            )
        return _stored(self._rows)

    def _weights(self) -> Array:
        return self._kept().weights

    def _require_profiled(self, coefficients: list[int]) -> None:
        """Raise if one of these coefficients is not the one that the profiles describe."""

    def _determined(self) -> Mask:
        design = self._kept().design
        return design.identified[: len(self.w) + design.scaling.intercept]

    def _profiles(self) -> tuple[Profiles, Array]:
        """The profiles, and the matrix that takes their coordinates to (w, b)."""
        kept = self._kept()
        objective = Likelihood(*kept.signed())
        return Profiles(objective, [objective.at(kept.minima[0])]), kept.design.coefficient_map()

    def _inference(self) -> Infer:
        require_counts(self._weights())
        profiles, held = self._profiles()
        return lambda j, rise: profiles.infer(held[j], rise)

    def _score_ends(self) -> Ends:
        profiles, held = self._profiles()
        return lambda form, _, rise: (
            -profiles.end(-form @ held, rise),
            profiles.end(form @ held, rise),
        )

    def _rise_at_zero(self, forms: Array) -> float:
        profiles, held = self._profiles()
        return profiles.rise_at_zero(forms @ held)

    def _root(self) -> Array:
        """A matrix R for which R @ R.T is the covariance of (w, b)."""
        profiles, held = self._profiles()
        return np.asarray(held @ profiles.minima[0].root)

    def _summed_loss(self) -> float:
        kept = self._kept()
        refitted = self.b - kept.design.restore(kept.minima[0])[1]  # 0 unless b was corrected
        scores = kept.design.matrix @ kept.minima[0] + kept.offset + refitted
        return float(kept.weights @ losses.logistic(kept.y * scores))


def _stored(part: T | None) -> T:
    if part is None:
        raise ValueError("This fit was stored without all that this needs. Fit it again.")
    return part


@dataclass(frozen=True, kw_only=True)
class LogisticFit(LikelihoodFit):
    """What `fit_logistic` returns.

    Attributes:
        lam: The strength of the penalty.
        gap: The duality gap, as a share of the objective. No line does better by more.
    """

    title: ClassVar[str] = "Logistic regression"

    lam: float
    gap: float

    def summary(self) -> dict[str, object]:
        return ({"lam": self.lam} if self.lam else {}) | super().summary()


def fit_logistic(
    X: object,
    y: object,
    lam: float = 0.0,
    *,
    intercept: bool = True,
    sample_weight: object = None,
    offset: object = None,
) -> LogisticFit:
    """Minimize mean log(1 + exp(-m_i)) + lam * norm(w)^2. The intercept is not penalized.

    With `lam=0` this is the maximum likelihood estimate. If redundant columns allow many w with
    the same scores, the shortest is returned. The objective is within a relative 1e-6 of the
    minimum, by a duality gap; on small data it is as a rule right to rounding. A weight that
    changes the objective by less than that, as under a vanishing penalty, is only roughly
    determined. With `lam > 0`, X may be sparse, and of any size.

    See chapter 7; the short version is `linsep.textbook.fitting.newton`.

    Args:
        sample_weight: How many times each row counts. See :ref:`sec-reference-input`.
        offset: A known part of each row's score. New rows then need one too.

    Raises:
        SeparationError: If `lam=0` and the classes are separated, so that no estimate exists.
        ConvergenceError: If the answer could not be certified.

    >>> from linsep import fit_logistic
    >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> fit.predict_proba([0, 1]).round(6)
    array([0.25, 0.75])
    >>> fit.se.round(3)
    array([1.633, 1.155])
    >>> fit_logistic([-2, -1, 1, 2], [0, 0, 1, 1], lam=0.1).w.round(3)
    array([1.11])
    """
    lam, intercept = check_lam(lam, allow_zero=True), check_flag(intercept, "intercept")
    data = check_data(X, y, sample_weight, offset, sparse=lam > 0)
    if lam == 0:
        require_overlap(data, intercept)
        return logistic_of(data, intercept)
    best = solve_ridge(data, lam, intercept)
    return LogisticFit(
        w=best.w[0],
        b=float(best.b[0]),
        **data.schema,
        intercept=intercept,
        objective=best.value / data.total,
        lam=lam,
        gap=best.gap,
        se=None,
    )


def logistic_of(data: Data, intercept: bool) -> LogisticFit:
    """`fit_logistic` with no penalty, for checked data that overlap."""
    design = design_of(data, intercept)
    best = minimize(Problem.of(design, data))
    w, b = design.restore(best.theta)
    return LogisticFit(
        w=w,
        b=b,
        **data.schema,
        intercept=intercept,
        objective=best.value / data.total,
        lam=0.0,
        gap=best.gap,
        se=design.standard_errors(best.root)[: len(w) + intercept],
        _rows=FittedRows.of(design, data, [best.theta]),
        _span=span_of(data, design),
    )


def design_of(data: Data, intercept: bool, *, own_columns: bool = False) -> Design:
    """The coordinates in which likelihoods are maximized, if Newton's method has room there."""
    check_square(min(data.X.shape), "logistic regression")
    return Design.of(data, intercept, own_columns=own_columns)
