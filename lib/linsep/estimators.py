"""The library's methods as scikit-learn classifiers, for `Pipeline` and `GridSearchCV`.

Each one calls the `fit_` function of the same method, raises the same errors, and keeps the
result as ``result_``, beside ``coef_``, ``intercept_`` and ``classes_``. Input follows
scikit-learn's rules, so X must be two-dimensional and a DataFrame's columns must keep their order.
X may be sparse, though Firth's method makes it dense.

Those with a penalty take a `class_weight`: a dict from labels to factors, which multiply the rows'
weights, or "balanced", which gives every class the same total. The loss is a weighted mean, so
only the ratios of the factors matter.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.firth import fit_firth
from linsep.inputs import Array, check_data, check_features, has_mask, is_frame
from linsep.inputs.containers import check_aligned
from linsep.inputs.weights import check_weights
from linsep.lasso import fit_lasso_logistic
from linsep.logistic import fit_logistic
from linsep.multiclass import fit_softmax
from linsep.perceptron import fit_perceptron
from linsep.svm import fit_svm


def _own_checks(X: object, y: object = None) -> bool:
    """Whether to check here first: scikit-learn drops masks, and names no faulty place."""
    return is_frame(X) or has_mask(X) or has_mask(y) or issparse(X)


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    _many = False  # whether the method takes more than two classes

    def _fit(self, solve: Callable[..., Any], X: object, y: object, **weights: object) -> Self:
        if _own_checks(X, y):
            check_data(X, y, many=True, sparse=True)
        check_aligned(X=X, y=y, **weights)
        matrix, labels = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(labels)
        if not self._many and (kind := type_of_target(labels, input_name="y")) != "binary":
            raise ValueError(f"Only binary classification is supported, but y is {kind}.")
        options = self.get_params()
        if (class_weight := options.pop("class_weight", None)) is not None:
            counts = check_weights(weights["sample_weight"], len(labels))
            weights["sample_weight"] = counts * _class_factors(class_weight, labels, counts)
        self.result_ = fit = solve(X if is_frame(X) else matrix, labels, **options, **weights)
        self.classes_ = np.array(fit.classes, dtype=labels.dtype)
        self.coef_, self.intercept_ = (
            np.diff(v, axis=0) if len(v) == 2 else v
            for v in (np.array(fit.w, ndmin=2), np.array(fit.b, ndmin=1))
        )
        return self

    def _checked(self, X: object) -> Any:
        check_is_fitted(self)
        if _own_checks(X):
            check_features(X, sparse=True)
        return validate_data(self, X, reset=False, accept_sparse="csr")

    def decision_function(self, X: object) -> Array:
        """The score of each row or, for more than two classes, a column of scores for each."""
        rows = self._checked(X)
        scores: Array = self.result_.decision_function(rows)
        return scores[:, 1] - scores[:, 0] if scores.shape[1:] == (2,) else scores

    def predict(self, X: object) -> NDArray[Any]:
        """The label of each row. A row that the data do not determine raises ValueError."""
        rows = self._checked(X)
        return np.asarray(self.result_.predict(rows), dtype=self.classes_.dtype)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An option that is newer than the file gets its default.
        super().__setstate__(type(self)().get_params() | state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class, tags.input_tags.sparse = self._many, True
        return tags


def _class_factors(class_weight: object, labels: NDArray[Any], counts: Array) -> Array:
    classes, codes = np.unique(labels, return_inverse=True)
    if class_weight == "balanced":
        totals = np.bincount(codes, counts)
        return np.asarray(totals[totals > 0].mean() / np.where(totals > 0, totals, 1.0)[codes])
    return np.asarray(compute_class_weight(class_weight, classes=classes, y=labels)[codes])


class _PenalizedClassifier(_Classifier):
    _solve: ClassVar[Callable[..., Any]]

    def __init__(
        self, lam: float = 0.01, *, intercept: bool = True, class_weight: object = None
    ) -> None:
        self.lam = lam
        self.intercept = intercept
        self.class_weight = class_weight

    def fit(self, X: object, y: object, sample_weight: object = None) -> Self:
        """Fit to the classes, counting each row `sample_weight` times."""
        return self._fit(type(self)._solve, X, y, sample_weight=sample_weight)


class _ProbabilityClassifier(_Classifier):
    def predict_proba(self, X: object) -> Array:
        """The probabilities, with a column for each of ``classes_``."""
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: object) -> Array:
        """Their logarithms, which stay exact where a probability would round to 0."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        with np.errstate(invalid="ignore"):  # an undetermined score is NaN, and stays so
            return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


