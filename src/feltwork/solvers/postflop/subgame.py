"""The solver itself: discounted CFR on a betting tree, for two ranges on every runout."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import permutations
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork._native import PostflopTables
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLE_CARDS, HOLES, unblocked
from feltwork.cards.weights import Floats
from feltwork.solvers.cfr.tree import COUNT, FIRST, SHOWDOWN, STREET, Tree

Suits: TypeAlias = tuple[int, ...]  # what each suit becomes

# Discounted CFR (Brown and Sandholm, 2019). The paper's gamma is 2.
ALPHA, BETA, GAMMA = 1.5, 0.0, 3.0
# The current strategy's share of the average is this over the iterations. It decides for a hole
# that has not reached a node since the first iterations.
TRACE = 0.02
LEAST_REACH_SHARE = 1e-5  # A hole that meets less of the opponent's reach has only rounding noise.
LEAST_WEIGHT = 1e-20  # of the heaviest hole's. Regrets from less would underflow.
SAME_SUITS: Suits = (0, 1, 2, 3)


class Rake(NamedTuple):
    """The house takes this share of each pot, up to `cap`, which is in the unit of the stakes."""

    share: float = 0.0
    cap: float = inf


NO_RAKE = Rake()


class Subgame:
    """A tree from `build_tree`, whose street 0 is that of `board`, and what CFR has learned of it.

    `ranges` are the 1,326 weights of players 0 and 1, on any scale. Values are in the unit of the
    tree's stakes. Wherever a node is named, `dealt` is the cards that have come since `board`.
    `symmetries` are those of the suits to use: by default all that the board and ranges have.
    `compact` keeps the tables in 16 bits. No result depends on `threads`.
    """

    def __init__(
        self,
        tree: Tree,
        board: Cards,
        ranges: Sequence[Floats],
        *,
        rake: Rake = NO_RAKE,
        symmetries: Sequence[Suits] | None = None,
        compact: bool = False,
        threads: int = 1,
    ) -> None:
        self.tree, self.board, self.rake = tree, board, rake
        possible = np.array(ranges, float) * unblocked(board)
        peaks = possible.max(axis=1, keepdims=True)
        self.ranges = possible / np.where(peaks > 0, peaks, 1)
        self.ranges[self.ranges < LEAST_WEIGHT] = 0
        if symmetries is None:
            symmetries = suit_symmetries(board, self.ranges)
        self.symmetries = symmetries
        weights = self.ranges.astype(np.float32)
        self.tables = PostflopTables(
            tree.nodes, _payoffs(tree, rake), board, weights, symmetries, compact, threads
        )
        self.iterations = 0
        self._total_weight = 0.0

    def iterate(self, times: int = 1) -> None:
        """Update each player in turn, so many times."""
        for _ in range(times):
            t = max(self.iterations, 1)
            alpha_t, beta_t = t**ALPHA / (t**ALPHA + 1), t**BETA / (t**BETA + 1)
            self.iterations += 1
            weight = self.iterations**GAMMA
            self._total_weight += weight
            self._update(alpha_t, beta_t, weight)

    def _update(self, alpha_t: float, beta_t: float, weight: float) -> None:
        for player in (0, 1):
            self.tables.train(player, alpha_t, beta_t, weight)

    def respond(self, player: int) -> None:
        """In place of any iterations: play an exact best response to an opponent who is locked."""
        self._total_weight = 1.0
        self.tables.respond(player, self.trace)

    @property
    def trace(self) -> float:
        """The weight of the current strategy in the average."""
        return self._total_weight * TRACE / max(self.iterations, 1)

    def children(self, node: int) -> range:
        """The node that each move leads to."""
        first, count = self.tree.nodes[node, FIRST : COUNT + 1].tolist()
        return range(first, first + count)

    def lock(self, node: int, chances: Floats, dealt: Sequence[int] = ()) -> None:
        """Fix chances, as moves x holes. The moves that are NaN share the rest, and are solved.

        The lock holds on every runout that a symmetry in use makes like this one.
        """
        self.tables.lock(node, dealt, np.ascontiguousarray(chances, np.float32))

    def strategy(self, node: int, dealt: Sequence[int] = ()) -> Floats:
        """The average strategy, as moves x holes. It is even for a hole outside the range."""
        moves = len(self.children(node))
        chances = np.full((moves, len(HOLES)), 1 / max(moves, 1), np.float32)
        self.tables.strategy(node, dealt, self.trace, chances)
        return chances.astype(float)

    def reach(self, node: int, dealt: Sequence[int] = ()) -> Floats:
        """Each player's range at a node, as players x holes: weights times his own chances."""
        reach: Floats = self.ranges * unblocked(tuple(DECK[card] for card in dealt))
        firsts, counts = self.tree.nodes[:, FIRST], self.tree.nodes[:, COUNT]
        while node:
            parent = int(((firsts <= node) & (node < firsts + counts)).argmax())
            actor, street, first = self.tree.nodes[parent, :COUNT].tolist()
            reach[actor] *= self.strategy(parent, dealt[:street])[node - first]
            node = parent
        return reach

    def evs(
        self,
        node: int,
        player: int,
        dealt: Sequence[int] = (),
        *,
        best: bool = False,
        against: Floats | None = None,
    ) -> Floats:
        """What each hole wins from a node on. NaN for one that meets no hole of the opponent.

        Where the player acts there is a row for each move, and elsewhere one row. With `best`, he
        plays a best response from there on. `against` replaces the opponent's reach at the node.
        """
        reach = self.reach(node, dealt)[1 - player] if against is None else against
        values = self._mean_values(node, dealt, player, reach, best)
        acts = len(values) > 1 and self.tree.nodes[node, 0] == player
        return values[1:] if acts else values[:1]

    def equities(self, player: int, reach: Floats, dealt: Sequence[int] = ()) -> Floats:
        """Each hole's share of the pot at a showdown with the opponent's `reach` at some node."""
        shares: Floats = self._mean_values(len(self.tree.nodes), dealt, player, reach)[0]
        return shares.clip(0, 1)

    def value(self, player: int, *, best: bool = False) -> float:
        """What the player wins a hand from the opponent's average strategy."""
        cfv = self._cfvs(0, (), player, self.ranges[1 - player], best)[0]
        return float((cfv * self.ranges[player]).sum()) / self._pair_weight

    @cached_property
    def _pair_weight(self) -> float:
        """Of all the pairs of holes that can be dealt."""
        return float((unblocked_reach(self.ranges[1]) * self.ranges[0]).sum())

    def exploitability(self) -> float:
        """The mean of what the two players would gain by a best response, within their locks."""
        gains = self.value(0, best=True) + self.value(1, best=True)
        if self.rake.share:  # without it, the two values add up to nothing
            gains -= self.value(0) + self.value(1)
        return max(gains / 2, 0.0)

    def _cfvs(
        self, node: int, dealt: Sequence[int], player: int, reach: Floats, best: bool
    ) -> Floats:
        decides = node < len(self.tree.nodes) and self.tree.nodes[node, STREET] == len(dealt)
        moves = len(self.children(node)) if decides else 0
        cfvs = np.empty((1 + moves, len(HOLES)), np.float32)
        self.tables.values(node, dealt, player, best, self.trace, reach.astype(np.float32), cfvs)
        return cfvs.astype(float)

    def _mean_values(
        self, node: int, dealt: Sequence[int], player: int, reach: Floats, best: bool = False
    ) -> Floats:
        reach = reach / (reach.max() or 1)
        met = unblocked_reach(reach)
        held = (self.ranges[player] > 0) & unblocked(tuple(DECK[card] for card in dealt))
        met[~held | (met <= LEAST_REACH_SHARE * reach.sum())] = np.nan
        return self._cfvs(node, dealt, player, reach, best) / met


