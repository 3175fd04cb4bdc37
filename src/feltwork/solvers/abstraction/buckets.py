"""Which holes a blueprint plays alike on a board.

Starting hands are exact. On the flop and turn a hole goes by how its strength is spread over the
rivers to come, so that a draw differs from a weak made hand. On the river it goes by its strength.
"""

import zlib
from functools import cache, lru_cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork import _native
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES, hole_index
from feltwork.models.reading import read
from feltwork.solvers.abstraction.board_classes import CLASSES, board_class, distinct_flops, renamed
from feltwork.solvers.tables import load_table

BUCKETS = (len(CLASS_NAMES), 64, 64, 32)  # on each street, for each class of board
SHAPES = tuple(zip(CLASSES, BUCKETS, strict=True))
# A profile is the mean worth over each slice of the rivers, worst first. Draws show at the top.
SLICES = np.array([0, 0.12, 0.3, 0.5, 0.68, 0.8, 0.88, 0.95, 1])
FULL_WORTH = 1_000  # Whole numbers to here keep distances exact in floats, on any processor.
DISTINCT_TURNS = 16_432


def buckets_on(board: Cards) -> NDArray[np.integer[Any]]:
    """Each hole's bucket, the weakest first. It means nothing for a hole that the board blocks."""
    if not board:
        return HOLE_CLASSES
    if len(board) == 5:
        return river_buckets(read(board).strength)
    plain, places = renamed(board)
    row = load_table("flop_buckets")[distinct_flops()[plain]] if len(board) == 3 else _turn(plain)
    return row.take(places)


def bucket_of(hole: Cards, board: Cards) -> int:
    """One hole's, which on a turn takes a tenth of the work."""
    if len(board) != 4:
        return int(buckets_on(board)[hole_index(*hole)])
    worths = _worths()[_native.turn_strengths(hole, board)]
    edges = _edges(len(board))
    profile = np.add.reduceat(worths, edges[:-1]) // np.diff(edges)
    gaps = load_table("turn_centres")[board_class(board)] - profile
    return int((gaps * gaps).sum(axis=1).argmin())


def river_buckets(strength: NDArray[np.float64]) -> NDArray[np.intp]:
    return np.minimum((_worth(strength) * BUCKETS[3]).astype(np.intp), BUCKETS[3] - 1)


def profiles(board: Cards) -> NDArray[np.float32]:
    """A row for each hole, on a flop or a turn."""
    edges = _edges(len(board))
    means = np.empty((len(HOLES), len(edges) - 1), np.float32)
    _native.strength_profiles(board, _worths(), edges.tolist(), means)
    return means


def nearest(points: NDArray[np.float32], centres: NDArray[Any]) -> NDArray[np.uint8]:
    across = np.ascontiguousarray(centres.T, np.float32)
    # Not a matrix product, which would wake the linear algebra library's threads in each worker.
    closeness = np.einsum("pk,kc->pc", points, 2 * across) - (across * across).sum(axis=0)
    found: NDArray[np.uint8] = closeness.argmax(axis=1).astype(np.uint8)
    return found


@cache
def digest() -> int:
    """A blueprint holds this, since it would be nonsense with other buckets."""
    return zlib.crc32(load_table("flop_buckets").tobytes() + load_table("turn_centres").tobytes())


@lru_cache(maxsize=DISTINCT_TURNS)
def _turn(board: Cards) -> NDArray[np.uint8]:
    return nearest(profiles(board), load_table("turn_centres")[board_class(board)])


@cache
def _edges(cards: int) -> NDArray[np.intp]:
    """Of the slices, among the full boards. Those that the hole blocks drop off the end."""
    return np.array((SLICES * comb(len(DECK) - cards - 2, 5 - cards)).round(), np.intp)


def _worth(strength: NDArray[np.float64]) -> NDArray[np.float64]:
    """Big pots are between strong hands, so differences near the top count for more."""
    cube = strength * strength * strength
    return (strength + cube * cube) / 2


@cache
def _worths() -> NDArray[np.int32]:
    strengths = np.arange(_native.BLOCKED_STRENGTH + 1) / _native.BLOCKED_STRENGTH
    return (_worth(strengths) * FULL_WORTH).astype(np.int32)
