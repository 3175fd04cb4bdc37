"""Bet sizes as people give them: `0.5/1/allin`, or `0.5 river=1/2 first.turn=none`."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from feltwork.checks import number, one_of
from feltwork.errors import InputError
from feltwork.solvers.postflop.betting import ALL_IN
from feltwork.text import quote

PLAYERS = ("first", "second")
STREETS = ("flop", "turn", "river")
MAX_SIZES = 20
SIZE_BOUNDS_POTS = (0.01, 100)
MAX_TEXT_CHARS = 2_000

_Sizes: TypeAlias = str | float | Sequence[float | str]
SizesLike: TypeAlias = _Sizes | Mapping[str, _Sizes]
SizeTable: TypeAlias = dict[tuple[str, str], tuple[float, ...]]  # by player and street

_SPACED_SIGN = re.compile(r" ?([=/,]) ?")
_BEFORE_A_SCOPE = re.compile(r",(?=[a-z.]+=)")


def checked_sizes(sizes: Sequence[float]) -> list[float]:
    """A plain list of sizes in pots, from the smallest."""
    if not isinstance(sizes, list | tuple) or not 1 <= len(sizes) <= MAX_SIZES:
        raise InputError(f"The sizes are a list of 1 to {MAX_SIZES} numbers of pots.")
    return sorted(number("A size", size, *SIZE_BOUNDS_POTS) for size in sizes)


def sizes_text(sizes: SizesLike | None) -> str:
    """The text form of a list of sizes, or of a mapping such as `{"river": [1, "allin"]}`."""
    if isinstance(sizes, Mapping):
        return " ".join(f"{scope}={sizes_text(each)}" for scope, each in sizes.items())
    if isinstance(sizes, list | tuple):
        return "/".join(map(str, sizes)) or "none"
    return "" if sizes is None else str(sizes)


def read_sizes(what: str, text: str) -> SizeTable:
    """The sizes of each player and street that `text` covers. `what` names it in errors.

    Of the pieces that cover one, the narrowest counts, and a street is narrower than a player.
    """
    if len(text) > MAX_TEXT_CHARS:
        raise InputError(f"The {what} can be at most {MAX_TEXT_CHARS:,} characters long.")
    plain = _SPACED_SIGN.sub(r"\1", " ".join(text.lower().replace(";", " ").split()))
    given: SizeTable = {}
    try:
        for piece in _BEFORE_A_SCOPE.sub(" ", plain).split():
            scope, _, sizes = piece.rpartition("=")
            if (key := _read_scope(scope)) in given:
                raise InputError("Put slashes between the sizes of one street, as 0.5/1.")
            given[key] = _read_list(sizes)
    except InputError as error:
        raise InputError(f"Cannot read the {what} {quote(text)}. {error}") from None
    table: SizeTable = {}
    for player in PLAYERS:
        for street in STREETS:
            for key in (("", ""), (player, ""), ("", street), (player, street)):
                if key in given:
                    table[player, street] = given[key]
    return table


def _read_scope(scope: str) -> tuple[str, str]:
    words = [] if scope in ("", "all") else scope.split(".")
    for word in words:
        one_of("player or street", word, PLAYERS + STREETS)
    players = [word for word in words if word in PLAYERS]
    streets = [word for word in words if word in STREETS]
    if len(players) > 1 or len(streets) > 1:
        raise InputError("Name one player and one street at most, as first.river=1.")
    return "".join(players), "".join(streets)


def _read_list(text: str) -> tuple[float, ...]:
    if text == "none":
        return ()
    words = re.split("[/,]", text)
    if len(words) > MAX_SIZES:
        raise InputError(f"A list may have {MAX_SIZES} sizes at most.")
    return tuple(map(_read_size, words))


def _read_size(word: str) -> float:
    if word in ("allin", "all-in"):
        return ALL_IN
    try:
        size = float(word[:-1]) / 100 if word.endswith("%") else float(word)
    except ValueError:
        raise InputError("A size is a share of the pot, as 0.5 or 50%, or allin.") from None
    return number("A size", size, *SIZE_BOUNDS_POTS)
