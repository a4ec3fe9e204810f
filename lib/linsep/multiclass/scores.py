"""What every fit with one score a class can do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from linsep.inputs import Array, Schema
from linsep.results import Result, weight_rows


@dataclass(frozen=True, kw_only=True)
class MulticlassFit(Result, Schema):
    """A classifier that gives class k the score w[k].x + b[k].

    Attributes:
        w: A row of weights for each class.
        b: An intercept for each class.
        intercept: Whether b was fitted. If not, it is 0.
        classes: The labels, sorted or in the order that they declare.
        columns: The names of the columns, or None if the data had none.
    """

    title: ClassVar[str] = "One score a class"

    w: Array
    b: Array
    intercept: bool = True

    def decision_function(self, X: object) -> Array:
        """The scores, with a column for each class. A DataFrame's columns are matched by name."""
        return self.read(X, self.w.shape[1])[0] @ self.w.T + self.b

    def predict(self, X: object) -> NDArray[Any]:
        """The label with the highest score in each row. Of several, the first in `classes`."""
        return self._winners(self.decision_function(X))

    def _winners(self, scores: Array) -> NDArray[Any]:
        return np.asarray(np.array(self.classes)[scores.argmax(axis=1)])

    def rows(self) -> Iterable[tuple[str, object]]:
        yield "classes", self.classes
        yield from weight_rows(self, self.w.T, "columns")
        yield "b", self.b
        yield from super().rows()
