"""The rest of a river for two ranges, with every hole and every blocker exact."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork._native import Betting, Holdings
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CARDS, HOLES
from feltwork.models.model import Floats
from feltwork.models.reading import read
from feltwork.solvers.abstraction.betting import Abstraction
from feltwork.solvers.cfr.solver import Deal, Solver
from feltwork.solvers.cfr.tree import COUNT, FIRST, build_tree


class River:
    """`ranges` are in the order of `game.seats`. Nodes are those of `solver.tree`."""

    def __init__(
        self, board: Cards, game: Abstraction, state: Betting, ranges: Sequence[Floats]
    ) -> None:
        self.game = game
        self._order, held = _holdings(board)
        weights = [holes[self._order] for holes in ranges]
        self.deal = Deal(held, [(each / each.sum()).astype(np.float32) for each in weights])
        self.solver = Solver(build_tree(game, state), [(1, len(self._order))])

    def children(self, node: int) -> range:
        first, count = self.solver.tree.nodes[node, [FIRST, COUNT]].tolist()
        return range(first, first + count)

    def by_hole(self, values: NDArray[np.floating], blocked: float = 0.0) -> Floats:
        """Spreads the solver's last axis over all 1,326 holes."""
        spread = np.full((*values.shape[:-1], len(HOLES)), blocked)
        spread[..., self._order] = values
        return spread

    def strategy(self, node: int) -> Floats:
        """Moves x holes."""
        chances = self.solver.strategy(node)
        return self.by_hole(chances, 1 / len(chances))


@lru_cache(maxsize=8)
def _holdings(board: Cards) -> tuple[NDArray[np.intp], Holdings]:
    reading = read(board)
    live = np.flatnonzero(reading.possible)
    order = live[reading.ranks[live].argsort(kind="stable")]
    ones = np.ones(len(order), np.float32)
    return order, Holdings(ones, cards=HOLE_CARDS[order], ranks=reading.ranks[order])
