"""Softmax regression, also called multinomial logistic regression."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from linsep.inputs import Array, check_data, check_flag, check_lam, check_square
from linsep.multiclass.scores import MulticlassFit
from linsep.multiclass.separation import require_overlap
from linsep.solvers.multiclass import solve_softmax
from linsep.solvers.numerics import RowSpan, score_forms
from linsep.tables import require_decided, span_of


@dataclass(frozen=True, kw_only=True)
class SoftmaxFit(MulticlassFit):
    """What `fit_softmax` returns. The rows of `w` sum to 0, and so does `b`.

    Only differences mean anything: ``w[k] - w[0]`` holds the log odds ratios of class k against
    the first, which is how statsmodels and R report them.

    With no penalty and redundant columns, the data may not determine the scores of a new row. It
    gets NaN, and `predict` refuses it.

    Attributes:
        objective: The mean cross-entropy, plus the penalty.
        lam: The strength of the penalty.
        gap: The duality gap, as a share of the objective. No scores do better by more.
    """

    title: ClassVar[str] = "Softmax regression"

    objective: float
    lam: float
    gap: float
    _span: RowSpan | None = None

    def decision_function(self, X: object) -> Array:
        """The scores, a column for each class, or NaN where the data do not determine them."""
        if self._span is None:
            return super().decision_function(X)
        rows, _ = self.read(X, self.w.shape[1], sparse=False)
        known = self._span.holds(score_forms(rows, self.intercept))
        return np.where(known[:, None], rows @ self.w.T + self.b, np.nan)

    def predict(self, X: object) -> NDArray[Any]:
        """The most probable label of each row. A row whose scores are NaN raises ValueError."""
        return self._winners(require_decided(self.decision_function(X), X, "fit_softmax"))

    def predict_proba(self, X: object) -> Array:
        """The probabilities, with a column for each of `classes`."""
        return np.asarray(softmax(self.decision_function(X), axis=1))

    def summary(self) -> dict[str, object]:
        return ({"lam": self.lam} if self.lam else {}) | {"objective": self.objective}


def fit_softmax(
    X: object, y: object, lam: float = 0.0, *, intercept: bool = True, sample_weight: object = None
) -> SoftmaxFit:
    """Minimize the mean cross-entropy + lam * sum_k norm(w[k])^2. Intercepts are not penalized.

    Every class's weights are penalized, so two classes give `linsep.fit_logistic` at half the
    `lam`. Of the weights that give the same probabilities, the shortest are returned. The
    objective is within a relative 1e-6 of the minimum, by a duality gap. With `lam > 0`, X may be
    sparse, and of any size.

    See chapter 18; the short version is `linsep.textbook.classes.softmax_descent`.

    Args:
        sample_weight: How many times each row counts. A class with no weight is left out.

    Raises:
        SeparationError: If `lam=0` and no estimate exists. It says which classes separate.
        ConvergenceError: If the answer could not be certified.

    >>> from linsep.multiclass import fit_softmax
    >>> counts = [6, 3, 1, 1, 1, 2]
    >>> fit = fit_softmax([0, 0, 0, 1, 1, 1], ["a", "b", "c"] * 2, sample_weight=counts)
    >>> fit.predict_proba([0, 1]).round(6)
    array([[0.6 , 0.3 , 0.1 ],
           [0.25, 0.25, 0.5 ]])
    """
    lam, intercept = check_lam(lam, allow_zero=True), check_flag(intercept, "intercept")
    data = check_data(X, y, sample_weight, many=True, sparse=lam > 0)
    if lam == 0:
        order = (data.count - 1) * min(data.X.shape)
        check_square(order, f"softmax regression on {data.count} classes with lam=0")
    best, design = solve_softmax(data, lam, intercept, lambda: require_overlap(data, intercept))
    return SoftmaxFit(
        w=best.w,
        b=best.b,
        **data.schema,
        intercept=intercept,
        objective=best.value / data.total,
        lam=lam,
        gap=best.gap,
        _span=span_of(data, design) if design else None,
    )
