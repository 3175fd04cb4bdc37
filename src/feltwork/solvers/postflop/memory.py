"""How much memory a solve needs. A tree that is too large is refused before it is built."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import perm
from typing import Generic

import numpy as np

from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import unblocked
from feltwork.cards.weights import Floats
from feltwork.errors import InputError
from feltwork.machine import check_memory
from feltwork.solvers.cfr.tree import (
    COUNT,
    STREET,
    BettingGame,
    Decision,
    State,
    Tree,
    build_tree,
    estimate_rows,
)
from feltwork.solvers.postflop.subgame import Suits

QUICK_DECISIONS = 10_000  # A tree with more is estimated before it is built.
MAX_NODES = 2_000_000  # of the betting alone
PADDING_HOLES = 4  # on average, in a row of a table
BYTES_A_CELL, COMPACT_BYTES_A_CELL = 8, 4  # a regret and a strategy sum
BYTES_A_HOLE = 32  # on each board, to find it in the showdown's sums
BYTES_A_NODE = 120
WORKING_ROWS = 3  # of floats for each node before the river, in each thread
WHAT_TO_CUT = "Cut sizes, and raises first; cap the bets on a street; or lower the stack."


@dataclass(frozen=True)
class Footprint:
    """What decides the memory of a solve, besides its tree. The fields are those of `Subgame`."""

    board: Cards
    ranges: Sequence[Floats]
    symmetries: Sequence[Suits]
    compact: bool = False
    threads: int = 1

    def of_tree(self, tree: Tree) -> int:
        """The bytes that a solve of this tree needs."""
        rows = np.zeros((6 - len(self.board), 2))
        decisions = tree.nodes[tree.nodes[:, 0] >= 0]
        np.add.at(rows, (decisions[:, STREET], decisions[:, 0]), decisions[:, COUNT])
        return self.of_rows(rows)

    def of_rows(self, rows: Floats) -> int:
        """The same from the moves in the tree, as streets x players."""
        holes = np.count_nonzero(np.array(self.ranges) * unblocked(self.board), axis=1) * 1.0
        cell = COMPACT_BYTES_A_CELL if self.compact else BYTES_A_CELL
        working = rows[:-1].sum() * WORKING_ROWS * self.threads or rows.sum()
        total = rows.sum() * BYTES_A_NODE + working * holes.max() * np.float32().itemsize
        for street, street_rows in enumerate(rows):
            per_board = street_rows @ (holes + PADDING_HOLES) * cell + holes.sum() * BYTES_A_HOLE
            total += self._boards(street) * per_board
            holes *= 1 - 2 / (len(DECK) - len(self.board) - street)  # the next card blocks some
        return int(total)

    def check(self, needed_bytes: float) -> None:
        """Refuse a solve that would not fit, and say what to cut."""
        try:
            check_memory("This tree", needed_bytes)
        except InputError as error:
            halved = "" if self.compact else " Compact storage needs half as much."
            raise InputError(f"{error} {WHAT_TO_CUT} Narrower ranges help too.{halved}") from None

    def _boards(self, dealt: int) -> float:
        """The runouts of so many cards that no symmetry makes alike (Burnside's lemma)."""
        unseen = [13 - sum(card % 4 == suit for card in self.board) for suit in range(4)]
        kept = [
            sum(count for suit, count in enumerate(unseen) if suits[suit] == suit)
            for suits in self.symmetries
        ]
        return sum(perm(cards, dealt) for cards in kept) / len(kept)


class _TooManyDecisions(Exception):
    pass


@dataclass
class _Bounded(Generic[State]):
    game: BettingGame[State]
    decisions_left: int

    def decision(self, state: State) -> Decision[State]:
        self.decisions_left -= 1
        if self.decisions_left < 0:
            raise _TooManyDecisions
        return self.game.decision(state)


def fitting_tree(game: BettingGame[State], root: State, footprint: Footprint) -> Tree:
    """Build the tree, or raise InputError if its solve would not fit in memory."""
    try:
        tree = build_tree(_Bounded(game, QUICK_DECISIONS), root)
    except _TooManyDecisions:
        rows = np.array(estimate_rows(game, root, 6 - len(footprint.board)))
        footprint.check(footprint.of_rows(np.stack([rows / 2] * 2, axis=1)))
        try:
            tree = build_tree(_Bounded(game, 0 if rows.sum() > MAX_NODES else MAX_NODES // 2), root)
        except _TooManyDecisions:
            raise InputError(f"The betting has over {MAX_NODES:,} lines. {WHAT_TO_CUT}") from None
    footprint.check(footprint.of_tree(tree))
    return tree
