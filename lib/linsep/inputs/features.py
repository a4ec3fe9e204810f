"""Turning X into a matrix of finite numbers, for fitting or for prediction."""

from collections import Counter
from typing import Any

import numpy as np

from linsep.arrays import EPS, Array
from linsep.inputs.cells import (
    LARGEST,
    SMALLEST,
    check_finite,
    past_exact,
    read_column,
    refuse_categories,
)
from linsep.inputs.containers import as_array, is_frame, is_series, listing


def column_names(columns: tuple[str, ...] | None, d: int) -> tuple[str, ...]:
    """The columns' own names, or x0, x1, ... if they have none."""
    return columns or tuple(f"x{j}" for j in range(d))


def check_features(X: Any) -> tuple[Array, tuple[str, ...] | None]:
    """X as a read-only matrix of float64, and the names of its columns if it has any."""
    return _read(X)[:2]


def read_features(X: Any) -> tuple[Array, tuple[str, ...] | None, Array]:
    """What `check_features` returns, and the relative precision in which each column came."""
    matrix, columns, dtypes = _read(X)
    return matrix, columns, _precision(matrix, dtypes)


def _read(X: Any) -> tuple[Array, tuple[str, ...] | None, list[np.dtype[Any]]]:
    X = _framed(X)
    columns = _names(X) if is_frame(X) else None
    matrix, dtypes = _read_frame(X) if is_frame(X) else _read_array(X)
    if matrix.size == 0:
        raise ValueError(f"X has no {'columns' if len(matrix) else 'rows'}.")
    if not matrix.flags.forc:
        matrix = np.ascontiguousarray(matrix)
    # One pass at the speed of memory, with no temporary of X's size, rules out every fault.
    with np.errstate(all="ignore"):
        entries = matrix.ravel(order="K")
        suspect = not entries @ entries < LARGEST**2
    for j, values in enumerate(matrix.T if suspect else ()):
        check_finite(values, _column(columns[j] if columns else j), X)
    matrix = matrix.view()
    matrix.flags.writeable = False
    return matrix, columns, dtypes


def _precision(matrix: Array, dtypes: list[np.dtype[Any]]) -> Array:
    """Each column's machine epsilon. Whole numbers that their type can count to are exact."""
    eps = {dtype: float(np.finfo(dtype).eps) for dtype in set(dtypes) if dtype.kind == "f"}
    precision = np.maximum([eps.get(dtype, EPS) for dtype in dtypes], EPS)
    if len(short := np.flatnonzero(precision > EPS)):
        for j in short[~(matrix[:64, short] % 1).any(axis=0)]:
            column = matrix[:, j]
            if (column == column.round()).all() and np.abs(column).max() <= 2 / precision[j]:
                precision[j] = EPS
    return precision


def check_not_tiny(matrix: Array, columns: tuple[str, ...] | None) -> None:
    """Refuse to fit a column that is not all zero, yet too small to square."""
    for j in np.flatnonzero(np.abs(matrix[:64]).max(axis=0) < SMALLEST):
        if 0 < np.abs(matrix[:, j]).max() < SMALLEST:
            raise ValueError(
                f"{_column(columns[j] if columns else int(j))} has no value as large as "
                f"{SMALLEST:g}, the limit. Use smaller units."
            )


def check_rows(X: Any, d: int, columns: tuple[str, ...] | None) -> Array:
    """New rows for a model of d columns. Where both have names, the names decide the order."""
    if columns is not None and is_frame(frame := _framed(X)) and not (is_series(X) and d > 1):
        given = dict(zip(_names(frame), frame.columns, strict=True))
        if missing := [name for name in columns if name not in given]:
            raise ValueError(
                f"X lacks the fitted column{'s' * (len(missing) > 1)} {listing(missing)}. "
                f"It has {listing(list(given))}."
            )
        X = frame[[given[name] for name in columns]]
    matrix, _ = check_features(X)
    if matrix.shape[1] != d:
        flat = matrix.shape == (d, 1)
        hint = " A flat X is one column; pass a single row as a table of one row." * flat
        raise ValueError(f"The model has {d} columns, but X has {matrix.shape[1]}.{hint}")
    return matrix


def _column(name: str | int) -> str:
    return f"Column {name!r} of X"


def _framed(X: Any) -> Any:
    """A named Series is a frame of one column."""
    return X.to_frame() if is_series(X) and X.name not in (None, "") else X


def _names(frame: Any) -> tuple[str, ...]:
    names = tuple(str(name) for name in frame.columns)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"X has more than one column named {listing(repeated)}. Rename them.")
    return names


def _read_frame(frame: Any) -> tuple[Array, list[np.dtype[Any]]]:
    if all(isinstance(dtype, np.dtype) and dtype.kind == "f" for dtype in frame.dtypes):
        return np.asarray(frame.to_numpy(), dtype=np.float64), list(frame.dtypes)
    matrix, dtypes = np.empty(frame.shape, order="F"), []
    for j, name in enumerate(frame.columns):
        where = _column(str(name))
        refuse_categories(frame[name], where)
        values = as_array(frame[name], where)
        if values.ndim != 1:
            raise TypeError(f"{where} holds several values in each cell.")
        matrix[:, j] = read_column(values, where, frame)
        dtypes.append(values.dtype)
    return matrix, dtypes


def _read_array(X: Any) -> tuple[Array, list[np.dtype[Any]]]:
    refuse_categories(X, "X")
    array = as_array(X, "X")
    if array.ndim > 2:
        raise ValueError(f"X must be a table of rows and columns, but its shape is {array.shape}.")
    if isinstance(X, list | tuple) and array.dtype.kind == "f" and (abs(array) > 2**53).any():
        array = np.asarray(X, dtype=object)  # NumPy has rounded any long integers among the floats
    table = array[:, None] if array.ndim == 1 else array
    kind, dtypes = table.dtype.kind, [table.dtype] * table.shape[1]
    if kind in "bf" or (kind in "iu" and not past_exact(table)):
        return np.asarray(table, dtype=np.float64), dtypes
    matrix = np.empty(table.shape)
    for j, values in enumerate(table.T):
        matrix[:, j] = read_column(values, _column(j), X)
    return matrix, dtypes
