"""A hand as a site's reader finds it, before its chips are counted. Amounts are in hundredths."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple, TypeAlias

from feltwork.cards.card import Cards
from feltwork.errors import InputError
from feltwork.games.setup import Structure
from feltwork.history.site_names import NAMELESS
from feltwork.text import quote

CUT_OFF = "This hand is cut off before its end."

Post: TypeAlias = Literal["ante", "dead", "small blind", "big blind", "straddle"]
Verb: TypeAlias = (
    Post
    | Literal["both blinds"]  # a live big blind, and the rest dead
    | Literal["fold", "check", "call", "add", "raise to", "raise by"]  # `add` bets or raises
    | Literal["board", "rerun", "dealt", "show", "muck", "return", "win", "cashout", "risk"]
)
_STRUCTURES: dict[str, Structure] = {"n": "nolimit", "p": "potlimit"}  # by their first letter
# Lines that move no chips and no cards, and so cannot be why a hand fails.
_HARMLESS = re.compile(
    r"^(?:table|total number|game #|trny|blinds|stakes|board|main pot|creating|\*\*)"
    r"|\b(?:join|leave|left|sit|sat|denies|removed|allowed|(?:dis|re)?connect|return|time|respond"
    r"|finish|bount|eliminat|tournament|re-?buy|add-on|chooses)"
    r"|n.t show|not show|is all-in\.$",
    re.IGNORECASE,
)
# The house settles these outside the pot, so a hand balances without them.
_SIDE_DEAL = re.compile(r"(?:\binsurance|\bcash(?:e[ds])?[ -]?out)\b.*\d", re.IGNORECASE)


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
    """What a reader found in one hand. `record.Recorder` turns it into a `Hand`."""

    site: str
    id: str
    time: datetime | None
    unit: str
    betting: Structure
    big_blind: int
    cap: int | None = None  # the most that a player can put into one hand
    button: int | None = None
    seats: dict[str, tuple[int, int]] = field(default_factory=dict)  # seat number and stack
    entries: list[Entry] = field(default_factory=list)
    pot: int | None = None  # where the site states it
    rake: int | None = None  # likewise, with every other fee that comes out of the pot
    bring_in: int = 0  # the price before the flop, where a short straddle does not show it
    live_antes: bool | None = None  # as in `Setup`, where the antes do not show it
    drop: int = 0  # what the house added to the pot
    uncalled_collected: bool = False  # whether the site counts an uncalled bet among the winnings
    passed_over: list[tuple[int, str]] = field(default_factory=list)  # lines, with their numbers
    closed: bool = True  # False if lines may be missing from its end
    line: int = 0  # the one being read

    def read_lines(self, lines: Iterable[tuple[int, str]], read: Callable[[str], None]) -> None:
        """Call `read` with each line, and place any error at that line."""
        try:
            for self.line, text in lines:
                read(text)
        except InputError as error:
            raise LineError(str(error), self.line) from None

    def pass_over(self, text: str) -> None:
        """Note a line that is not understood. It is blamed only if the hand then fails.

        Raises InputError for a payment that the balance of the chips would not miss.
        """
        if text.startswith(tuple(self.seats)) and _SIDE_DEAL.search(self._without_names(text)):
            raise InputError(f"This cash-out or insurance is not understood: {quote(text)}.")
        self.passed_over.append((self.line, text))

    def blame(self, error: InputError) -> InputError:
        """The error to report: that of a line which was not understood, if one came first."""
        for line, text in self.passed_over:
            if isinstance(error, LineError) and error.line < line:
                break
            name, colon, words = text.partition(": ")
            chat = colon and name in self.seats and not re.search(r"\d|^\w+$", words)
            if not (chat or _HARMLESS.search(self._without_names(text))):
                return LineError(str(not_understood(text)), line)
        return error

    def _without_names(self, text: str) -> str:
        return text.removeprefix(max(filter(text.startswith, self.seats), key=len, default=""))

    def sit(self, seat: int, name: str, stack: int) -> None:
        """List a player in this `seat`, by its number at the table."""
        if not name:
            raise InputError(f"The player in seat {seat} has no name.")
        if name == NAMELESS and name in self.seats:
            raise InputError("Several players have no name, so their moves cannot be told apart.")
        if name in self.seats:
            raise InputError(f"Two players are listed as {quote(name)}.")
        if any(seat == taken for taken, _ in self.seats.values()):
            raise InputError(f"Seat {seat} is listed twice.")
        self.seats[name] = (seat, stack)

    def add(self, verb: Verb, player: str, amount: int = 0, cards: Cards = ()) -> None:
        """Note what the current line says of a `player`, who must have a seat."""
        if verb == "both blinds":
            live = min(amount, self.big_blind)
            self.add("dead", player, amount - live)
            self.add("big blind", player, live)
        elif player in self.seats:
            self.entries.append(Entry(self.line, verb, player, amount, cards))
        elif verb != "fold":  # one who has just sat down may fold without having been dealt in
            raise InputError(f"{quote(player)} has no seat in this hand.")

    def deal(self, board: Cards, *, again: bool = False) -> None:
        """Note the whole `board` so far; with `again`, of a run after the first."""
        self.entries.append(Entry(self.line, "rerun" if again else "board", "", 0, board))


def structure(words: str) -> Structure:
    """The betting that `No Limit`, `PL` or one of the names for limit stands for."""
    return _STRUCTURES.get(words[0].lower(), "limit")


def not_understood(line: str) -> InputError:
    """The error for a line that no wording fits."""
    return InputError(f"This line is not understood: {quote(line)}.")


def other_game(name: str) -> InputError:
    """The error for a hand of the game with this `name`."""
    return InputError(f"This hand is {quote(name)}; only Texas hold'em is read.")


def moment(parts: Iterable[str], zone: tzinfo | None = None) -> datetime:
    """The time with this year, month, day, hour, minute and second."""
    year, month, day, hour, minute, second = map(int, parts)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError as error:
        raise InputError(f"The date of this hand is wrong: {error}.") from None
