import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.estimator_checks import parametrize_with_checks

import linsep
from linsep import datasets
from linsep.estimators import (
    FirthClassifier,
    LassoLogisticClassifier,
    PerceptronClassifier,
    RidgeLogisticClassifier,
    SoftmaxClassifier,
    SVMClassifier,
)

# scikit-learn's checks use overlapping data, which the perceptron refuses without max_epochs.
ESTIMATORS = [
    PerceptronClassifier(max_epochs=20),
    SVMClassifier(),
    RidgeLogisticClassifier(),
    LassoLogisticClassifier(),
    FirthClassifier(),
    SoftmaxClassifier(),
]


def expected_failures(estimator):
    reason = "It fits 30 columns to 15 rows, and asks for labels that those do not determine."
    checks = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
    return dict.fromkeys(checks, reason) if isinstance(estimator, FirthClassifier) else {}


@parametrize_with_checks(ESTIMATORS, expected_failed_checks=expected_failures, xfail_strict=True)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "method", "options"),
    [
        (PerceptronClassifier, "fit_perceptron", {"max_epochs": 3, "normalize": True}),
        (PerceptronClassifier, "fit_perceptron", {"max_epochs": 3, "intercept": False}),
        (SVMClassifier, "fit_svm", {"lam": 0.3, "intercept": False}),
        (RidgeLogisticClassifier, "fit_logistic", {"lam": 0.3, "intercept": False}),
        (LassoLogisticClassifier, "fit_lasso_logistic", {"lam": 0.1, "intercept": False}),
        (FirthClassifier, "fit_firth", {}),
    ],
)
def test_an_estimator_is_its_function(estimator, method, options):
    X, y = datasets.blobs(40)
    model, fit = estimator(**options).fit(X, y), getattr(linsep, method)(X, y, **options)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([fit.w.tolist()], [fit.b])


@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        (SVMClassifier(), SVC(kernel="linear", tol=1e-9)),
        (RidgeLogisticClassifier(), LogisticRegression(tol=1e-10)),
    ],
)
def test_a_grid_search_over_a_pipeline_agrees_with_scikit_learns_own(ours, peer):
    X, y = datasets.blobs(100, d=3)
    X, lam = X * [1, 100, 1e-3], np.array([1, 0.1, 0.001])

    def scores(model, name, grid):
        pipeline = make_pipeline(StandardScaler(), model)
        grid = {f"{pipeline.steps[-1][0]}__{name}": grid}
        search = GridSearchCV(pipeline, grid, scoring="roc_auc", error_score="raise")
        return search.fit(X, y).cv_results_["mean_test_score"]

    assert scores(ours, "lam", lam) == pytest.approx(scores(peer, "C", 1 / (2 * 80 * lam)))


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_a_frame_is_never_misread(estimator):
    X, y = datasets.blobs(20)
    table = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(TypeError, match="'b' of X holds text"):
        estimator.fit(table.assign(b="red"), y)
    with pytest.raises(ValueError, match="different pandas indexes"):
        estimator.fit(table, pd.Series(y)[::-1])
    with pytest.raises(ValueError, match="missing value"):
        estimator.fit(np.ma.masked_greater(X, 1), y)
    assert estimator.fit(table, y).result_.columns == ("a", "b")
    with pytest.raises(ValueError, match="same order"):
        estimator.predict(table[["b", "a"]])


def test_the_default_perceptron_never_leaves_errors_quietly():
    with pytest.raises(linsep.NotSeparableError):
        PerceptronClassifier().fit(*datasets.xor())


@pytest.mark.slow
def test_a_separation_error_reaches_the_caller_from_another_process():
    search = GridSearchCV(RidgeLogisticClassifier(), {"lam": [0]}, n_jobs=2, error_score="raise")
    with pytest.raises(linsep.SeparationError) as caught:
        search.fit(*datasets.load_iris())
    assert caught.value.verdict.kind == "complete"


def test_a_mask_is_not_lost_on_the_way_through_scikit_learn():
    X, y = np.ma.masked_equal([[1.0], [2], [-999], [4]], -999), np.ma.array([0, 1, 0, 1])
    with pytest.raises(ValueError, match=r"missing value .* row 2"):
        SVMClassifier().fit(list(X), y)
    with pytest.raises(ValueError, match="missing label in row 1"):
        SVMClassifier().fit(X.data, np.ma.masked_equal(y, 1))


@pytest.mark.parametrize("class_weight", ["balanced", {0: 3, 2: 0.5}])
def test_class_weights_and_log_probabilities_agree_with_scikit_learns(class_weight):
    rng = np.random.default_rng(0)
    X, y, counts = rng.normal(size=(60, 2)), np.arange(60) % 5 % 3, rng.integers(1, 4, 60)
    ours = SoftmaxClassifier(0.01, class_weight=class_weight).fit(X, y, counts)
    total = (counts * compute_sample_weight(class_weight, y)).sum()
    total = counts.sum() if class_weight == "balanced" else total
    peer = LogisticRegression(C=1 / (2 * total * 0.01), class_weight=class_weight, tol=1e-10)
    expected = peer.fit(X, y, counts).predict_log_proba(X)
    assert ours.predict_log_proba(X) == pytest.approx(expected, abs=1e-6)


def test_a_log_probability_stays_finite_where_the_probability_is_zero():
    model = RidgeLogisticClassifier().fit([[-1], [1]], [0, 1])
    assert model.predict_log_proba([[1e4]])[0] == pytest.approx([-1e4 * model.coef_.item(), 0])


def test_a_row_that_the_training_set_does_not_determine_gets_no_label():
    model = FirthClassifier().fit([[0, 0], [1, 1], [2, 2], [3, 3]], [0, 0, 1, 1])
    assert np.isnan(model.predict_proba([[0, 0], [0, 1]])[:, 1]).tolist() == [False, True]
    assert model.predict([[3, 3], [0, 0]]).tolist() == [1, 0]
    with pytest.raises(ValueError, match="does not decide row 1"):
        model.predict([[3, 3], [0, 1]])


@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_firths_weights_repeat_rows(form):
    rng = np.random.default_rng(0)
    X, y, counts = rng.normal(size=(30, 3)), rng.integers(2, size=30), rng.integers(5, size=30)
    weighted = FirthClassifier().fit(form(X), y, sample_weight=counts)
    repeated = FirthClassifier().fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert weighted.predict_proba(form(X)) == pytest.approx(repeated.predict_proba(X))
    assert weighted.predict(form(X)).tolist() == repeated.predict(X).tolist()
