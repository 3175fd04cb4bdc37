"""Chances as whole numbers of parts, which is how a blueprint stores them."""

import numpy as np
from numpy.typing import NDArray

from feltwork.solvers.cfr.solver import Singles


def whole_parts(chances: Singles, levels: int) -> NDArray[np.uint8]:
    """`chances` is nodes x moves x buckets, and each node's parts add up to `levels`.

    A chance too small for a part is dropped first: most such are traces of early iterations.
    """
    kept = chances * (chances * levels >= np.minimum(0.6, levels * chances.max(axis=1)[:, None]))
    running = (kept.cumsum(axis=1) / kept.sum(axis=1, keepdims=True) * levels).round()
    return np.array(np.diff(running, axis=1, prepend=0), np.uint8)
