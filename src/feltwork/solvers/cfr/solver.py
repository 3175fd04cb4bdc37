"""Vector-form CFR: a tree with its regrets and cumulative strategy, and the passes over it.

An information set is a node of the tree, a class of board and a bucket. The traversal itself, with
the regret update, is in native/cfr.hpp.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork._native import CfrTables, Holdings
from feltwork.solvers.cfr.tree import COUNT, ROW, STREET, Tree

Singles: TypeAlias = NDArray[np.float32]

# The strategy of a player in a pass: regret matching, the average so far, or a best response.
CURRENT, AVERAGE, BEST = range(3)

# Discounted CFR (Brown and Sandholm, 2019). After t iterations, positive regrets are multiplied by
# t^ALPHA / (t^ALPHA + 1) and negative ones by t^BETA / (t^BETA + 1). Iteration t has the weight
# t^GAMMA in the average strategy. The paper's gamma is 2.
ALPHA, BETA, GAMMA = 1.5, 0, 3


@dataclass(frozen=True)
class Deal:
    """What the players may hold, and how likely each holding is for each of them."""

    held: Holdings
    ranges: Sequence[Singles]


class Solver:
    """The CFR tables of one game for two players.

    Args:
        tree: the betting.
        shapes: for each street, the number of classes of board and of buckets in each.
        threads: for a pass. The result does not depend on it.
    """

    def __init__(self, tree: Tree, shapes: Sequence[tuple[int, int]], threads: int = 1) -> None:
        self.tree, self.threads, self.iterations = tree, threads, 0
        sizes = [(classes, tree.rows(s), buckets) for s, (classes, buckets) in enumerate(shapes)]
        self.regrets = [np.zeros(size, np.float32) for size in sizes]
        self.cumulative_strategy = [np.zeros(size, np.float32) for size in sizes]
        self.tables = CfrTables(tree.nodes, tree.stakes, self.regrets, self.cumulative_strategy)

    def walk(self, deal: Deal, player: int, own: int, other: int, **more: Any) -> Singles:
        """Traverse the tree once, and return the counterfactual value of each holding.

        Args:
            deal: the holdings and both ranges.
            player: the traverser, 0 or 1.
            own: the traverser's strategy: `CURRENT`, `AVERAGE` or `BEST`.
            other: the opponent's strategy: `CURRENT` or `AVERAGE`.
            more: the weights and discounts of `CfrTables.walk`. Without them nothing is learned.
        """
        reach = deal.ranges[1 - player]
        values = np.empty_like(reach)
        self.tables.walk(
            deal.held, reach, values, player=player, own=own, other=other, threads=self.threads,
            **more,
        )  # fmt: skip
        return values

    def iterate(self, deal: Deal) -> None:
        """One iteration of discounted CFR, with alternating updates, over every board of `deal`."""
        positive, negative = self.iterations**ALPHA, self.iterations**BETA
        self.iterations += 1
        for traverser in (0, 1):
            self.walk(
                deal,
                traverser,
                CURRENT,
                CURRENT,
                weight=1,
                average_weight=self.iterations**GAMMA,
                keep_positive=positive / (positive + 1),
                keep_negative=negative / (negative + 1),
            )

    def winnings(self, deal: Deal, player: int, own: int, **more: Any) -> float:
        """What `player` wins a hand with the strategy `own`, against the opponent's average."""
        values, weights = self.walk(deal, player, own, AVERAGE, **more), deal.ranges[player]
        unblocked = unblocked_reach(deal, player)
        return float((values * weights).sum(dtype=float) / (unblocked * weights).sum(dtype=float))

    def value_and_exploitability(self, deal: Deal) -> tuple[float, float]:
        """Player 0's value, and what a best response wins in the mean over both seats."""
        gains = self.winnings(deal, 0, BEST) + self.winnings(deal, 1, BEST)
        return self.winnings(deal, 0, AVERAGE), max(gains / 2, 0.0)

    def strategy(self, node: int, board_class: int = 0) -> NDArray[np.float64]:
        """The average strategy at `node`, as actions x buckets; uniform for an unreached bucket."""
        street, count, row = self.tree.nodes[node, [STREET, COUNT, ROW]]
        table = self.cumulative_strategy[street][board_class]
        sums = table[row : row + count].astype(float) + 1e-300
        chances: NDArray[np.float64] = sums / sums.sum(axis=0)
        return chances


def unblocked_reach(deal: Deal, player: int) -> Singles:
    """For each holding of `player`, the weight of the opponent's range after card removal."""
    unblocked = np.empty_like(deal.ranges[player])
    deal.held.against_all(deal.ranges[1 - player], unblocked)
    return unblocked
