"""Sketches put things where they belong, and survive what an edited algorithm gives them."""

from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import special

from linsep import datasets
from linsep.sketch import Sketch
from linsep.textbook.special import expit, softmax


def shapes(sketch, name):
    return [each.attrib for each in ElementTree.fromstring(sketch.svg()).findall(f"{{*}}{name}")]


def test_a_line_passes_through_the_points_that_it_scores_zero():
    sketch = Sketch("<a & b>").points([[0, 1], [2, 2], [1, -3]], [1, 1, 1]).line([1, -2, 2])
    [line] = [each for each in shapes(sketch, "line") if "accent" in each["stroke"]]
    x1, y1, x2, y2 = (float(line[key]) for key in ("x1", "y1", "x2", "y2"))
    u, v = np.array([[float(c["cx"]), float(c["cy"])] for c in shapes(sketch, "circle")]).T
    distances = np.abs((x2 - x1) * (v - y1) - (y2 - y1) * (u - x1)) / np.hypot(x2 - x1, y2 - y1)
    assert list(distances < 0.05) == [True, True, False]
    assert u[0] < u[2] < u[1]
    assert v[1] < v[0] < v[2]


def test_a_logarithmic_axis_spaces_powers_evenly():
    dots = shapes(Sketch("t", log="y").curve([0, 1, 2, 3], [1, 10, 100, 0], dots=True), "circle")
    first, second = np.diff([float(dot["cy"]) for dot in dots])
    assert first == pytest.approx(second, abs=0.02)


@pytest.mark.parametrize("path", [[], [[0, 0, 0]], [[np.nan, 1, 0]], [[0, 0, 1], [1, 1, 1e9]]])
def test_a_run_with_no_line_in_view_draws_none(path):
    sketch = Sketch("t").points(*datasets.six_points()).lines(path)
    assert all("rule" in line["stroke"] for line in shapes(sketch, "line"))


def test_the_numpy_special_functions_are_scipys():
    s = np.array([-800, -40, -1, 0, 1e-9, 3, 40, 800])
    np.testing.assert_allclose(expit(s), special.expit(s), rtol=1e-15)
    np.testing.assert_allclose(softmax(s / 9), special.softmax(s / 9), rtol=1e-14)


def test_classes_keep_the_colors_that_the_chapter_gives_them():
    curves = shapes(Sketch("t").classes([0, 1], [[0, 1, 2], [2, 1, 0]]), "polyline")
    for curve, color in zip(curves, ["negative", "green", "positive"], strict=True):
        assert color in curve["stroke"]
