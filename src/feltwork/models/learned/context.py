"""A situation as a path in a context tree: the features that matter most come first."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from feltwork._native import CONTEXT_SHAPE, rollout_context
from feltwork.cards.card import Cards
from feltwork.games.event import RAISES
from feltwork.games.situation import Situation, betting_of, states_of
from feltwork.models.learned.tree import Path

DEAR_ODDS = 0.26  # about those of a bet of half the pot
PRICE_STEPS = 12  # of the pot odds
NOBODY, ITSELF, BEFORE, AFTER = range(4)  # who raised last on the earlier streets


class Context(NamedTuple):
    """A situation, reduced to the public features that the learned model conditions on."""

    number: int  # as rollouts know it
    path: Path
    shape_keys: tuple[Path, ...]  # situations in which the same holes take the same actions
    line: Path = ()  # a second path, which asks first who has been betting

    @property
    def postflop(self) -> bool:
        """Whether the flop has been dealt."""
        return self.number >= math.prod(CONTEXT_SHAPE[1:])


@cache
def betting_context(number: int) -> Context:
    """As much of a context as a rollout knows."""
    street, raises, price, crowd = map(int, np.unravel_index(number, CONTEXT_SHAPE))
    root = (street > 0, price > 0)
    path = (root, raises, street, price, crowd) if street else (root, raises, crowd, price)
    return Context(number, path, (root, (street, price > 0, min(raises, 2))))


def context_of(situation: Situation) -> Context:
    """The full context of the seat to act in `situation`."""
    state, seat = betting_of(situation), situation.seat
    number, path, keys, _ = betting_context(rollout_context(state))
    own_last, aggressor, callers = None, NOBODY, 0
    for move in (each.last for each in states_of(situation)):
        if move.seat == seat:
            own_last = move.move
        if move.kind in RAISES:
            callers = 0
            if move.street < state.street:
                aggressor = _relative(move.seat, seat)
        elif move.kind == "call":
            callers += 1
    if not state.street:
        # The blinds by their seats, and the others by their distance from the button.
        position = -1 - seat if seat < 2 else situation.button - seat
        who = (position, own_last is not None)
        keys = (*keys, (*keys[1], *who))
        return Context(number, (*path, who, min(callers, 2)), keys, _line(situation))
    role = (aggressor, seat == state.live[-1])
    more = (role, own_last, _texture(situation.board))
    keys = (*keys, (*keys[1], aggressor == ITSELF, situation.pot_odds > DEAR_ODDS))
    return Context(number, (*path, *more), keys, _line(situation))


def _line(situation: Situation) -> Path:
    state, seat = betting_of(situation), situation.seat
    moves = [each.last for each in states_of(situation)]
    raises = [(move.seat, move.street) for move in moves if move.kind in RAISES]
    price, crowd = int(situation.pot_odds * PRICE_STEPS), len(state.live)
    if not state.street:
        entered = any(move.seat == seat for move in moves)
        blind, raiser = min(seat, 2), state.aggressor
        return (0, min(state.raises, 3), entered, blind, raiser, price, seat, crowd)
    last = next((mover for mover, street in reversed(raises) if street == state.street - 1), None)
    aggressor = NOBODY if last is None else _relative(last, seat)
    before_flop = min(sum(not street for _, street in raises), 3)
    closes = seat == state.live[-1]
    return (1, min(state.raises, 2), aggressor, crowd > 2, closes, price, state.street, before_flop)


def _relative(other: int, seat: int) -> int:
    if other == seat:
        return ITSELF
    return BEFORE if other < seat else AFTER


def _texture(board: Cards) -> tuple[bool, bool, bool]:
    """Paired, with a flush possible, and with a king or an ace."""
    ranks, suits = [card.rank for card in board], [card.suit for card in board]
    return len(set(ranks)) < len(ranks), max(map(suits.count, suits)) > 2, max(ranks) > 12
