"""One hole's equity against each of the 1,326."""

import numpy as np

from feltwork._native import equity_by_hole
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CLASSES, HOLES, class_index
from feltwork.cards.weights import Floats
from feltwork.solvers.matchups import class_equities


def equities(hole: Cards, board: Cards) -> Floats:
    """Exact once there is a board, and by class before. Blocked holes' entries mean nothing."""
    if not board:
        return np.asarray(class_equities()[class_index(*hole), HOLE_CLASSES])
    shares = np.empty(len(HOLES))
    equity_by_hole(hole, board, shares)
    return shares
