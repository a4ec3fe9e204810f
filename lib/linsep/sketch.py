"""Quick pictures that need only NumPy, so that they can be drawn in a browser too."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linsep.inputs import Array
from linsep.palette import LIGHT

_WIDTH, _LEFT, _RIGHT, _BELOW, _ROW = 400, 56, 388, 42, 19
_COLORS = ("accent", "green", "ink", "muted")
_CLASSES = ("negative", "green", "positive", "accent", "ink", "muted")


class Sketch:
    """A picture, shown when it is the last value of a cell. Each method adds to it.

    `title` says what it shows, also to a screen reader, and `x` and `y` name the axes. The axes
    fit the points and curves. `log` is "x", "y" or "xy" for logarithmic ones.

    >>> from linsep.sketch import Sketch
    >>> Sketch("A threshold").points([-1, 2], [-1, 1]).line([1, -0.5])
    <sketch: A threshold>
    """

    def __init__(self, title: str, *, x: str = "", y: str = "", log: str = "") -> None:
        self._title, self._names, self._log = title, (x, y), np.array(["x" in log, "y" in log])
        self._extent: list[Array] = []
        self._layers: list[Callable[[_Frame], Iterator[str]]] = []
        self._legend: list[tuple[str, str]] = []
        self._features = 0

    def points(self, X: ArrayLike, y: ArrayLike, *, ring: ArrayLike = ()) -> Self:
        """Rows with one or two features, marked by label. `ring` picks rows to circle."""
        table = np.asarray(X, dtype=float).reshape(np.size(y), -1)
        self._features = table.shape[1]
        if self._features > 2:
            raise ValueError(f"A sketch can show one or two features, not {self._features}.")
        spots = np.c_[table, np.zeros(len(table))][:, :2]
        ringed = spots[np.asarray(ring)] if np.size(ring) else spots[:0]
        size = 5 if len(spots) <= 40 else 3

        def draw(frame: _Frame) -> Iterator[str]:
            for (u, v), label in zip(frame.place(spots), np.ravel(y), strict=True):
                if label > 0:
                    yield _tag("circle", fill="positive", cx=u, cy=v, r=size)
                else:
                    box = {"width": 1.8 * size, "height": 1.8 * size}
                    yield _tag("rect", fill="negative", x=u - 0.9 * size, y=v - 0.9 * size, **box)
            for u, v in frame.place(ringed):
                yield _tag("circle", stroke="ink", cx=u, cy=v, r=size + 4)

        self._extent.append(spots)
        self._layers.append(draw)
        return self

    def line(self, theta: ArrayLike, label: str = "", *, street: bool = False) -> Self:
        """The boundary of theta = (w, b). With `street`, also the scores -1 and 1, dashed."""
        color, parameter = self._color(label), np.asarray(theta, dtype=float)
        self._layers.append(lambda frame: frame.level(parameter, 0, color, stroke_width=2))
        if street:
            self._layers.append(lambda f: f.level(parameter, -1, color, stroke_dasharray="5 4"))
            self._layers.append(lambda f: f.level(parameter, 1, color, stroke_dasharray="5 4"))
        return self

    def lines(self, thetas: ArrayLike, label: str = "") -> Self:
        """The boundaries of a run: the last in full, and up to 30 of the others faintly."""
        path = np.array(thetas, dtype=float)
        for theta in path[:-1][:: len(path) // 30 + 1]:
            self._layers.append(lambda f, t=theta: f.level(t, 0, "muted", opacity=0.5))  # type: ignore[misc]
        return self.line(path[-1], label) if len(path) else self

    def regions(self, score: Callable[[Array], ArrayLike]) -> Self:
        """Tint the plane by the sign of `score`, a function of a table with two columns."""
        self._layers.insert(0, lambda frame: frame.tint(score))
        return self

    def curve(self, x: ArrayLike, y: ArrayLike, label: str = "", *, dots: bool = False) -> Self:
        """The values `y` against `x`: joined, or as separate `dots`."""
        return self._curve(x, y, self._color(label), dots=dots)

    def classes(self, x: ArrayLike, table: ArrayLike) -> Self:
        """A curve for each column of `table`, in the colors that the book gives its classes."""
        for k, column in enumerate(np.transpose(table)):
            self._legend.append((f"class {k + 1}", color := _CLASSES[k % len(_CLASSES)]))
            self._curve(x, column, color, dots=False)
        return self

    def _curve(self, x: ArrayLike, y: ArrayLike, color: str, *, dots: bool) -> Self:
        spots = np.column_stack([x, y]).astype(float)
        with np.errstate(divide="ignore", invalid="ignore"):
            spots = np.where(self._log, np.log10(spots), spots)
        spots = spots[np.isfinite(spots).all(axis=1)]

        def draw(frame: _Frame) -> Iterator[str]:
            if dots:
                yield from (
                    _tag("circle", fill=color, cx=u, cy=v, r=3) for u, v in frame.place(spots)
                )
            else:
                path = dict.fromkeys(f"{u:.1f},{v:.1f}" for u, v in frame.place(spots))
                yield _tag("polyline", stroke=color, stroke_width=2, points=" ".join(path))

        self._extent.append(spots)
        self._layers.append(draw)
        return self

    def _color(self, label: str) -> str:
        self._legend.append((label, _COLORS[len(self._legend) % len(_COLORS)]))
        return self._legend[-1][1]

    def svg(self) -> str:
        """The picture, in the site's colors if it is on the site and the palette's otherwise."""
        legend = [(label, color) for label, color in self._legend if label]
        spots = np.vstack([np.empty((0, 2)), *self._extent])
        flat = self._features == 1 and not spots[:, 1].any()
        top = 10 + _ROW * (len(legend) + bool(self._names[1]))
        frame = _Frame(spots, top, 70 if flat else 250, square=self._features == 2)
        height = frame.bottom + _BELOW
        parts = [_tag("rect", fill="paper", width=_WIDTH, height=height)]
        for row, (label, color) in enumerate(legend):
            v = 10 + _ROW * row
            parts.append(_tag("rect", fill=color, x=_LEFT, y=v - 1.5, width=18, height=3))
            parts.append(_tag("text", label, fill="ink", x=_LEFT + 25, y=v + 4))
        parts += frame.axes(self._names, self._log, flat=flat)
        parts += [part for layer in self._layers for part in layer(frame)]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="480"'
            f' class="sketch" font-size="14" role="img" aria-label="{escape(self._title)}">'
            f"{''.join(parts)}</svg>"
        )

    def _repr_html_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<sketch: {self._title}>"


class _Frame:
    """The box that holds the data, and where it lies in the picture."""

    def __init__(self, spots: Array, top: int, height: int, *, square: bool) -> None:
        spots = spots if len(spots) else np.zeros((1, 2))
        self.top, self.bottom = top, top + height
        self.pixels = np.array([_RIGHT - _LEFT, height])
        low, high = spots.min(axis=0), spots.max(axis=0)
        span = np.where(high > low, high - low, np.maximum(np.abs(high), 1))
        span = span * (1.3 if square else 1.1)
        scales = span / self.pixels
        if square and scales.max() < 4 * scales.min():  # Keep right angles, if the units allow.
            span = scales.max() * self.pixels
        self.low, self.span = (low + high - span) / 2, span

    def place(self, spots: Array) -> Array:
        shifted: Array = (spots - self.low) / self.span * self.pixels
        return shifted * [1, -1] + [_LEFT, self.bottom]

    def level(self, theta: Array, score: float, color: str, **style: float | str) -> Iterator[str]:
        """The part of the line w.x + b = score that crosses the box."""
        if theta.shape not in ((2,), (3,)):
            raise ValueError(f"A line needs theta = (w, b) with 2 or 3 entries, not {theta.shape}.")
        corners = self.low + self.span * np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
        s = corners[:, : len(theta) - 1] @ theta[:-1] + theta[-1] - score
        crossed = [i for i in range(4) if (s[i] < 0) != (s[i + 1] < 0)]
        if len(crossed) == 2 and np.isfinite(s).all():
            ends = [
                corners[i] + s[i] / (s[i] - s[i + 1]) * (corners[i + 1] - corners[i])
                for i in crossed
            ]
            (x1, y1), (x2, y2) = self.place(np.array(ends))
            yield _tag("line", stroke=color, x1=x1, y1=y1, x2=x2, y2=y2, **style)

    def tint(self, score: Callable[[Array], ArrayLike]) -> Iterator[str]:
        count = 100
        steps = (np.arange(count) + 0.5) / count
        grid = self.low + self.span * np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        signs = np.sign(np.asarray(score(grid), dtype=float)).reshape(count, count)
        (width, height), paths = self.pixels / count, {1.0: "", -1.0: ""}
        for row, values in enumerate(signs):
            u, v = float(_LEFT), self.bottom - row * height
            for sign, run in groupby(values):
                length = len(list(run)) * width
                if sign in paths:
                    paths[sign] += f"M{u:.2f} {v:.2f}h{length:.2f}v{-height:.2f}H{u:.2f}z"
                u += length
        yield _tag("path", fill="positive", opacity=0.16, d=paths[1])
        yield _tag("path", fill="negative", opacity=0.16, d=paths[-1])

    def axes(self, names: tuple[str, str], log: Array, *, flat: bool) -> Iterator[str]:
        for axis in (0,) if flat else (0, 1):
            for tick in _ticks(self.low[axis], self.span[axis], whole=bool(log[axis])):
                u, v = self.place(np.array([tick, tick]))
                text = f"{10**tick:.3g}" if log[axis] else f"{tick + 0:g}"
                text = re.sub(r"e\+?(-?)0?", r"e\1", text)
                if axis == 0:
                    yield _tag("line", stroke="rule", x1=u, x2=u, y1=self.top, y2=self.bottom)
                    yield _tag(
                        "text", text, fill="muted", x=u, y=self.bottom + 16, text_anchor="middle"
                    )
                else:
                    yield _tag("line", stroke="rule", x1=_LEFT, x2=_RIGHT, y1=v, y2=v)
                    yield _tag("text", text, fill="muted", x=_LEFT - 4, y=v + 4, text_anchor="end")
        u = (_LEFT + _RIGHT) / 2
        yield _tag("text", names[0], fill="ink", x=u, y=self.bottom + 35, text_anchor="middle")
        yield _tag("text", names[1], fill="ink", x=_LEFT - 24, y=self.top - 9)


def _ticks(low: float, span: float, *, whole: bool) -> Array:
    """Up to seven round numbers: whole ones, if asked and if two fit."""
    steps = 10 ** np.floor(np.log10(span / 7)) * np.array([1, 2, 5, 10])
    step = max(steps[span / steps <= 7][0], 1 if whole and span >= 2 else 0)
    ticks: Array = step * np.arange(np.ceil(low / step), np.floor((low + span) / step) + 1)
    return ticks


def _tag(name: str, text: str = "", /, **attributes: float | str) -> str:
    written = {"fill": "none"}
    for key, value in attributes.items():
        if key in ("fill", "stroke"):
            value = f"var(--linsep-{value},{LIGHT[str(value)]})"
        written[key.replace("_", "-")] = value if isinstance(value, str) else f"{value:.5g}"
    pairs = " ".join(f'{key}="{value}"' for key, value in written.items())
    return f"<{name} {pairs}>{escape(text)}</{name}>"
