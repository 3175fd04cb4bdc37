"""The whole strategy of `nash`: push or fold, a blueprint, and streets solved at the table."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from feltwork._native import Betting, BettingRound, largest_raise
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CLASSES, hole_index
from feltwork.games.action import CALL, FOLD, Action, action_of
from feltwork.games.engine import opening
from feltwork.games.event import BOARD_CARDS
from feltwork.games.setup import Setup
from feltwork.games.situation import Situation, betting_of, situation_at, states_of
from feltwork.games.view import View
from feltwork.games.words.write import verbs
from feltwork.models.model import Floats
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.betting import COMMITTED, RIVER
from feltwork.solvers.blueprints.heads_up import Blueprint, shipped
from feltwork.solvers.blueprints.ring import RingBlueprint
from feltwork.solvers.playing import ring
from feltwork.solvers.playing.blueprint_state import BlueprintState, on_board
from feltwork.solvers.playing.paths import Paths
from feltwork.solvers.playing.ranges import range_of
from feltwork.solvers.playing.resolving import ITERATIONS, Resolver
from feltwork.solvers.playing.strategy import Mix, Strategy
from feltwork.solvers.pushfold.table import nash_ranges

PUSH_FOLD_BB = 8  # heads-up, with the usual blinds alone
TINY_BB = 6  # Up to this depth, limps and small raises are answered by a solve too.
# Heads-up with antes, other blinds or pot-limit betting, a stack up to this deep is solved anew.
SOLVED_DEPTH_BB, SOLVED_DEPTH_WITH_LARGE_ANTES_BB = 8, 20
# Of the opponent's range at the first solve, spread over every hole. A ring's ranges are narrower,
# so the same share would change them more.
UNKNOWN_SHARE, UNKNOWN_SHARE_IN_A_RING = 0.3, 0.05
CACHED_STARTS = 4  # a solved turn takes up to 30 MB


@dataclass(frozen=True)
class Equilibrium:
    """It depends on public information alone, so it is also a model of whoever plays it."""

    blueprint: Blueprint | RingBlueprint | None = None  # None: the shipped one that fits the game
    iterations: int = ITERATIONS  # of each solve in no-limit; 0 plays the blueprint throughout
    solves_from: int = RIVER  # the street

    def strategy(self, situation: Situation) -> Strategy:
        """What the seat to act does with each hole."""
        if self._resolves(situation):
            return self.first_solve(situation, self.solves_from).at(situation).strategy
        return self.from_blueprint(situation)

    def mix(self, view: View) -> Mix:
        """The same for the view's hole alone."""
        if self._resolves(view):
            return self.strategy(view).mix(hole_index(*view.hole), verbs(view))
        if len(view.names) > 2:
            return ring.mix(view, self._ring_blueprint)
        if short := _short_stack(view):
            return short.mix(hole_index(*view.hole), verbs(view))
        return self._heads_up(view).mix(view.hole, verbs(view))

    def from_blueprint(self, situation: Situation) -> Strategy:
        if len(situation.names) > 2:
            return ring.strategy(situation, self._ring_blueprint)
        return _short_stack(situation) or self._heads_up(situation).strategy

    def first_solve(self, situation: Situation, street: int) -> Resolver:
        """The first point from `street` on at which two players were left, with their ranges."""
        if len(situation.names) == 2:
            return _heads_up_start(self._heads_up(situation, street), self.iterations)
        history = ring.History(first_alone(situation, street))
        return _ring_start(self, history, situation.seat)

    @cached_property
    def _ring_blueprint(self) -> RingBlueprint | None:
        return self.blueprint if isinstance(self.blueprint, RingBlueprint) else None

    def _resolves(self, situation: Situation) -> bool:
        state = betting_of(situation)
        solvable = self.iterations > 0 and state.street >= self.solves_from and len(state.live) == 2
        return solvable and situation.setup.betting != "limit"

    def _heads_up(self, situation: Situation, until: int = RIVER + 1) -> BlueprintState:
        own = self.blueprint if isinstance(self.blueprint, Blueprint) else None
        paths = _start(own, situation.setup, situation.seat)
        for state in states_of(situation):
            if paths.state.street < until:
                paths = paths.after(action_of(state.last))
        return on_board(paths, situation.board[: BOARD_CARDS[paths.state.street]])


