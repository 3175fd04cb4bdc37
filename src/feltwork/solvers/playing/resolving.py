"""A river solved anew at each move of the opponent, with the size that he really bet."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from feltwork._native import Betting, in_pots
from feltwork.cards.card import Cards
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.models.model import Floats
from feltwork.solvers.abstraction.betting import Abstraction, Menu
from feltwork.solvers.cfr.tree import build_tree
from feltwork.solvers.playing.ranges import TRACE, narrowed
from feltwork.solvers.playing.strategy import Choices, Strategy
from feltwork.solvers.postflop.subgame import Subgame

ITERATIONS = 40
OPENING_MENU: Menu = ((0.5, 1.25), (1,))
ANSWERING_MENU: Menu = ((0.75,), (0.75,))  # once the size that matters is known
LEAST_CHANCE = 0.02  # Below this, a move is a trace of the first iterations.
MOST_SOLVED_RAISES = 6  # After so many the ranges stay as they are, which bounds a move's work.
LARGEST_ALL_IN_POTS = 10
LEAST_WEIGHT = 1e-7  # of a hole in a range, so that each has a strategy
CACHED_STEPS = 64


class _Sizes(Abstraction):
    """A vast all-in gains next to nothing, and its stakes would swamp so short a solve."""

    def totals(self, state: Betting) -> list[int]:
        totals = super().totals(state)
        if (
            state.steps in self.only
            or not totals
            or in_pots(state, totals[-1]) <= LARGEST_ALL_IN_POTS
        ):
            return totals
        return totals[:-1] or [state.pot_raise(1)]


class Solved(NamedTuple):
    """A node of a solved subgame, in which the hero is player 0."""

    game: Abstraction
    subgame: Subgame
    node: int = 0


@dataclass(frozen=True, eq=False)
class Resolver:
    """A point on the river. `solved` is a solution that already covers it, and the node there."""

    board: Cards
    hero: int
    state: Betting
    ranges: tuple[Floats, Floats]  # the hero's and the opponent's
    iterations: int = ITERATIONS
    solved: Solved | None = None

    @cached_property
    def solution(self) -> Solved:
        return self.solved or self._solve({})

    @cached_property
    def choices(self) -> Choices:
        """What the hero, who is to act, does."""
        chances = self.solution.subgame.strategy(self.solution.node)
        chances[chances < LEAST_CHANCE] = 0
        return dict(zip(self.actions(), chances / chances.sum(axis=0), strict=True))

    @cached_property
    def strategy(self) -> Strategy:
        return Strategy("river solution", self.choices)

    def actions(self) -> list[Action]:
        raises = [Action("raise", total) for total in self.solution.game.totals(self.state)]
        return [FOLD] * bool(self.state.to_call) + [CALL, *raises]

    @lru_cache(maxsize=CACHED_STEPS)  # noqa: B019 - the cache is what keeps them
    def after(self, action: Action, last: bool) -> "Resolver":
        """`last` is for the move that the hero must now answer."""
        state, (own, other) = advance(self.state, action), self.ranges
        mine = self.state.turn == self.hero
        if self.state.raises >= MOST_SOLVED_RAISES and not last:
            return replace(self, state=state, solved=None)
        if mine and action in self.choices:
            ranges = own * (self.choices[action] + TRACE), other
            return replace(self, state=state, ranges=ranges, solved=None)
        raised = action.kind == "raise"
        solved = self._solve({self.state.steps: action.amount} if raised else {})
        place = -1 if raised else 0
        chance, node = solved.subgame.strategy(0)[place], solved.subgame.children(0)[place]
        if mine:
            return replace(self, state=state, ranges=(narrowed(own, chance), other), solved=None)
        return replace(
            self,
            state=state,
            ranges=(own, narrowed(other, chance)),
            solved=solved._replace(node=node),
        )

    def _solve(self, only: dict[int, int]) -> Solved:
        seats = (self.hero, *(seat for seat in self.state.live if seat != self.hero))
        menu, raises = ANSWERING_MENU if only else OPENING_MENU, self.state.raises + 4
        game = _Sizes([menu], seats, self.state.pot, raises, only)
        ranges = [np.maximum(each / each.max(), LEAST_WEIGHT) for each in self.ranges]
        subgame = Subgame(build_tree(game, self.state), self.board, ranges)
        subgame.iterate(self.iterations)
        return Solved(game, subgame)
