"""AIVAT's control variates for the cards: columns of numbers that each have a mean of zero.

They need no policy, so bots may be black boxes. docs/method/estimators.md gives the method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from feltwork._native import TIERS, board_luck
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CARDS, HOLE_CLASSES
from feltwork.cards.preflop import preflop_table
from feltwork.cards.weights import Floats
from feltwork.games.table import Table

# The columns of `_native.board_luck`. For each street after the flop and each of two scales:
# a cell for behind or ahead, by own tier and by the best opponent's, and then the pot share.
CELLS = 2 * TIERS * TIERS + 1
BOARD_SHAPE = (3, 2, CELLS)
NATIVE_COLUMNS = 3 * 2 * CELLS + 1  # the last is the luck of all-ins, which needs no weight
CELL_KINDS = np.indices((2, TIERS, TIERS)).reshape(3, -1)  # ahead, own tier, the opponent's
# No hand is ahead from a lower tier, or behind from a higher one.
_POSSIBLE = (2 * CELL_KINDS[0] - 1) * (CELL_KINDS[1] - CELL_KINDS[2]) >= 0
BOARD_COLUMNS = np.flatnonzero(np.broadcast_to(np.append(_POSSIBLE, True), BOARD_SHAPE))

# Holes fall into tiers at these shares of all holes, by their equity against one random hole.
HOLE_TIER_SHARES = (0.3, 0.6, 0.8, 0.9, 0.96)
HOLE_TIERS = len(HOLE_TIER_SHARES) + 1
COLUMNS = len(BOARD_COLUMNS) + HOLE_TIERS**2
MOST_ROWS = 1_000  # for one sitting, which bounds its memory


@cache
def _hole_tiers() -> tuple[NDArray[np.intp], Floats]:
    """The tier of any two cards, and the exact chance of each pair of tiers in two seats."""
    strength = np.array(preflop_table())[HOLE_CLASSES, 0]
    tiers = np.searchsorted(np.quantile(strength, HOLE_TIER_SHARES), strength)
    high, low = HOLE_CARDS.T
    by_cards = np.zeros((52, 52), dtype=np.intp)
    by_cards[high, low] = by_cards[low, high] = tiers
    holding = np.zeros((HOLE_TIERS, 52))
    np.add.at(holding, (tiers[:, None], HOLE_CARDS), 1)
    sizes = np.bincount(tiers)
    # Pairs of holes that share a card come out; a hole with itself has then come out twice.
    pairs = np.outer(sizes, sizes) - holding @ holding.T + np.diag(sizes)
    return by_cards, pairs / pairs.sum()


def hole_luck(holes: NDArray[np.integer]) -> Floats:
    """For each deal of a deals x seats x 2 array: which tiers met, less how often they do."""
    return _tiers_met(_tiers_held(holes))


def range_hole_luck(holes: Sequence[Cards], seat: int, weights: Floats) -> Floats:
    """The mean of one deal's `hole_luck`, where a seat has each hole with these chances."""
    held = _tiers_held(np.array([holes]))
    held[0, seat] = np.bincount(_tier_by_hole(), weights, HOLE_TIERS)
    return _tiers_met(held).ravel()


@cache
def _tier_by_hole() -> NDArray[np.intp]:
    return _hole_tiers()[0][HOLE_CARDS[:, 0], HOLE_CARDS[:, 1]]


def _tiers_held(holes: NDArray[np.integer]) -> Floats:
    held: Floats = np.eye(HOLE_TIERS)[_hole_tiers()[0][holes[..., 0], holes[..., 1]]]
    return held


def _tiers_met(held: Floats) -> Floats:
    earlier = held.cumsum(axis=1) - held
    met = earlier.transpose(0, 2, 1) @ held
    seats = held.shape[1]
    luck: Floats = met / (seats * (seats - 1) / 2) - _hole_tiers()[1]
    return luck.reshape(len(held), HOLE_TIERS**2)


@dataclass(frozen=True)
class Luck:
    """A sitting's control variates, in chips. A row is one deal, or in a long sitting a few."""

    all_ins: Floats  # row, player
    columns: NDArray[np.float32]  # row, player, column; heads-up, only the first player
    boards: int  # how many were looked at: a measure of the work

    def minus(self, other: "Luck") -> "Luck":
        """The first player's luck here, less its luck in `other`."""
        all_ins = (self.all_ins - other.all_ins)[:, :1]
        return Luck(all_ins, self.columns[:, :1] - other.columns[:, :1], self.boards + other.boards)


def deals_per_row(deals: int) -> int:
    """How many of a sitting's `deals` share a row, so that it has `MOST_ROWS` at most."""
    return -(-deals // MOST_ROWS)


class LuckMeter:
    """Measures the control variates of one sitting.

    Args:
        seats: at the table.
        deals: in the sitting.
        seed: for sampling the boards to come.
        dead: cards that are left out of the deck.
    """

    def __init__(self, seats: int, deals: int, seed: int, dead: Cards = ()) -> None:
        self._step, self._seed, self._dead = deals_per_row(deals), seed % 2**63, dead
        self._rows = np.zeros((-(-deals // self._step), seats, NATIVE_COLUMNS))
        self._holes: list[tuple[Cards, ...]] = []
        self._boards = 0

    def add(self, tables: Sequence[Table], players: list[list[int]]) -> None:
        """Measure one deal: its finished `tables`, and for each the `players` by seat."""
        deal, first = len(self._holes), tables[0]
        holes, hands = tuple(first.holes), [table.states for table in tables]
        row = self._rows[deal // self._step]
        seed = self._seed + deal
        self._boards += board_luck(holes, first.board, self._dead, seed, hands, players, row)
        self._holes.append(holes)

    def luck(self) -> Luck:
        """The control variates of the deals so far."""
        seats, starts = self._rows.shape[1], np.arange(0, len(self._holes), self._step)
        rows = self._rows[: len(starts)]
        cards = np.frombuffer(bytes(chain.from_iterable(chain(*self._holes))), np.uint8)
        measured = 1 if seats == 2 else seats
        columns = np.empty((len(rows), measured, COLUMNS), np.float32)
        columns[..., : len(BOARD_COLUMNS)] = rows[:, :measured].take(BOARD_COLUMNS, axis=2)
        by_row = np.add.reduceat(hole_luck(cards.reshape(-1, seats, 2)), starts)
        columns[..., len(BOARD_COLUMNS) :] = by_row[:, None]
        return Luck(rows[..., -1].copy(), columns, self._boards)
