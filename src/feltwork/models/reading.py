"""Each of the 1,326 holes on one board: its rank, its draw, its bucket and its strength."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork import _native
from feltwork.cards.card import Cards, CardsLike, parse_board
from feltwork.cards.holes import HOLE_CLASSES, HOLES
from feltwork.cards.holes import unblocked as unblocked
from feltwork.cards.preflop import preflop_table
from feltwork.models.model import Floats

CACHED_BOARDS = 256
DRAW_OUTS = (0, 4, 8.5, 13)  # by class of draw: none, inside, open-ended or flush, both


class Reading:
    """Arrays over the holes, for one board. Get one from `read`.

    Attributes:
        possible: whether the hole is free of the board's cards.
        ranks: the hand rank; before the flop, the equity against two random holes.
        buckets: the tier of strength and class of draw; before the flop, the class of hole.
        draws: the class of draw, as a place in `DRAW_OUTS`.
    """

    def __init__(self, board: Cards) -> None:
        self.possible = unblocked(board)
        self.buckets: NDArray[np.integer]
        if board:
            both = np.empty((2, len(HOLES)), np.int32)
            _native.read_board(board, both)
            self.ranks, self.buckets = both
            self.draws = self.buckets % _native.BUCKET_SHAPE[1]
        else:
            self.ranks = np.array(preflop_table())[HOLE_CLASSES, 1]
            self.buckets, self.draws = HOLE_CLASSES, np.zeros(len(HOLES), np.int32)

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        """Equal holes share a place, and better ones have a higher place."""
        order = self.ranks.argsort()
        ranks, places = self.ranks[order], np.zeros(len(HOLES), np.intp)
        places[order[1:]] = (ranks[1:] != ranks[:-1]).cumsum()
        return places

    def beats(self, weights: Floats | NDArray[np.bool_]) -> Floats:
        """The share of a range that each hole beats as the cards lie. A tie counts half."""
        mass = np.bincount(self._places, weights)
        below = mass.cumsum()
        shares: Floats = (below - mass / 2) / below[-1]
        return shares[self._places]

    @cached_property
    def strength(self) -> Floats:
        """Hand strength: the share of all possible holes that each hole beats. Read-only."""
        shares = self.beats(self.possible)
        shares.flags.writeable = False
        return shares


@lru_cache(maxsize=CACHED_BOARDS)
def read(board: Cards) -> Reading:
    """The `Reading` of `board`, which is cached."""
    return Reading(board)


def strengths(board: CardsLike) -> Floats:
    """For each hole of `HOLES`, the share of all holes that it beats as the cards lie."""
    return read(parse_board(board)).strength
