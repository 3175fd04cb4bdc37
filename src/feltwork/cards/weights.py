"""Ranges as arrays of weights over holes: Bayes' rule, and sampling."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.intp]  # indices into an array


def posterior(prior: Floats, likelihood: Floats | NDArray[np.bool_]) -> Floats:
    """Bayes' rule: the range `prior`, given something that has this `likelihood` for each hole.

    The result adds up to 1. Some hole must have a weight above zero in both.
    """
    weights = prior * likelihood
    weights /= weights.sum()
    return weights


def systematic_sample(weights: Floats, order: Places, count: int, offset: float) -> Places:
    """Holes at even steps through a range, which vary less than independent draws do.

    Args:
        weights: the range, by hole.
        order: the holes, usually from the weakest to the strongest.
        count: how many to draw. A heavy hole may come several times.
        offset: where in the first step to start. A uniform draw from 0 to 1 leaves no bias.
    """
    order = order[weights[order] > 0]
    cumulative = weights[order].cumsum()
    steps = (np.arange(count) + offset) / count
    drawn: Places = order[cumulative[:-1].searchsorted(steps * cumulative[-1])]
    return drawn