def first_alone(situation: Situation, street: int) -> Situation:
    """The same hand when, on `street` or later, it first had only two players left."""
    alone = next(s for s in states_of(situation) if s.street >= street and len(s.live) == 2)
    return situation_at(situation, alone.steps)


def depth_bb(setup: Setup) -> float:
    """The shortest stack in big blinds. Antes shorten it, as it is counted in starting pots."""
    behind = min(stack - ante for stack, ante in zip(setup.stacks, setup.antes, strict=True))
    return max(behind, 1) / BettingRound(opening(setup)).unit


@lru_cache(maxsize=16)
def _start(blueprint: Blueprint | None, setup: Setup, hero: int) -> Paths:
    blueprint = blueprint or shipped(setup.betting == "limit", depth_bb(setup))
    return Paths(blueprint, hero, opening(setup))


@lru_cache(maxsize=CACHED_STARTS)
def _heads_up_start(line: BlueprintState, iterations: int) -> Resolver:
    own, other = line.ranges
    other = _blurred(other, line.board, UNKNOWN_SHARE)
    return Resolver(line.board, line.hero, line.state, (own, other), iterations)


@lru_cache(maxsize=CACHED_STARTS)
def _ring_start(equilibrium: Equilibrium, history: ring.History, hero: int) -> Resolver:
    start = history.situation
    [opponent] = [seat for seat in betting_of(start).live if seat != hero]
    own = range_of(hero, start, equilibrium.from_blueprint, own=True)
    other = range_of(opponent, start, equilibrium.from_blueprint, own=False)
    other = _blurred(other, start.board, UNKNOWN_SHARE_IN_A_RING)
    return Resolver(start.board, hero, betting_of(start), (own, other), equilibrium.iterations)


def _blurred(weights: Floats, board: Cards, share: float) -> Floats:
    return weights + share * float(weights.mean()) * unblocked(board)


def _short_stack(situation: Situation) -> Strategy | None:
    """Heads-up push or fold, where that is the game."""
    setup = situation.setup
    if situation.board:
        return None
    if setup.betting != "limit" and is_solved_anew(setup):
        return ring.strategy(situation, None)
    table = _push_or_fold(betting_of(situation), setup)
    if not table and setup.betting != "limit" and min(setup.stacks) <= TINY_BB * setup.big_blind:
        return ring.strategy(situation, None)
    return table


@lru_cache(maxsize=64)
def is_solved_anew(setup: Setup) -> bool:
    usual = (setup.big_blind, setup.big_blind // 2)
    if setup.betting == "nolimit" and setup.blinds == usual and not any(setup.antes):
        return False
    large_antes = sum(setup.antes) > sum(setup.blinds)
    return depth_bb(setup) <= (SOLVED_DEPTH_WITH_LARGE_ANTES_BB if large_antes else SOLVED_DEPTH_BB)


def _push_or_fold(state: Betting, setup: Setup) -> Strategy | None:
    """For the first move if it can be all-in, and for the answer to a raise that nearly is."""
    stack = min(setup.stacks) / setup.big_blind
    if not 0 < stack <= PUSH_FOLD_BB or state.steps > 1:
        return None
    push, call = nash_ranges(stack)
    most = min(state.cover, state.bets[state.turn] + state.stacks[state.turn])
    action = Action("raise", largest_raise(state)) if state.can_raise else CALL
    if not state.steps and max(action.amount, *state.bets) >= most:
        plays = push
    elif state.steps and state.to_call > max(COMMITTED * (most - state.bets[state.turn]), 0):
        plays = call
    else:
        return None
    chance, passive = plays[HOLE_CLASSES], FOLD if state.to_call else CALL
    return (
        Strategy("push or fold", {passive: 1 - chance, action: chance})
        if action != passive
        else None
    )
