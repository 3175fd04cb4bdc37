"""Kuhn's and Leduc's poker: small games whose values are known."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from feltwork._native import Holdings
from feltwork.solvers.cfr.solver import Deal, Solver
from feltwork.solvers.cfr.tree import (
    CALL_SIZE,
    FOLD_SIZE,
    FOLDED,
    SHOWDOWN,
    Decision,
    Terminal,
    build_tree,
)


class Round(NamedTuple):
    """The public state of a toy game."""

    street: int = 0
    moves: int = 0  # on this street
    raises: int = 0
    paid: int = 1  # by the player to act; each antes one chip


@dataclass(frozen=True)
class Toy:
    """One card each. A second street shows one more, and a pair with it beats any high card."""

    ranks: tuple[int, ...]  # of the deck's cards, rising
    bets: tuple[int, ...]  # for each street
    cap: int

    def decision(self, state: Round) -> Decision[Round]:
        """Who acts in `state`, and where each move leads."""
        street, moves, raises, paid = state
        actor, last = moves % 2, len(self.bets) - 1
        level = paid + (self.bets[street] if raises else 0)
        called: Round | Terminal = Round(street, 1, 0, level)
        if moves:
            called = (
                Round(street + 1, paid=level) if street < last else Terminal(SHOWDOWN, last, level)
            )
        options = [(CALL_SIZE, called)]
        if raises:
            options.insert(0, (FOLD_SIZE, Terminal(FOLDED, street, paid if actor else -paid)))
        if raises < self.cap:
            options.append((self.bets[street], Round(street, moves + 1, raises + 1, level)))
        return Decision(actor, street, options)

    def solver(self) -> Solver:
        """An untrained solver, with a bucket for each card."""
        cards = len(self.ranks)
        return Solver(build_tree(self, Round()), [(1, cards), (cards, cards - 1)][: len(self.bets)])

    def deal(self) -> Deal:
        """Every card that a player may hold, and for a second street every board card."""
        deck, ranks = np.arange(len(self.ranks)), np.array(self.ranks)
        pairs = np.stack([deck, deck + len(deck)], axis=1)  # the second card blocks nothing
        branches = []
        for board in deck.tolist() if len(self.bets) > 1 else ():
            values = np.where(ranks == ranks[board], ranks + len(deck), ranks)  # a pair is best
            order = np.array([card for card in values.argsort() if card != board])
            becomes = np.full(len(deck), -1)
            becomes[order] = np.arange(len(order))
            ones = np.ones(len(order), np.float32)
            held = Holdings(ones, board_class=board, cards=pairs[order], ranks=values[order])
            branches.append((becomes, held))
        ones = np.ones(len(deck), np.float32)
        return Deal(Holdings(ones, cards=pairs, ranks=ranks, branches=branches), (ones, ones))


TOYS = {
    "kuhn": Toy(ranks=(0, 1, 2), bets=(1,), cap=1),
    "leduc": Toy(ranks=(0, 0, 1, 1, 2, 2), bets=(2, 4), cap=2),
}