def unblocked_reach(reach: Floats) -> Floats:
    """For each hole, the weight of the opponent's holes that share no card with it."""
    high, low = HOLE_CARDS.T
    with_card = np.bincount(high, reach, len(DECK)) + np.bincount(low, reach, len(DECK))
    met: Floats = reach.sum() - with_card[high] - with_card[low] + reach
    return met.clip(0)


def suit_symmetries(
    board: Cards, by_hole: Iterable[Floats], fixed: Iterable[int] = ()
) -> list[Suits]:
    """The changes of suits that keep the board, each array over holes, and each `fixed` card."""
    if len(board) == 5:
        return [SAME_SUITS]  # no card is left to deal
    arrays, kept_suits, found = list(by_hole), {card % 4 for card in fixed}, []
    for suits in permutations(SAME_SUITS):
        if any(suits[suit] != suit for suit in kept_suits):
            continue
        if {card - card % 4 + suits[card % 4] for card in board} != set(board):
            continue
        low, high = np.sort(HOLE_CARDS // 4 * 4 + np.array(suits)[HOLE_CARDS % 4]).T
        swapped = high * (high - 1) // 2 + low
        if all(np.array_equal(each, each[..., swapped], equal_nan=True) for each in arrays):
            found.append(suits)
    return found


def _payoffs(tree: Tree, rake: Rake) -> NDArray[np.float32]:
    """For each terminal node: what the better hand wins, and what each player gets in any case."""
    stakes, showdown = tree.stakes.astype(float), tree.nodes[:, 0] == SHOWDOWN
    half_rake = np.minimum(2 * abs(stakes) * rake.share, rake.cap) / 2
    won = stakes - np.sign(stakes) * half_rake
    folded = np.where(showdown, 0, won)
    columns = [np.where(showdown, won, 0), folded - half_rake, -folded - half_rake]
    return np.stack(columns, axis=1).astype(np.float32)
