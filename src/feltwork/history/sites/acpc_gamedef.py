"""ACPC game definitions: the text of a .game file, as the setup of each of its hands."""

import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.games.setup import MAX_SEATS, NO_CAP, UNLIMITED, Setup
from feltwork.text import count, quote, suggest

FILE_LIMIT_BYTES = 64 * 1024
MOST_CHIPS = 2**31 - 1  # also the stack of a game that names none
MOST_RAISES = 255  # also the cap of a game that names none
LOG_COMMENT = "#--gamedef 1: "  # in our logs: the definition on one line, in format 1

_HOLDEM = {
    "numRounds": (4,),
    "numSuits": (4,),
    "numRanks": (13,),
    "numHoleCards": (2,),
    "numBoardCards": (0, 3, 1, 1),
}
_KEYS = ("numPlayers", "stack", "blind", "raiseSize", "firstPlayer", "maxRaises", *_HOLDEM)
_STREETS = 4
_LINE = re.compile(r"([a-z]+)[\s=]*(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"\+?[0-9]{1,10}")


def read_gamedef(file: str | PathLike[str], tiny_stacks: bool = False) -> Setup:
    """With `tiny_stacks` a stack need only cover its own blind, as at the reference dealer."""
    if not isinstance(file, str | PathLike):
        raise InputError(f"An ACPC game is the path of a .game file, not {quote(file)}.")
    text = read_text(file, "ACPC .game file", FILE_LIMIT_BYTES)
    try:
        return parse_gamedef(text.splitlines(), tiny_stacks)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def parse_gamedef(lines: Iterable[str], tiny_stacks: bool = False) -> Setup:
    limit, values = _values(lines)
    if not values:
        raise InputError("It defines no game.")

    def numbers(key: str, length: int, low: int, high: int, usual: int = -1) -> tuple[int, ...]:
        found = values.get(key, ())
        if len(found) < length and usual < 0:
            raise InputError(f"{key} needs {count(length, 'number')}, and has {len(found)}.")
        return tuple(whole(key, n, low, high) for n in (*found, *[usual] * length)[:length])

    (seats,) = numbers("numPlayers", 1, 2, MAX_SEATS)
    for key, wanted in _HOLDEM.items():
        if values.get(key) != wanted:
            raise InputError(
                f"Only Texas hold'em is played, so the file needs {_line(key, wanted)}."
            )
    blinds = numbers("blind", seats, 0, MOST_CHIPS)
    if not (big := max(blinds)):
        raise InputError("One blind must be above 0.")
    least = 1 if tiny_stacks else big + 1
    stacks = numbers("stack", seats, least, MOST_CHIPS, -1 if "stack" in values else MOST_CHIPS)
    if any(blind > stack for blind, stack in zip(blinds, stacks, strict=True)):
        raise InputError("A blind is larger than its player's stack.")
    caps = numbers("maxRaises", _STREETS, 0, MOST_RAISES, MOST_RAISES)
    return Setup(
        betting="limit" if limit else "nolimit",
        stacks=tuple(UNLIMITED if limit and s == MOST_CHIPS else s for s in stacks),
        antes=(0,) * seats,
        blinds=blinds,
        big_blind=big,
        bring_in=big,
        bets=numbers("raiseSize", _STREETS, 1, MOST_CHIPS) if limit else (big,) * _STREETS,
        caps=tuple(NO_CAP if cap == MOST_RAISES else cap for cap in caps),
        first_to_act=tuple(first - 1 for first in numbers("firstPlayer", _STREETS, 1, seats, 1)),
        reopen="any",
        show_all=True,
    )


def _values(lines: Iterable[str]) -> tuple[bool, dict[str, tuple[int, ...]]]:
    """Whether the game is limit, and the numbers of each key."""
    limit, values = True, {}
    for number, line in enumerate(lines, 1):
        text = " ".join(line.partition("#")[0].strip("\ufeff\x1a").split())
        if (word := text.lower()) == "end gamedef":
            break
        if word in ("limit", "nolimit"):
            limit = word == "limit"
        elif word not in ("", "gamedef"):
            parts = _LINE.fullmatch(text)
            name, items = (parts[1], parts[2].split()) if parts else (text, [])
            # The reference dealer reads only the start of a key, so files also say `blinds`.
            key = next((key for key in _KEYS if name.lower().startswith(key.lower())), None)
            if key is None:
                hint = suggest(name, ("limit", "nolimit", *_KEYS))
                raise InputError(f"Line {number}: {quote(name)} is not in a .game file. {hint}")
            if not all(map(_NUMBER.fullmatch, items)):
                raise InputError(f"Line {number}: {key} takes whole numbers between spaces.")
            values[key] = tuple(map(int, items))
    return limit, values


def format_gamedef(setup: Setup) -> list[str]:
    values = {
        "numPlayers": (len(setup.stacks),),
        "stack": tuple(min(stack, MOST_CHIPS) for stack in setup.stacks),
        "blind": setup.blinds,
        "raiseSize": setup.bets if setup.betting == "limit" else (),
        "firstPlayer": tuple(first + 1 for first in setup.first_to_act),
        "maxRaises": tuple(MOST_RAISES if cap == NO_CAP else cap for cap in setup.caps),
        **_HOLDEM,
    }
    return [setup.betting, *(_line(key, numbers) for key, numbers in values.items() if numbers)]


def _line(key: str, numbers: tuple[int, ...]) -> str:
    return f"{key} = {' '.join(map(str, numbers))}"


def scaled(setup: Setup, scale: int) -> Setup:
    """The same game with each chip cut into `scale` parts."""
    return replace(
        setup,
        stacks=tuple(stack if stack == UNLIMITED else stack * scale for stack in setup.stacks),
        blinds=tuple(blind * scale for blind in setup.blinds),
        big_blind=setup.big_blind * scale,
        bring_in=setup.bring_in * scale,
        bets=tuple(bet * scale for bet in setup.bets),
    )
