"""The lines of the ACPC protocol 2.0.0 and of its logs, for both the dealer and a player."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from feltwork._native import Betting, evaluate
from feltwork.errors import InputError
from feltwork.games import showdown
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.event import BOARD_CARDS
from feltwork.games.setup import Setup
from feltwork.games.table import Table
from feltwork.history.sites import acpc_notation as notation
from feltwork.net.acpc_dealer_hand import DealerHand
from feltwork.text import printable, quote

VERSION = "VERSION:2.0.0"
LINE_LIMIT_BYTES = 4_096
COMMENT_LIMIT_CHARS = 500
MAX_STREET_MOVES = 64  # the reference's players have room for no more

_VERSION = re.compile(r"VERSION:([0-9]{1,9})\.([0-9]{1,9})\.[0-9]")
_STATE = re.compile(r"MATCHSTATE:([0-9]):([0-9]{1,12}):([^:]*):([^:]*)")
_AMOUNT = re.compile(r"\s*[+-]?[0-9]{1,18}")
_SAME_STATE = str.maketrans("kb", "cr", "/|")


class MatchState(NamedTuple):
    position: int
    number: int
    table: Table  # with only the cards that this position has seen
    dealer: DealerHand

    def winnings(self) -> list[Fraction]:
        """Once the hand is over, what each position won or lost."""
        table, live = self.table, self.dealer.live
        shown = live if len(live) > 1 else ()
        holes = enumerate(table.holes)
        return self.dealer.winnings(
            [evaluate(h + table.board) if s in shown else 0 for s, h in holes]
        )


class Reply(NamedTuple):
    action: Action
    repair: str = ""  # what was wrong with the move as it was sent


def is_comment(line: str) -> bool:
    return line.startswith(("#", ";"))


def check_version(line: str) -> None:
    version = _VERSION.match(line)
    if not version or int(version[1]) != 2:
        raise InputError(f"The first line must be {VERSION}.")


def format_states(table: Table, number: int) -> list[str]:
    """The hand so far, as each position may see it."""
    state, street = table.state, notation.street_reached(table.state)
    betting = notation.format_betting(table.setup, table.states)
    shown = state.live if state.turn < 0 and len(state.live) > 1 else ()
    lines = []
    for position in range(len(table.holes)):
        holes = [hole if s == position or s in shown else () for s, hole in enumerate(table.holes)]
        cards = notation.format_deal(holes, table.board, street)
        lines.append(f"MATCHSTATE:{position}:{number}:{betting}:{cards}")
    return lines


def read_state(line: str, setup: Setup, names: Sequence[str]) -> MatchState:
    """`names` go round the table to the left, from the player that the line is for."""
    fields = _STATE.fullmatch(line)
    if not fields:
        raise InputError("It is not MATCHSTATE:position:hand:betting:cards.")
    position, (holes, board) = int(fields[1]), notation.parse_deal(fields[4])
    if len(holes) != len(names):
        raise InputError(f"It has {len(holes)} players, and the game has {len(names)}.")
    if position >= len(holes) or not holes[position]:
        raise InputError("It lacks this player's hole.")
    end = DealerHand(setup)
    for street, moves in enumerate(notation.parse_betting(fields[3])):
        for move in moves:
            end.play(street, move)
    if len(board) != BOARD_CARDS[end.street]:
        raise InputError("The board does not fit the betting.")
    if end.turn < 0 and len(end.live) > 1 and not all(holes[seat] for seat in end.live):
        raise InputError("A hole is missing from the showdown.")
    seated = tuple(names[(seat - position) % len(names)] for seat in range(len(names)))
    table = Table(setup, seated, holes, board, end.states[0])
    table.resume(end.states, {})
    return MatchState(position, int(fields[2]), table, end)


def can_raise(table: Table) -> bool:
    """A raise must also leave room on its street for everyone to answer."""
    moves = sum(state.street == table.state.street for state in table.states) - 1
    return table.state.can_raise and moves + len(table.names) <= MAX_STREET_MOVES


def fitted(action: Action, table: Table) -> Action:
    """A raise for which the street has no room becomes a call."""
    is_raise = isinstance(action, Action) and action.kind == "raise"
    return CALL if is_raise and table.state.can_raise and not can_raise(table) else action


def pack(line: str) -> bytes:
    return f"{line}\r\n".encode()


def comment(text: str) -> bytes:
    return pack(f"# {printable(text)[:COMMENT_LIMIT_CHARS]}")


def read_reply(line: str, asked: str, table: Table) -> Reply | None:
    """A legal action, repaired as the reference dealer does. None if `line` answers no `asked`."""
    *echo, move = [*line.split(":", 5), ""][:6]
    if ":".join(echo).lower().translate(_SAME_STATE) != asked.lower().translate(_SAME_STATE):
        return None
    state, letter = table.state, move[:1].lower().translate(_SAME_STATE)
    if letter == "c":
        return Reply(CALL)
    if letter == "f" and state.to_call:
        return Reply(FOLD)
    if letter == "r" and can_raise(table):
        if table.setup.betting == "limit":
            return Reply(Action("raise", state.min_raise))
        if amount := _AMOUNT.match(move, 1):
            return _nearest_raise(int(amount[0]), table.setup, state)
    return Reply(CALL, f"{quote(move)} is not legal here, so it is a call.")


def _nearest_raise(total: int, setup: Setup, state: Betting) -> Reply:
    earlier = notation.paid_earlier(setup, state)
    legal = min(max(total, earlier + state.min_raise), earlier + state.max_raise)
    repair = f"r{total} is out of range, so it is r{legal}." if legal != total else ""
    return Reply(Action("raise", legal - earlier), repair)


def format_reply(asked: str, table: Table) -> str:
    """The answer to `asked`, once its action has been applied to the table."""
    return f"{asked}:{notation.move_between(table.setup, *table.states[-2:])}"


def winnings(table: Table) -> list[Fraction]:
    """What each position won or lost. A split pot is shared exactly, with no odd chips."""
    state = table.state
    nets = [Fraction(b - a) for a, b in zip(table.setup.stacks, state.stacks, strict=True)]
    for pot in showdown.award(state, showdown.rank_hands(state, table.holes, table.board)):
        for seat in pot.winners:
            nets[seat] += Fraction(pot.amount, len(pot.winners))
    return nets


def format_logged(table: Table, number: int) -> str:
    betting = notation.format_betting(table.setup, table.states)
    cards = notation.format_deal(table.holes, table.board, notation.street_reached(table.state))
    return f"STATE:{number}:{betting}:{cards}:{_by_player(winnings(table), table.names)}"


def format_score(totals: Iterable[Fraction | float], names: Iterable[str]) -> str:
    return f"SCORE:{_by_player(totals, names)}"


def _by_player(chips: Iterable[Fraction | float], names: Iterable[str]) -> str:
    amounts = (f"{float(amount):.6f}".rstrip("0").rstrip(".") for amount in chips)
    return f"{'|'.join(amounts)}:{'|'.join(map(_log_name, names))}"


def _log_name(name: str) -> str:
    """A log has no way to quote its separators."""
    return "".join(c if c.isprintable() and c not in "|:" else "_" for c in name)
