"""Class against class before the flop: how often they meet, and who wins.

Both matrices are 169 x 169, read-only, and in the order of `CLASS_NAMES`.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import CLASS_NAMES, HOLE_CARDS, HOLE_CLASSES, HOLES
from feltwork.cards.range_equity import equity
from feltwork.solvers.tables import load_table

CLASSES = len(CLASS_NAMES)
BOARDS = comb(48, 5)

COMBOS = np.bincount(HOLE_CLASSES)
"""The holes in each class: 6, 4 or 12."""

HOLE_MASKS = (1 << HOLE_CARDS.astype(np.int64)).sum(axis=1)
"""Each hole as a set of cards, one bit a card."""

# The suits are alike, so against a whole class one hole stands for all of its own class.
_EXAMPLES = np.unique(HOLE_CLASSES, return_index=True)[1]
COMBOS.flags.writeable = HOLE_MASKS.flags.writeable = False


@cache
def class_weights() -> NDArray[np.float64]:
    """[a, b]: the chance that one player is dealt class a and another class b.

    Card removal is in it: aces meet aces a sixth as often as they meet kings. It is symmetric and
    sums to 1. A row over its own sum is what the opponent holds, given one's own class.
    """
    weights: NDArray[np.float64] = COMBOS[:, None] * _holes_left() / (comb(52, 2) * comb(50, 2))
    weights.flags.writeable = False
    return weights


@cache
def class_equities() -> NDArray[np.float64]:
    """[a, b]: the exact share of the pot that class a wins all-in against class b.

    Against a range `r` (169 probabilities), each class has `(W * E) @ r / (W @ r)`, where `E` is
    this matrix and `W` is `class_weights()`.
    """
    above = np.triu_indices(CLASSES, 1)
    equities = np.full((CLASSES, CLASSES), 0.5)
    equities[above] = load_table("matchups") / (2 * BOARDS * _holes_left()[above])
    equities.T[above] = 1 - equities[above]
    equities.flags.writeable = False
    return equities


@cache
def _holes_left() -> NDArray[np.int64]:
    """[a, b]: the holes of class b that can be dealt beside one hole of class a."""
    apart = HOLE_MASKS[_EXAMPLES, None] & HOLE_MASKS == 0
    return np.array([np.bincount(HOLE_CLASSES[row], minlength=CLASSES) for row in apart])


def derive_table() -> NDArray[np.uint32]:
    """The half pots that a wins from b over every showdown, for a < b. Whole numbers stay exact."""
    half_pots = []
    for a, b in zip(*np.triu_indices(CLASSES, 1), strict=True):
        hole = "".join(map(str, HOLES[_EXAMPLES[a]]))
        result = equity([hole, CLASS_NAMES[b]], workers=1)
        half_pots.append(round(2 * result.trials * result.equities[0]))
    return np.array(half_pots, dtype=np.uint32)