class PerceptronClassifier(_Classifier):
    """`fit_perceptron`. Without `max_epochs` it separates the data or raises an error.

    >>> from linsep.estimators import PerceptronClassifier
    >>> PerceptronClassifier().fit([[9], [11]], ["no", "yes"]).score([[9], [11]], ["no", "yes"])
    1.0
    """

    def __init__(
        self, *, intercept: bool = True, normalize: bool = False, max_epochs: int | None = None
    ) -> None:
        self.intercept = intercept
        self.normalize = normalize
        self.max_epochs = max_epochs

    def fit(self, X: object, y: object) -> Self:
        """Fit to two classes."""
        return self._fit(fit_perceptron, X, y)


class SVMClassifier(_PenalizedClassifier):
    """`fit_svm`: mean hinge loss + lam * norm(w)^2. scikit-learn's C is 1 / (2 n lam).

    >>> from linsep.estimators import SVMClassifier
    >>> SVMClassifier(lam=0.01).fit([[9], [11]], ["no", "yes"]).coef_.round(4)
    array([[1.]])
    """

    _solve = fit_svm


class RidgeLogisticClassifier(_PenalizedClassifier, _ProbabilityClassifier):
    """`fit_logistic`: mean logistic loss + lam * norm(w)^2.

    >>> from linsep.estimators import RidgeLogisticClassifier
    >>> from sklearn.model_selection import GridSearchCV
    >>> from linsep.datasets import load_iris
    >>> grid = {"lam": [1.0, 0.01]}
    >>> search = GridSearchCV(RidgeLogisticClassifier(), grid, scoring="neg_log_loss")
    >>> search.fit(*load_iris()).best_params_
    {'lam': 0.01}
    """

    _solve = fit_logistic


class LassoLogisticClassifier(_PenalizedClassifier, _ProbabilityClassifier):
    """`fit_lasso_logistic`: mean logistic loss + lam * sum(abs(w)).

    >>> from linsep.estimators import LassoLogisticClassifier
    >>> LassoLogisticClassifier(lam=0.5).fit([[2, 1], [-2, -1]], ["yes", "no"]).coef_.round(4)
    array([[0.5493, 0.    ]])
    """

    _solve = fit_lasso_logistic


class FirthClassifier(_ProbabilityClassifier):
    """`fit_firth`, which has no strength to choose and is finite even on separated data.

    A row whose score the data do not determine has NaN for its probabilities, and `predict`
    refuses it. So two of scikit-learn's estimator checks fail, which ask for such rows' labels.

    >>> from linsep.estimators import FirthClassifier
    >>> FirthClassifier().fit([[0], [1]], ["no", "yes"]).predict_proba([[1]]).round(4)
    array([[0.25, 0.75]])
    """

    def __init__(self, *, intercept: bool = True) -> None:
        self.intercept = intercept

    def fit(self, X: object, y: object, sample_weight: object = None) -> Self:
        """Fit to two classes, counting each row `sample_weight` times."""
        return self._fit(fit_firth, X, y, sample_weight=sample_weight)


class SoftmaxClassifier(_PenalizedClassifier, _ProbabilityClassifier):
    """`multiclass.fit_softmax`, for two or more classes.

    As in scikit-learn, two classes have one row of ``coef_`` and one score: the second class's
    minus the first's.

    >>> from linsep.estimators import SoftmaxClassifier
    >>> SoftmaxClassifier().fit([[-1], [0], [1]], ["a", "b", "c"]).predict([[0.1], [2]]).tolist()
    ['b', 'c']
    """

    _solve, _many = fit_softmax, True
