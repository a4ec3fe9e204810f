"""What `live.NoiseFloor` should show, by the chapter's algorithm."""

import numpy as np

from linsep import live, losses
from linsep.textbook.fitting import newton
from linsep.textbook.rates import stochastic_descent
from tests.live.checks import check


def expected(data, rate):
    Z = np.array(data["cases"])
    late = stochastic_descent(Z[data["order"]], rate)[300:]

    def excess(theta):
        return losses.logistic(theta @ Z.T).mean() - data["least"]

    return {
        "mean excess, second half": excess(late),
        "excess of its average point": excess(late.mean(axis=0)),
    }


def test_short_and_long_steps():
    for rate in (0.001, 0.05, 1):
        check("NoiseFloor", rate=rate)


def test_it_says_that_a_run_arrives_only_if_the_run_reaches_the_minimum():
    figure = live.NoiseFloor()
    Z = np.array(figure.data["cases"])
    for rate in (0.005, 0.01, 0.02, 0.1):
        figure.state = {"rate": rate}
        reached = stochastic_descent(Z[figure.data["order"]], rate)[:, 0].max() > newton(Z, 9)[0]
        assert ("The run arrives" in figure.still()) == reached
