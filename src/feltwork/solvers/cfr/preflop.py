"""Discounted CFR before the flop, for any number of players and all starting hands at once."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from feltwork._native import RingPreflop
from feltwork.solvers.cfr.solver import ALPHA, GAMMA, Singles
from feltwork.solvers.matchups import CLASSES, COMBOS, class_equities, class_weights

TRAIN, AVERAGE, BEST_RESPONSE = range(3)
MOST_PLAYERS = 4  # on a flop that has a correction
LEAST_ADVANTAGE_STEP = 0.05  # of the running mean of what each move costs each hand
OPPOSING_HOLES = 1225


class PreflopSolver:
    """`nodes` are records of `PreflopNode`, with `rows` moves in all and `kinds` kinds of flop.

    The caller may set `corrections`: by kind, player and class, what a flop is worth beyond a
    hand's equity, in pots. `arrivals` has the same shape, and says how often the last iteration
    came to that flop.
    """

    def __init__(self, nodes: NDArray[np.void], rows: int, kinds: int = 0) -> None:
        self.nodes, self.iterations = nodes, 0
        self.seats = int(nodes["live"][0]).bit_length()
        self.tables = np.zeros((3, rows, CLASSES), np.float32)  # regrets, strategy, advantages
        self.corrections = np.zeros((kinds, MOST_PLAYERS, CLASSES), np.float32)
        self.arrivals = np.zeros_like(self.corrections)
        self._native = RingPreflop(
            nodes.tobytes(), self.tables, _wins(), self.corrections, self.arrivals
        )

    def iterate(self) -> None:
        age = self.iterations**ALPHA
        self.iterations += 1
        self.arrivals[:] = 0
        for seat in range(self.seats):
            self._native.walk(
                seat,
                TRAIN,
                keep_positive=age / (age + 1),
                keep_negative=0.5,
                average_weight=self.iterations**GAMMA,
                advantage_step=max(1 / self.iterations, LEAST_ADVANTAGE_STEP),
            )

    def winnings(self, seat: int, mode: int) -> float:
        """What the seat takes from the pot, less its bets beyond the blind, in big blinds."""
        return float(np.average(self._native.walk(seat, mode), weights=COMBOS))

    def strategy(self, node: int) -> Singles:
        """The average strategy, as moves x classes."""
        first, count, row = (int(self.nodes[name][node]) for name in ("first", "count", "row"))
        used = self.nodes["off_book"][first : first + count, None] == 0
        weights = np.where(used, self.tables[1, row : row + count] + 1e-30, 0)
        chances: Singles = weights / weights.sum(axis=0)
        return chances


@cache
def _wins() -> Singles:
    weights = class_weights()
    holes = weights / weights.sum(axis=1, keepdims=True) * OPPOSING_HOLES
    return np.ascontiguousarray((holes * class_equities()).T, np.float32)
