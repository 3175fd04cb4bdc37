"""A situation as a path in a context tree: the features that matter most come first."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from feltwork._native import CONTEXT_SHAPE, Betting, LastMove, rollout_context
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
    states = states_of(situation)
    own_last = next((move.move for move in _latest_first(states) if move.seat == seat), None)
    since_raise = takewhile(lambda move: move.kind not in RAISES, _latest_first(states))
    callers = sum(move.kind == "call" for move in since_raise)
    # A raising war can be thousands of moves long, so nothing here reads the whole hand.
    earlier = states[: bisect_left(states, state.street, key=lambda each: each.last.street)]
    last_raise = next((move for move in _latest_first(earlier) if move.kind in RAISES), None)
    aggressor = NOBODY if last_raise is None else _relative(last_raise.seat, seat)
    if not state.street:
        # The blinds by their seats, and the others by their distance from the button.
        position = -1 - seat if seat < 2 else situation.button - seat
        who = (position, own_last is not None)
        keys = (*keys, (*keys[1], *who))
        return Context(
            number,
            (*path, who, min(callers, 2)),
            keys,
            _preflop_line(situation, own_last is not None),
        )
    led_last_street = last_raise is not None and last_raise.street == state.street - 1
    role = (aggressor, seat == state.live[-1])
    more = (role, own_last, _texture(situation.board))
    return Context(
        number,
        (*path, *more),
        (*keys, (*keys[1], aggressor == ITSELF, situation.pot_odds > DEAR_ODDS)),
        _postflop_line(situation, earlier, aggressor if led_last_street else NOBODY),
    )


def _latest_first(states: Sequence[Betting]) -> Iterator[LastMove]:
    return (each.last for each in reversed(states))


def _relative(raiser: int, seat: int) -> int:
    if raiser == seat:
        return ITSELF
    return BEFORE if raiser < seat else AFTER


def _preflop_line(situation: Situation, entered: bool) -> Path:
    state, seat = betting_of(situation), situation.seat
    price, crowd = int(situation.pot_odds * PRICE_STEPS), len(state.live)
    return (0, min(state.raises, 3), entered, min(seat, 2), state.aggressor, price, seat, crowd)


def _postflop_line(situation: Situation, earlier: Sequence[Betting], aggressor: int) -> Path:
    """`earlier` are the states of past streets, and `aggressor` is that of the latest one."""
    state = betting_of(situation)
    price, crowd = int(situation.pot_odds * PRICE_STEPS), len(state.live)
    preflop = takewhile(lambda move: not move.street, (each.last for each in earlier))
    before_flop = len(list(islice((move for move in preflop if move.kind in RAISES), 3)))
    closes = situation.seat == state.live[-1]
    return (1, min(state.raises, 2), aggressor, crowd > 2, closes, price, state.street, before_flop)


def _texture(board: Cards) -> tuple[bool, bool, bool]:
    """Paired, with a flush possible, and with a king or an ace."""
    ranks, suits = [card.rank for card in board], [card.suit for card in board]
    return len(set(ranks)) < len(ranks), max(map(suits.count, suits)) > 2, max(ranks) > 12
