"""Two functions of `scipy.special`, in NumPy alone so that the listings run in a browser."""

import numpy as np

from linsep.inputs import Array


def expit(s: Array) -> Array:
    """The logistic function 1 / (1 + exp(-s)), without overflow.

    >>> from linsep.textbook.special import expit
    >>> round(expit(1), 3).item()
    0.731
    """
    p: Array = np.exp(np.minimum(s, 0)) / (1 + np.exp(-abs(s)))
    return p


def softmax(s: Array) -> Array:
    """exp(s), scaled to add up to 1."""
    weights: Array = np.exp(s - s.max())
    return weights / float(weights.sum())
