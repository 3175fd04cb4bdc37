"""Writes moves and lines, in words that `read_line` reads back."""

from typing import NamedTuple

from feltwork.cards.card import format_cards
from feltwork.games.action import Action
from feltwork.games.event import RAISES, Decision
from feltwork.games.setup import position_names
from feltwork.games.situation import Situation, states_of
from feltwork.games.view import View


def in_big_blinds(chips: int, big_blind: int) -> str:
    """An amount with just the digits that tell it from the next chip."""
    return f"{round(chips / big_blind, len(str(big_blind))):.15g}"


def verb(situation: Situation, action: Action) -> Decision:
    """As an event names the action: fold, check, call, bet or raise."""
    if action.kind == "raise":
        return "raise" if any(situation.bets) or not situation.board else "bet"
    return action.kind if situation.to_call else "check"


class Verbs(NamedTuple):
    """The words for a call and a raise in one spot. Unlike the spot, they can key a cache."""

    call: str
    raises: str

    def say(self, action: Action) -> str:
        """With the amount in chips."""
        if action.kind == "raise":
            return f"{self.raises} {action.amount}"
        return self.call if action.kind == "call" else action.kind


_FACING = Verbs("call", "raise to")
_OPTION, _UNOPENED = Verbs("check", "raise to"), Verbs("check", "bet")


def verbs(situation: Situation) -> Verbs:
    if situation.to_call:
        return _FACING
    return _UNOPENED if situation.board else _OPTION


def say_move(situation: Situation, action: Action) -> str:
    """`fold`, `check`, `call`, `bet 4bb`, `raise to 2.5bb` or `all-in`, for the seat to act."""
    word, seat = verb(situation, action), situation.seat
    if word not in RAISES:
        return word
    if action.amount == situation.stacks[seat] + situation.bets[seat]:
        return "all-in"
    return (
        f"{word}{' to' * (word == 'raise')} {in_big_blinds(action.amount, situation.big_blind)}bb"
    )


def say_line(situation: Situation) -> str:
    """`UTG raises to 3bb, BB calls; BB checks`. Those who fold at once are left out."""
    names, entered = position_names(situation.setup), set()
    streets: dict[int, list[str]] = {}
    for move in (state.last for state in states_of(situation)):
        if move.kind == "fold" and move.seat not in entered:
            continue
        entered.add(move.seat)
        words = f"{names[move.seat]} {move.kind}s"
        if move.kind in RAISES:
            words += f"{' to' * (move.kind == 'raise')} "
            words += f"{in_big_blinds(move.to, situation.big_blind)}bb"
        streets.setdefault(move.street, []).append(words)
    return "; ".join(map(", ".join, streets.values()))


def say_spot(view: View) -> str:
    """`BB with AsKd on Qs7h2d, after UTG raises to 3bb, BB calls`."""
    board, line = f" on {format_cards(view.board)}" if view.board else "", say_line(view)
    after = f"after {line}" if line else "first in"
    return f"{view.position} with {format_cards(view.hole)}{board}, {after}"
