"""Softmax regression: by truncated Newton steps if large and penalized, and else by exact ones."""

from collections.abc import Callable

import numpy as np

from linsep.arrays import Array
from linsep.inputs import Data
from linsep.solvers.large import RidgeSolution, iterate_or_factor, minimize_ridge
from linsep.solvers.logistic import Design, first_point, minimize
from linsep.solvers.multiclass.cross_entropy import CrossEntropy
from linsep.solvers.multiclass.loss import SoftmaxLoss
from linsep.solvers.multiclass.overlap import proves_overlap
from linsep.solvers.numerics import TIE_GAP
from linsep.solvers.separation import tie_scaling


def solve_softmax(
    data: Data, lam: float, intercept: bool, require_overlap: Callable[[], None]
) -> tuple[RidgeSolution, Design | None]:
    """Minimize the summed loss + data.total * lam * norm(w)^2. The classes' weights sum to 0.

    With lam = 0, `require_overlap` is called unless a first rough fit proves overlap by itself.
    Only with lam = 0 is the design returned, to say which columns are redundant.
    """
    loss, count = SoftmaxLoss.of(data), data.count

    def iterate(patience: int) -> RidgeSolution:
        found = minimize_ridge(data.X, loss.near, count, data.total * lam, intercept, patience)
        return found._replace(w=found.w - found.w.mean(axis=0), b=found.b - found.b.mean())

    def factor(dense: Data, design: Design) -> RidgeSolution:
        if not design.matrix.size:  # columns of zeros and no intercept leave nothing to choose
            w = np.zeros((count, data.X.shape[1]))
            return RidgeSolution(w, np.zeros(count), data.total * np.log(count), 0.0)
        penalty = np.tile(design.penalty(data.total * lam), count - 1)
        problem = CrossEntropy(design.matrix, loss, penalty)
        start = first_point(problem).theta
        if lam == 0 and not _shows_overlap(start, problem, design, dense):
            require_overlap()
        best = minimize(problem, start)
        rows, intercepts = zip(*map(design.restore, problem.by_class(best.theta)), strict=True)
        return RidgeSolution(np.array(rows), np.array(intercepts), best.value, best.gap)

    if lam == 0:
        design = Design.of(data, intercept)
        return factor(data, design), design
    best = iterate_or_factor(
        data, iterate, lambda dense: factor(dense, Design.of(dense, intercept))
    )
    return best, None


def _shows_overlap(start: Array, problem: CrossEntropy, design: Design, data: Data) -> bool:
    if not start.any() or design.basis is not None:  # a tie's width is known only for X's columns
        return False
    units = tie_scaling(data, design.scaling.intercept).scale
    return proves_overlap(problem, start, TIE_GAP * (units / design.scaling.scale).max())
