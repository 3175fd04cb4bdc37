"""A strategy for any rules, at once: the shipped one, or a quick solve of a smaller game."""

import random
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from feltwork.cards.weights import Floats
from feltwork.games.bitpoker import BitRules
from feltwork.solvers.bitpoker.cfr import BitSolver
from feltwork.solvers.bitpoker.game import shape_of
from feltwork.solvers.bitpoker.strategy import Strategy, load_strategy
from feltwork.solvers.tables import FOLDER

SHIPPED = FOLDER / "bitpoker.npz"
# A quick solve is a fixed amount of work that takes a small part of an answer's second.
QUICK_CARDS, QUICK_BETS, QUICK_ITERATIONS = 8, 12, 60
CACHED_RULES = 64


@dataclass(frozen=True)
class FittedStrategy:
    """A strategy, and the bet that each of its own stands for."""

    strategy: Strategy
    amounts: Floats

    def card(self, card: int, rules: BitRules, rng: random.Random) -> int:
        """The strategy's card at the same place in the order."""
        theirs, ours = shape_of(rules)[0], len(self.strategy.first.bets)
        place = card - rules.min_card
        return place if theirs == ours else (place * ours + rng.randrange(ours)) // theirs

    def place(self, bet: int, rng: random.Random) -> int:
        """The strategy's bet for a real one: one of its two neighbours, more often the nearer."""
        exact = float(np.interp(bet, self.amounts, np.arange(len(self.amounts))))
        return int(exact) if exact.is_integer() else int(exact + rng.random())


@cache
def shipped() -> tuple[BitRules, Strategy]:
    """The usual rules, and the strategy for them that comes with feltwork."""
    return load_strategy(SHIPPED)


def fit(rules: BitRules) -> FittedStrategy:
    """A strategy for `rules`: the shipped one, or a quick solve with fewer cards and bets."""
    return _fit(shape_of(rules)[0], rules.min_stake, rules.max_stake)


@lru_cache(maxsize=CACHED_RULES)
def _fit(cards: int, low: int, high: int) -> FittedStrategy:
    usual, strategy = shipped()
    if (cards, low, high) == (shape_of(usual)[0], usual.min_stake, usual.max_stake):
        return FittedStrategy(strategy, strategy.stakes)
    # What counts is one bet's ratio to another. The 1 allows a smallest stake of 0.
    spaced = np.geomspace(low + 1, high + 1, QUICK_BETS - 1).round() - 1
    amounts = np.union1d(spaced, low + 1)  # the cheapest way to put the smallest bet to the test
    if high - low < QUICK_BETS:
        amounts = np.arange(low, high + 1.0)
    solver = BitSolver(min(cards, QUICK_CARDS), amounts)
    solver.iterate(QUICK_ITERATIONS)
    return FittedStrategy(solver.strategy(), amounts)
