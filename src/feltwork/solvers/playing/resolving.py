"""Nested subgame solving for two players (Brown and Sandholm, 2017).

The first solve of a hand trusts the ranges that it is given. After that, each bet or raise of the
opponent and each new card is solved in a gadget game, where no hole of his can expect more than the
last solve allowed it. A bet that the solve was told of, and that it makes too, needs no gadget.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from feltwork._native import Betting, in_pots
from feltwork.cards.card import Card, Cards
from feltwork.cards.holes import unblocked
from feltwork.cards.weights import Floats
from feltwork.games.action import Action, action_of
from feltwork.games.engine import advance
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.situation import Situation, states_of
from feltwork.solvers.abstraction.betting import COMMITTED
from feltwork.solvers.cfr.tree import Tree, build_tree
from feltwork.solvers.playing.ranges import TRACE, likelihood, narrowed
from feltwork.solvers.playing.strategy import Strategy
from feltwork.solvers.postflop.betting import (
    CALL_MOVE,
    BettingLine,
    SizedGame,
    Sizes,
    action_of_move,
)
from feltwork.solvers.postflop.gadget import Entry, GadgetGame
from feltwork.solvers.postflop.memory import Footprint
from feltwork.solvers.postflop.subgame import Subgame, suit_symmetries

_, FLOP, TURN, RIVER = range(len(STREETS))

ITERATIONS = 50
# By the street that is being played: its sizes, and those of each street to come.
LATER = Sizes(bets=(0.8,))
SIZES = {
    FLOP: [Sizes(bets=(0.33, 0.75), raises=(0.75,), reraises=(1.5,)), LATER, LATER],
    TURN: [Sizes(bets=(0.4, 1.1), raises=(0.75,), reraises=(1.5,)), LATER],
    RIVER: [Sizes(bets=(0.5, 1.25, 4), raises=(1,), reraises=(1.5,))],
}
RAISES_AHEAD = {FLOP: 2, TURN: 2, RIVER: 3}  # in a tree, beyond those that the street has had
LEAST_CHANCE = 0.02  # Below this, a move is a trace of the first iterations.
MOST_SOLVED_RAISES = 6  # After so many the ranges stay as they are, which bounds a move's work.
LEAST_WEIGHT = 1e-7  # of a hole in a range, so that each has a strategy
# In a gadget game, as shares of the opponent's range: what is sure to make the bet that he made,
# divided by 1 + its size in pots; and what may also enter, spread evenly over his holes.
SURE_SHARE, UNEXPECTED_SHARE = 0.15, 0.3
PLAYED_SHARE = 0.02  # A bet of less of the solved range has no range of its own to speak of.
ANSWER_EFFORT = 2  # times the iterations, for a bet that is faced: it is a far smaller tree
CACHED_STEPS = {FLOP: 0, TURN: 12, RIVER: 64}  # a solve takes some GB, 30 MB or 2 MB


class Solved(NamedTuple):
    """A node of a solved subgame, in which the hero is player 0."""

    subgame: Subgame
    node: int = 0


@dataclass(frozen=True, eq=False)
class Resolver:
    """A point of a hand after the flop, with two players left. It is solved when first asked.

    Attributes:
        ranges: the hero's and the opponent's. A hole with no weight is left out of the solves.
        solved: a solution that already covers this point.
        entry: makes the solve of this point a gadget game.
        line: the moves that are known to follow on this street. Their sizes go into the tree.
    """

    board: Cards
    hero: int
    state: Betting
    ranges: tuple[Floats, Floats]
    iterations: int = ITERATIONS
    threads: int = 1
    solved: Solved | None = None
    entry: Entry | None = None
    line: BettingLine = ()
    sizes: Mapping[int, Sequence[Sizes]] = field(default_factory=lambda: SIZES)

    def at(self, situation: Situation) -> "Resolver":
        """Follow the moves and cards from here to where the same hand now stands."""
        resolver, states = self, states_of(situation)[self.state.steps :]
        for state in states:
            if resolver.state.raises >= MOST_SOLVED_RAISES and state is not states[-1]:
                board = situation.board[: BOARD_CARDS[state.street]]
                resolver = replace(resolver, board=board, state=state, solved=None, entry=None)
                continue
            resolver = _STEPS[resolver.state.street](resolver, action_of(state.last))
            if len(resolver.board) < BOARD_CARDS[state.street]:
                resolver = _with_card(resolver, situation.board[len(resolver.board)])
        return resolver

    @cached_property
    def strategy(self) -> Strategy:
        """What the player to act does."""
        subgame, node = self._solution
        chances = subgame.strategy(node)
        chances[chances < LEAST_CHANCE] = 0
        source = f"{STREETS[self.state.street].name.lower()} solution"
        return Strategy(source, dict(zip(self._children, chances / chances.sum(0), strict=True)))

    def evs(self) -> Floats:
        """What the hero, who is to act, wins beyond a fold, in chips, as actions x holes."""
        subgame, node = self._solution
        bets = self.state.bets
        paid = bets[self.hero] + (self.state.pot - sum(bets[seat] for seat in self._seats)) / 2
        return subgame.evs(node, 0, against=self.opponent_range) + paid

    @property
    def opponent_range(self) -> Floats:
        """In a gadget game, the range with which he comes to enter."""
        return self._solution.subgame.ranges[1] if self.entry else self.ranges[1]

    def after(self, action: Action) -> "Resolver":
        """The point after a move. If that ends a street, call `with_card` on it."""
        (subgame, _), own, other = self._solution, self.ranges[0], self.opponent_range
        mine, chance = self.state.turn == self.hero, likelihood(self.strategy, self.state, action)
        node = self._children.get(action)
        solved, entry = None if node is None else Solved(subgame, node), None
        if mine:
            own = own * (chance + TRACE) if solved else narrowed(own, chance)
        elif self.line and chance @ other >= PLAYED_SHARE * other.sum():
            other = other * (chance + TRACE)
        elif action.kind == "raise":
            before, other, solved = other, narrowed(other, chance), None
            optional = before / before.mean() + _unexpected(before)
            sure = other * SURE_SHARE / (1 + in_pots(self.state, action.amount))
            entry = Entry(sure, optional, self._opponent_values)
        else:
            other = narrowed(other, chance)
        state, ranges = advance(self.state, action), (own, other)
        return replace(
            self, state=state, ranges=ranges, solved=solved, entry=entry, line=self.line[1:]
        )

    def with_card(self, card: Card) -> "Resolver":
        """The start of the next street, once the betting on this one is over."""
        assert self.solved, "a check or a call is in every tree"
        (subgame, node), left = self.solved, unblocked((card,))
        own, other = (weights * left for weights in self.ranges)
        values = subgame.evs(node, 1, (card,), best=True, against=own).max(axis=0)
        entry = Entry(other / other.mean(), _unexpected(other), values)
        board = (*self.board, card)
        return replace(self, board=board, ranges=(own, other), solved=None, entry=entry)

    @cached_property
    def _opponent_values(self) -> Floats:
        """The most that each of his holes can get here, by the solution."""
        subgame, node = self._solution
        values: Floats = subgame.evs(node, 1, best=True, against=self.ranges[0]).max(axis=0)
        return values

    @cached_property
    def _children(self) -> dict[Action, int]:
        subgame, node = self._solution
        sizes = subgame.tree.sizes
        return {action_of_move(int(sizes[child])): child for child in subgame.children(node)}

    @cached_property
    def _seats(self) -> tuple[int, int]:
        [opponent] = set(self.state.live) - {self.hero}
        return self.hero, opponent

    @cached_property
    def _solution(self) -> Solved:
        if self.solved:
            return self.solved
        own, other = (_floored(weights) for weights in self.ranges)
        tree = self._tree()
        if self.state.street == FLOP:  # the others always fit
            symmetries = suit_symmetries(self.board, (own, other))
            footprint = Footprint(self.board, (own, other), symmetries, threads=self.threads)
            footprint.check(footprint.of_tree(tree))
        if self.entry:
            subgame: Subgame = GadgetGame(tree, self.board, own, self.entry, self.threads)
        else:
            subgame = Subgame(tree, self.board, (own, other), threads=self.threads)
        subgame.iterate(self.iterations * (ANSWER_EFFORT if self.state.to_call else 1))
        return Solved(subgame)

    def _tree(self) -> Tree:
        sizes = [(each, each) for each in self.sizes[self.state.street]]
        known = sum(move > CALL_MOVE for move in self.line)
        most_raises = self.state.raises + max(RAISES_AHEAD[self.state.street], known + 1)
        game = SizedGame(self.state, self._seats, sizes, COMMITTED, most_raises).along(self.line)
        return build_tree(game, game.start)


_STEPS = {street: lru_cache(maxsize=kept)(Resolver.after) for street, kept in CACHED_STEPS.items()}
_with_card = lru_cache(maxsize=4)(Resolver.with_card)


def _floored(weights: Floats) -> Floats:
    return np.where(weights > 0, np.maximum(weights / weights.max(), LEAST_WEIGHT), 0)


def _unexpected(weights: Floats) -> Floats:
    return np.where(weights > 0, UNEXPECTED_SHARE, 0.0)
