"""The betting and card strings of the ACPC protocol, as logs and live matches both write them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from feltwork._native import Betting
from feltwork.cards.card import Cards, parse_cards
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.engine import choices, opening
from feltwork.games.event import BOARD_CARDS, RAISES, STREETS, Street
from feltwork.games.setup import Setup
from feltwork.history.playback import CARDS_IN_HOLE
from feltwork.text import quote

_MOVE = re.compile(r"([fcr])([0-9]*)")
_STREET = re.compile(r"(?:[fc]|r[0-9]{0,12})*")


class Move(NamedTuple):
    """`f`, `c` or `r`. A no-limit raise has a `total`: the player's chips in the whole hand."""

    letter: str
    total: int | None = None

    def __str__(self) -> str:
        return f"{self.letter}{'' if self.total is None else self.total}"


def parse_betting(text: str) -> list[list[Move]]:
    """The moves of each street that `cr300c/r900f` has reached."""
    streets = text.split("/")
    if len(streets) > len(STREETS) or not all(map(_STREET.fullmatch, streets)):
        raise InputError(f"{quote(text)} is not ACPC betting, like 'cr300c/r900f'.")
    return [
        [Move(letter, int(total) if total else None) for letter, total in _MOVE.findall(street)]
        for street in streets
    ]


def parse_deal(text: str) -> tuple[tuple[Cards, ...], Cards]:
    """The holes, empty where hidden, and the board of `AsKd|/2c3c4c/5c`."""
    first, *streets = text.split("/")
    holes = tuple(map(parse_cards, first.split("|")))
    if max(map(len, holes)) == 1:
        raise InputError("This hand is Kuhn or Leduc poker; only Texas hold'em is read.")
    if not set(map(len, holes)) <= {0, CARDS_IN_HOLE}:
        raise InputError("A player gets two cards in hold'em.")
    board = parse_cards("".join(streets))
    if len(streets) >= len(STREETS) or len(board) != BOARD_CARDS[len(streets)]:
        raise InputError(f"{quote('/'.join(streets))} is not a hold'em board.")
    cards = [*board, *sum(holes, ())]
    if len(set(cards)) < len(cards):
        raise InputError(f"The card {max(cards, key=cards.count)} is dealt twice.")
    return holes, board


def play_betting(setup: Setup, streets: list[list[Move]], scale: int = 1) -> list[Betting]:
    """The opening state and the one after each move. A written chip is `scale` of the setup's."""
    states = [opening(setup)]
    for street, moves in enumerate(streets):
        for move in moves:
            state = states[-1]
            if state.turn < 0 or state.street != street:
                raise IllegalActionError("A move comes when the betting of its street is not open.")
            if move.letter == "r":
                states.append(_raised(setup, state, move, scale))
            else:
                states.append(state.fold() if move.letter == "f" else state.call())
    return states


def _raised(setup: Setup, state: Betting, move: Move, scale: int) -> Betting:
    if (move.total is None) != (setup.betting == "limit"):
        raise IllegalActionError("A raise has an amount in no-limit, and none in limit.")
    earlier = paid_earlier(setup, state)
    total = state.min_raise if move.total is None else move.total * scale - earlier
    if not (state.can_raise and state.min_raise <= total <= state.max_raise):
        legal = choices(state, lambda chips: str(chips // scale))
        raise IllegalActionError(f"A raise is not legal. The choices on its street: {legal}.")
    return state.raise_to(total)


def paid_earlier(setup: Setup, state: Betting) -> int:
    """What the seat to act put in before this street. ACPC's raises count it, and ours do not."""
    seat = state.turn
    return setup.stacks[seat] - state.stacks[seat] - state.bets[seat]


def move_between(setup: Setup, before: Betting, after: Betting) -> Move:
    kind, total = after.last.kind, after.last.to
    if kind not in RAISES:
        return Move("f" if kind == "fold" else "c")
    return Move("r", None if setup.betting == "limit" else paid_earlier(setup, before) + total)


def street_reached(state: Betting) -> int:
    """An all-in goes on to the river without betting."""
    return Street.RIVER if state.turn < 0 and len(state.live) > 1 else state.street


def format_betting(setup: Setup, states: Sequence[Betting]) -> str:
    streets = [""] * (street_reached(states[-1]) + 1)
    for before, after in pairwise(states):
        streets[before.street] += str(move_between(setup, before, after))
    return "/".join(streets)


def format_deal(holes: Sequence[Cards], board: Cards, street: int) -> str:
    dealt = [board[start:end] for start, end in pairwise(BOARD_CARDS[: street + 1])]
    return "/".join(["|".join(map(_joined, holes)), *map(_joined, dealt)])


def _joined(cards: Cards) -> str:
    return "".join(map(str, cards))
