"""What a bot did wrong."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from feltwork.errors import IllegalActionError, UnfitError

FaultKind: TypeAlias = Literal["exception", "illegal", "timeout", "exit"]

MESSAGE_LIMIT_CHARS = 4_000
_PACKAGE = Path(__file__).parents[1]
# The code that calls bots. Its frames are cut from a bot's traceback, and no timeout unwinds them.
_HARNESS = tuple(
    str(_PACKAGE / name)
    for name in ("remote", "live", "arena", "cluster", "entrants", "workers", "net", "seeds.py")
)


@dataclass(frozen=True, kw_only=True)
class Fault:
    """What a bot did wrong.

    Attributes:
        player: its name.
        hand: the hand's number, from 1. In a duel, the round's.
        kind: `exception`, `illegal` answer, `timeout` or `exit`.
        message: the bot's own traceback, or the legal choices.
        spot: what the bot was looking at.
    """

    player: str
    hand: int
    kind: FaultKind
    message: str
    spot: str = ""


class Foul(Exception):
    """A fault on its way to the runner, which knows the hand and makes a `Fault` of it.

    A connection raises it without a `player`, and the referee fills that in.
    """

    def __init__(
        self, kind: FaultKind, message: str, costly: bool = False, player: int = -1
    ) -> None:
        if len(message) > MESSAGE_LIMIT_CHARS:
            half = MESSAGE_LIMIT_CHARS // 2
            message = f"{message[:half]}\n...\n{message[-half:]}"
        super().__init__(message)
        self.player, self.kind, self.message = player, kind, message
        self.costly = costly or kind == "timeout"  # it used up the clock, or its connection

    @classmethod
    def illegal(cls, player: int, error: IllegalActionError) -> "Foul":
        return cls("illegal", str(error), player=player)

    def by(self, player: int) -> "Foul":
        return Foul(self.kind, self.message, self.costly, player)

    def fault(self, name: str, hand: int, spot: str = "") -> Fault:
        return Fault(player=name, hand=hand, kind=self.kind, message=self.message, spot=spot)


def refuse_if_unfit(foul: Foul) -> None:
    """A built-in bot that cannot play this game refuses the run, and is not at fault."""
    if isinstance(foul.__cause__, UnfitError):
        raise UnfitError(str(foul.__cause__)) from None


def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(_PACKAGE)


def is_installed(file: str) -> bool:
    return "site-packages" in file or "dist-packages" in file


def is_harness(file: str) -> bool:
    return file.startswith(_HARNESS)


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of a traceback that are the bot's, not the harness's."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not is_harness(frame.filename)]


def whereabouts(error: BaseException) -> str:
    return "It was at:\n" + "".join(traceback.format_list(own_frames(error))).rstrip()


def own_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack = traceback.StackSummary.from_list(own_frames(error))
    return "".join(report.format()).rstrip()
