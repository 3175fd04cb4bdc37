"""Plays the ring blueprints. native/ring_player.hpp finds the spot in them, and prices it anew."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from feltwork._native import RingPlayer
from feltwork.cards.holes import HOLE_CLASSES
from feltwork.games.setup import Setup
from feltwork.games.situation import Situation, all_states_of, states_of
from feltwork.games.view import View
from feltwork.games.words.write import Verbs, verbs
from feltwork.models.reading import read
from feltwork.solvers.abstraction.translation import to_action
from feltwork.solvers.blueprints.ring import SHIPPED_STACKS_BB, RingBlueprint, shipped_ring
from feltwork.solvers.playing.short_stack import short_stack_blueprint
from feltwork.solvers.playing.strategy import Mix, Strategy, explained

SOURCES = ("blueprint", "push or fold")
CACHED_PREFLOP_STRATEGIES = 1_500  # about 50 MB


class History:
    """A situation as the key of a cache: equal if the game, the moves and the board are.

    The pot after each move tells that move from every other that was legal.
    """

    __slots__ = ("_key", "situation")

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        pots = [state.pot for state in states_of(situation)]
        self._key = (situation.setup, situation.board, *pots)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self._key == other._key


def strategy(situation: Situation, own: RingBlueprint | None) -> Strategy:
    """For every hole. Without `own`, the shipped blueprint that fits best is played."""
    cached = _postflop_strategy if situation.board else _preflop_strategy
    return cached(History(situation), own)


def mix(view: View, own: RingBlueprint | None) -> Mix:
    """For the view's hole alone, which is quicker."""
    return _mix(
        player(view.setup, own).mix(all_states_of(view), view.board, view.hole), verbs(view)
    )


@lru_cache(maxsize=256)
def player(setup: Setup, own: RingBlueprint | None) -> RingPlayer:
    """The one player for this game, whatever the stacks. Heads-up it has only push or fold."""
    return _player(replace(setup, stacks=(setup.big_blind,) * len(setup.stacks)), own)


@lru_cache(maxsize=16)
def _player(game: Setup, own: RingBlueprint | None) -> RingPlayer:
    limit = game.betting == "limit"
    stacks = () if len(game.stacks) == 2 else SHIPPED_STACKS_BB[-1 if limit else 0 :]
    blueprints = [own] if own else [shipped_ring(limit, stack) for stack in stacks]
    return RingPlayer(
        tuple(blueprint.index for blueprint in blueprints),
        lambda stack: short_stack_blueprint(game, stack).index,
        _classes_by_strength(),
    )


def _classes_by_strength() -> list[int]:
    strength = np.bincount(HOLE_CLASSES, read(()).strength) / np.bincount(HOLE_CLASSES)
    return [int(each) for each in np.argsort(-strength, kind="stable")]


def _strategy(history: History, own: RingBlueprint | None) -> Strategy:
    situation = history.situation
    del history.situation  # The cache keeps the key, which must not keep a hand's cards.
    states = all_states_of(situation)
    short, moves, chances = player(situation.setup, own).strategy(states, situation.board)
    return Strategy(SOURCES[short], dict(zip(map(to_action, moves), chances, strict=True)))


_preflop_strategy = lru_cache(maxsize=CACHED_PREFLOP_STRATEGIES)(_strategy)
_postflop_strategy = lru_cache(maxsize=64)(_strategy)


@lru_cache(maxsize=20_000)
def _mix(found: tuple[bool, tuple[tuple[int, float], ...]], words: Verbs) -> Mix:
    short, moves = found
    return explained(
        SOURCES[short], words, tuple((to_action(move), chance) for move, chance in moves)
    )
