"""The whole heads-up strategy: push or fold, a blueprint, and a river solved at the table."""

from dataclasses import dataclass
from functools import lru_cache

from feltwork._native import Betting
from feltwork.cards.holes import HOLE_CLASSES
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import opening
from feltwork.games.event import BOARD_CARDS, RAISES
from feltwork.games.setup import Setup
from feltwork.games.situation import Situation, betting_of, states_of
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.betting import COMMITTED, RIVER, largest
from feltwork.solvers.blueprints.heads_up import Blueprint, shipped
from feltwork.solvers.playing.blueprint_state import BlueprintState, Choices
from feltwork.solvers.playing.resolving import ITERATIONS, Resolver
from feltwork.solvers.pushfold.table import nash_ranges

PUSH_FOLD_BB = 8
UNKNOWN_SHARE = 0.05  # of the opponent's river range, spread over every hole


@dataclass(frozen=True)
class Equilibrium:
    """It depends on public information alone, so it is also a model of whoever plays it."""

    blueprint: Blueprint | None = None  # None: the shipped one that fits the game
    iterations: int = ITERATIONS  # of a no-limit river's solve; 0 plays the blueprint there

    def choices(self, situation: Situation) -> tuple[str, Choices]:
        """Where the strategy comes from, and the strategy of the seat to act."""
        state, setup = betting_of(situation), situation.setup
        if short := _push_or_fold(state, setup):
            return "push or fold", short
        if state.street == RIVER and self.iterations and setup.betting != "limit":
            return "river solution", self.river(situation).choices
        return "blueprint", self._trail(situation).choices

    def river(self, situation: Situation) -> Resolver:
        return resolved(_river_start(self._trail(situation, RIVER), self.iterations), situation)

    def _trail(self, situation: Situation, until: int = RIVER + 1) -> BlueprintState:
        trail = _start(self.blueprint, situation.setup, situation.seat)
        for state in states_of(situation):
            if trail.state.street < until:
                trail = trail.after(_move(state), situation.board[: BOARD_CARDS[state.street]])
        return trail


def resolved(resolver: Resolver, situation: Situation) -> Resolver:
    """From the start of the river to where the hand stands."""
    states = states_of(situation)[resolver.state.steps :]
    for state in states:
        last = state is states[-1] and state.raises > 2
        resolver = resolver.after(_move(state), last)
    return resolver


def _move(after: Betting) -> Action:
    return Action("raise", after.last.to) if after.last.kind in RAISES else CALL


@lru_cache(maxsize=16)
def _start(blueprint: Blueprint | None, setup: Setup, hero: int) -> BlueprintState:
    blueprint = blueprint or shipped(setup.betting == "limit", min(setup.stacks) / setup.big_blind)
    return BlueprintState(blueprint, hero, opening(setup))


@lru_cache(maxsize=16)
def _river_start(trail: BlueprintState, iterations: int) -> Resolver:
    own, other = trail.ranges
    other = other + UNKNOWN_SHARE * other.mean() * unblocked(trail.board)
    return Resolver(trail.board, trail.hero, trail.state, (own, other), iterations)


def _push_or_fold(state: Betting, setup: Setup) -> Choices | None:
    """For the first move if it can be all-in, and for the answer to a raise that nearly is."""
    stack = min(setup.stacks) / setup.big_blind
    if not 0 < stack <= PUSH_FOLD_BB or state.street or state.steps > 1:
        return None
    push, call = nash_ranges(stack, ante=sum(setup.antes) / 2 / setup.big_blind)
    most = min(state.cover, state.bets[state.turn] + state.stacks[state.turn])
    action = Action("raise", largest(state)) if state.can_raise else CALL
    if not state.steps and max(action.amount, *state.bets) >= most:
        plays = push
    elif state.steps and state.to_call > max(COMMITTED * (most - state.bets[state.turn]), 0):
        plays = call
    else:
        return None
    chance, passive = plays[HOLE_CLASSES], FOLD if state.to_call else CALL
    return {passive: 1 - chance, action: chance} if action != passive else None
