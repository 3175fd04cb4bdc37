"""The card abstraction of the ring blueprints: classes of board, and buckets of holes.

A bucket is a kind of draw, and the share of a reference range that is ahead as the cards lie. Each
kind of pot has its own reference, so top pair ranks lower in a four-bet pot than in a limped one.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork import _native
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES
from feltwork.solvers.abstraction.board_classes import ACE, QUEEN, TEN, most_of_a_straight

BUCKETS = _native.RING_BUCKETS  # on the flop, the turn and the river
FINE_CLASSES = (45, 42, 35)  # likewise, for pots that two players took to the flop
COARSE_CLASSES = (5, 5, 5)  # for multiway pots
NINE, KING = 7, 11


def buckets(board: Cards, reference: NDArray[np.float32], crowd: float = 1.0) -> NDArray[np.uint8]:
    """Each hole's bucket. `reference` weighs the 169 classes, and counts `crowd` times over."""
    found = np.empty(len(HOLES), np.uint8)
    _native.ring_buckets(board, reference, crowd, found)
    return found


@lru_cache(maxsize=4096)
def board_classes(board: Cards) -> tuple[int, int]:
    """The fine and the coarse class of a flop, a turn or a river."""
    ranks, suits = [card >> 2 for card in board], [card & 3 for card in board]
    suited, run = max(map(suits.count, range(4))), most_of_a_straight(ranks)
    repeats = len(ranks) - len(set(ranks))
    if len(board) == 3:
        high = max(ranks) >= QUEEN
        coarse = 0 if repeats else 1 if suited == 3 else 2 if run == 3 else 3 if high else 4
        return _flop_class(sorted(ranks), suited, run), coarse
    coarse = 4 if suited > 3 or run > 3 else _place((repeats > 0, 2), (suited == 3, 2))
    if len(board) == 4:
        return _turn_class(ranks, suited, run, repeats), coarse
    flush = 0 if suited < 3 else 1 if suits.count(suits[-1]) == 3 else 2  # 1: the river brought it
    return _river_class(ranks, suited, flush, run, repeats), coarse


def _flop_class(ranks: list[int], suited: int, run: int) -> int:
    low, middle, top = ranks
    if suited == 3:
        return _height(top)
    if middle in (low, top):
        kicker = low + top - middle
        return 3 + _place((_steps(middle, 5, TEN), 3), (kicker >= QUEEN, 2), (suited == 2, 2))
    if top >= QUEEN:  # two broadway cards, or else how high the second card is
        shape = _steps(middle, 5, TEN)
    else:
        shape = 2 if run == 3 else _steps(middle - low, 3) if top - middle > 2 else 1
    return 15 + _place((_steps(top, NINE, TEN + 1, KING, ACE), 5), (shape, 3), (suited == 2, 2))


def _turn_class(ranks: list[int], suited: int, run: int, repeats: int) -> int:
    top, flush = max(ranks), suited == 3
    if suited == 4:
        return 0
    if run == 4:
        return 1 + _place((flush, 2), (top >= KING, 2))
    if repeats > 1:
        return 5
    if repeats:
        return 6 + _place((flush, 2), (ranks[-1] in ranks[:-1], 2), (_height(top), 3))
    return 18 + _place((flush, 2), (run == 3, 2), (ranks[-1] == top, 2), (_height(top), 3))


def _river_class(ranks: list[int], suited: int, flush: int, run: int, repeats: int) -> int:
    top = max(ranks)
    if suited > 3:
        return _place((repeats > 0, 2))
    if run > 3:
        return 2 + _place((flush > 0, 2), (top >= KING, 2))
    if repeats > 1:
        return 6 + _place((top == ACE, 2))
    if repeats:
        return 8 + _place((flush, 3), (_height(top), 3))
    return 17 + _place((flush, 3), (_height(top), 3), (ranks[-1] >= sorted(ranks)[-2], 2))


def _height(top: int) -> int:
    return _steps(top, QUEEN, ACE)


def _steps(value: int, *bounds: int) -> int:
    """How many of the bounds the value reaches."""
    return sum(value >= bound for bound in bounds)


def _place(*digits: tuple[int, int]) -> int:
    """The number that has these digits, each given with its base."""
    number = 0
    for digit, base in digits:
        number = number * base + digit
    return number
