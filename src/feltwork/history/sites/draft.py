"""A hand as a site's reader finds it, before its chips are counted. Amounts are in hundredths."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple, TypeAlias

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.setup import Structure
from feltwork.text import quote

CUT_OFF = "This hand is cut off before its end."

Post: TypeAlias = Literal["ante", "dead", "small blind", "big blind", "straddle"]
Verb: TypeAlias = (
    Post
    | Literal["fold", "check", "call", "add", "raise to", "return"]  # `add` bets or raises
    | Literal["board", "rerun", "dealt", "show", "muck", "win", "cashout"]
)


class LineError(InputError):
    """A fault in one line of a hand."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Entry(NamedTuple):
    """One thing that a line says."""

    line: int
    verb: Verb
    player: str
    amount: int = 0
    cards: Cards = ()  # of `board` and `rerun`: the whole board so far


@dataclass(slots=True, kw_only=True)
class Draft:
    site: str
    id: str
    time: datetime
    unit: str
    betting: Structure
    big_blind: int
    cap: int | None = None  # the most that a player can put into one hand
    button: int | None = None
    seats: dict[str, tuple[int, int]] = field(default_factory=dict)  # seat number and stack
    entries: list[Entry] = field(default_factory=list)
    pot: int | None = None  # with `rake`, where the site states them
    rake: int | None = None
    closed: bool = True  # False if lines may be missing from its end
    line: int = 0  # the one being read

    def read_lines(self, lines: Iterable[tuple[int, str]], read: Callable[[str], None]) -> None:
        """Call `read` with each line, and place any error at that line."""
        try:
            for self.line, text in lines:
                read(text)
        except InputError as error:
            raise LineError(str(error), self.line) from None

    def sit(self, seat: int, name: str, stack: int) -> None:
        if not name:
            raise InputError(f"The player in seat {seat} has no name.")
        if name in self.seats:
            raise InputError(f"Two players are listed as {quote(name)}.")
        if any(seat == taken for taken, _ in self.seats.values()):
            raise InputError(f"Seat {seat} is listed twice.")
        self.seats[name] = (seat, stack)

    def add(self, verb: Verb, player: str, amount: int = 0, cards: Cards = ()) -> None:
        if player in self.seats:
            self.entries.append(Entry(self.line, verb, player, amount, cards))
        elif verb != "fold":  # one who has just sat down may fold without having been dealt in
            raise InputError(f"{quote(player)} has no seat in this hand.")

    def deal(self, board: Cards, *, again: bool = False) -> None:
        self.entries.append(Entry(self.line, "rerun" if again else "board", "", 0, board))


def structure(words: str) -> Structure:
    """`No Limit`, `Pot Limit`, or one of the names for limit."""
    kinds: dict[str, Structure] = {"no": "nolimit", "pot": "potlimit"}
    return kinds.get(words.split()[0].lower(), "limit")


def other_game(name: str) -> InputError:
    return InputError(f"This hand is {quote(name)}; only Texas hold'em is read.")


def moment(parts: Iterable[str], zone: tzinfo | None = None) -> datetime:
    """The time with this year, month, day, hour, minute and second."""
    year, month, day, hour, minute, second = map(int, parts)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError as error:
        raise InputError(f"The date of this hand is wrong: {error}.") from None
