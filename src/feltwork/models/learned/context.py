"""A situation as a path in a context tree: the features that matter most come first."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from feltwork._native import CONTEXT_SHAPE, rollout_context
from feltwork.cards.card import Cards
from feltwork.games.event import DECISIONS
from feltwork.games.situation import Situation, betting_of, states_of
from feltwork.models.learned.tree import Path

_RAISES = {DECISIONS.index("bet"), DECISIONS.index("raise")}
DEAR_ODDS = 0.26  # about those of a bet of half the pot
NOBODY, ITSELF, BEFORE, AFTER = range(4)  # who raised last on the earlier streets


class Context(NamedTuple):
    number: int  # as rollouts know it
    path: Path
    shape_keys: tuple[Path, ...]  # situations in which the same holes take the same actions

    @property
    def postflop(self) -> bool:
        return self.number >= math.prod(CONTEXT_SHAPE[1:])


@cache
def betting_context(number: int) -> Context:
    """As much of a context as a rollout knows."""
    street, raises, price, crowd = map(int, np.unravel_index(number, CONTEXT_SHAPE))
    root = (street > 0, price > 0)
    path = (root, raises, street, price, crowd) if street else (root, raises, crowd, price)
    return Context(number, path, (root, (street, price > 0, min(raises, 2))))


def context_of(situation: Situation) -> Context:
    state, seat = betting_of(situation), situation.seat
    number, path, keys = betting_context(rollout_context(state))
    own_last, leader, callers = None, NOBODY, 0
    for move, mover, street, *_ in (each.last for each in states_of(situation)):
        if mover == seat:
            own_last = move
        if move in _RAISES and street < state.street:
            leader = ITSELF if mover == seat else BEFORE if mover < seat else AFTER
        callers = 0 if move in _RAISES else callers + (DECISIONS[move] == "call")
    if not state.street:
        # The blinds by their seats, and the others by their distance from the button.
        position = -1 - seat if seat < 2 else situation.button - seat
        who = (position, own_last is not None)
        return Context(number, (*path, who, min(callers, 2)), (*keys, (*keys[1], *who)))
    role = (leader, seat == state.live[-1])
    more = (role, own_last, _texture(situation.board))
    return Context(
        number,
        (*path, *more),
        (*keys, (*keys[1], leader == ITSELF, situation.pot_odds > DEAR_ODDS)),
    )


def _texture(board: Cards) -> tuple[bool, bool, bool]:
    """Paired, with a flush possible, and with a king or an ace."""
    ranks, suits = [card.rank for card in board], [card.suit for card in board]
    return len(set(ranks)) < len(ranks), max(map(suits.count, suits)) > 2, max(ranks) > 12
