"""The betting and card strings of the ACPC protocol, as logs and live matches both write them."""

import re
from typing import NamedTuple

from feltwork._native import Betting
from feltwork.cards.card import Cards, parse_cards
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.engine import choices, opening
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.setup import Setup
from feltwork.history.playback import HOLE_CARDS
from feltwork.text import quote

_MOVE = re.compile(r"([fcr])([0-9]*)")
_STREET = re.compile(r"(?:[fc]|r[0-9]{0,12})*")


class Move(NamedTuple):
    """`f`, `c` or `r`. A no-limit raise has a `total`: the player's chips in the whole hand."""

    letter: str
    total: int | None = None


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
    if not set(map(len, holes)) <= {0, HOLE_CARDS}:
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
    seat = state.turn
    earlier = setup.stacks[seat] - state.stacks[seat] - state.bets[seat]
    total = state.min_raise if move.total is None else move.total * scale - earlier
    if not (state.can_raise and state.min_raise <= total <= state.max_raise):
        legal = choices(state, lambda chips: str(chips // scale))
        raise IllegalActionError(f"A raise is not legal. The choices on its street: {legal}.")
    return state.raise_to(total)
