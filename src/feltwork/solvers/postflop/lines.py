"""Moves and lines in words, with amounts in big blinds: `check, bet 5, call, 2c`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from feltwork._native import Betting, largest_raise
from feltwork.cards.card import Card
from feltwork.errors import InputError
from feltwork.games.words.write import in_big_blinds as in_big_blinds
from feltwork.solvers.postflop.betting import CALL_MOVE, FOLD_MOVE
from feltwork.text import quote

MAX_LINE_CHARS = 2_000

_KINDS = {"f": "fold", "x": "check", "c": "call", "b": "raise", "bet": "raise", "r": "raise"}
_MOVE = re.compile(
    r"(fold|check|call|bet|raise|all[ -]?in|[fxcbr]) ?(?:to )?(\d{1,12}(?:\.\d*)?|\.\d+)?(?: ?bb)?",
    re.ASCII,
)


class Wish(NamedTuple):
    """A move as it was typed. A bet is of the kind `raise`."""

    kind: str  # fold, check, call, raise or allin
    big_blinds: float | None


def words_of(line: str | Sequence[str]) -> list[str]:
    """The moves and cards of a line, which is text with commas or a list."""
    if isinstance(line, list | tuple):
        line = ",".join(map(str, line))
    if not isinstance(line, str) or len(line) > MAX_LINE_CHARS:
        raise InputError(
            f"A line is text like 'check, bet 5', of at most {MAX_LINE_CHARS:,} characters, "
            f"not {quote(line)}."
        )
    return [" ".join(word.split()) for word in re.split(r"[,;/\n]", line) if word.strip()]


def read_wish(word: str) -> Wish:
    """Read `check`, `x`, `bet 5`, `raise to 20`, `r20` or `allin`."""
    if not (found := _MOVE.fullmatch(word.lower())):
        raise InputError("A move is fold, check, call, bet N, raise N or allin.")
    kind = re.sub("[ -]", "", found[1])
    return Wish(_KINDS.get(kind, kind), float(found[2]) if found[2] else None)


def read_card(word: str) -> Card | None:
    """The card that a word names, if it is one."""
    with suppress(InputError):
        return Card(word)
    return None


def matching(wish: Wish, state: Betting, moves: Sequence[int], big_blind: int) -> list[int]:
    """Those of `moves` that the wish can mean. A bet or raise with no amount means them all."""
    if wish.kind == "fold":
        return [move for move in moves if move == FOLD_MOVE]
    if wish.kind == ("call" if state.to_call else "check"):
        return [CALL_MOVE]
    totals = [move for move in moves if move > CALL_MOVE]
    if wish.kind == "allin":
        if state.to_call and not state.can_raise:
            return [CALL_MOVE]
        return [total for total in totals if total >= largest_raise(state)]
    if wish.kind != "raise":
        return []
    if wish.big_blinds is None:
        return totals
    return [total for total in totals if total == round(wish.big_blinds * big_blind)]


def label(state: Betting, move: int, big_blind: int) -> str:
    """`fold`, `check`, `call`, `bet 5` or `raise to 20`."""
    if move == FOLD_MOVE:
        return "fold"
    if move == CALL_MOVE:
        return "call" if state.to_call else "check"
    return f"{'raise to' if any(state.bets) else 'bet'} {in_big_blinds(move, big_blind)}"


def play(state: Betting, move: int) -> Betting:
    """The state after a move."""
    if move == FOLD_MOVE:
        return state.fold()
    return state.call() if move == CALL_MOVE else state.raise_to(move)
