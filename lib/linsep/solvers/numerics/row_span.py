"""Which combinations of the coefficients (w, b) the training scores determine.

They are the combinations of the lifted training rows (x, 1), known in statistics as the estimable
functions. Any other depends on which of many equally good coefficients a fit happened to return.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from linsep.arrays import Array, Mask

_ROUNDING = 1e-8  # relative to a row's length, in the units of `scale`
_SAFETY = 100  # how much more rounding a new row may show than the worst training row did


def score_forms(X: Array, intercept: bool) -> Array:
    """The forms of the rows' scores: (x, 1), or (x, 0) if there is no intercept."""
    return np.column_stack([X, np.full(len(X), float(intercept))])


@dataclass(frozen=True)
class RowSpan:
    """The span of the lifted rows, in units that make a tie equally wide in every column."""

    center: Array
    scale: Array
    axes: Array  # orthonormal columns
    slack: float  # how far outside them a row may lie, for each unit of its length

    @classmethod
    def of(cls, X: Array, center: Array, scale: Array, intercept: bool, rank: int) -> Self:
        """The span of X's rows, whose dimension is known."""
        rows = score_forms((X - center) / scale, intercept)
        axes = np.linalg.svd(np.linalg.qr(rows, mode="r"), full_matrices=False)[2][:rank].T
        farthest = np.linalg.norm(rows - rows @ axes @ axes.T, axis=1).max()
        typical = np.linalg.norm(rows, axis=1).mean() or 1.0
        return cls(center, scale, axes, _ROUNDING + float(_SAFETY * farthest / typical))

    def holds(self, forms: Array) -> Mask:
        """Whether `form @ (w, b)` is determined, for each row of `forms`."""
        rows = self._standard(forms)
        beyond = np.linalg.norm(self._beyond(rows), axis=1)
        return np.asarray(beyond <= self.slack * np.linalg.norm(rows, axis=1))

    def within(self, forms: Array) -> Array:
        """Independent combinations of some forms, which span all those that are determined."""
        axes, triangle = np.linalg.qr(self._standard(forms).T)
        turns, distances, _ = np.linalg.svd(self._beyond(axes.T), full_matrices=False)
        return np.asarray(
            np.linalg.solve(triangle, turns[:, distances <= _SAFETY * self.slack]).T @ forms
        )

    def _standard(self, forms: Array) -> Array:
        x, one = forms[:, :-1], forms[:, -1:]
        return np.hstack([(x - one * self.center) / self.scale, one])

    def _beyond(self, rows: Array) -> Array:
        return np.asarray(rows - rows @ self.axes @ self.axes.T)
