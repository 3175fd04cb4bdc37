"""What a bot did wrong."""

import traceback
from dataclasses import dataclass
from pathlib import Path

from feltwork.errors import IllegalActionError, UnfitError
from feltwork.net.lines import FaultKind as FaultKind

MESSAGE_LIMIT_CHARS = 4_000
_PACKAGE = Path(__file__).parents[1]
# The code that calls bots. Its frames are cut from a bot's traceback, and no timeout unwinds them.
_HARNESS = tuple(
    str(_PACKAGE / name)
    for name in ("remote", "live", "arena", "cluster", "entrants", "workers", "net", "seeds.py")
)


@dataclass(frozen=True, kw_only=True)
class Fault:
    player: str
    hand: int  # from 1; in a duel, the round
    kind: FaultKind
    message: str  # the bot's own traceback, or the legal choices
    spot: str = ""  # what the bot was looking at


class Foul(Exception):
    """A fault on its way from a bot's call to the runner, which knows the hand."""

    def __init__(self, player: int, kind: FaultKind, message: str, costly: bool = False) -> None:
        if len(message) > MESSAGE_LIMIT_CHARS:
            half = MESSAGE_LIMIT_CHARS // 2
            message = f"{message[:half]}\n...\n{message[-half:]}"
        self.player, self.kind, self.message = player, kind, message
        self.costly = costly or kind == "timeout"  # it used up the clock, or a process

    @classmethod
    def illegal(cls, player: int, error: IllegalActionError) -> "Foul":
        return cls(player, "illegal", str(error))

    def fault(self, name: str, hand: int, spot: str = "") -> Fault:
        return Fault(player=name, hand=hand, kind=self.kind, message=self.message, spot=spot)


def refuse_if_unfit(foul: Foul) -> None:
    """A built-in bot that cannot play this game refuses the run, and is not at fault."""
    if isinstance(foul.__cause__, UnfitError):
        raise UnfitError(str(foul.__cause__)) from None


def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(_PACKAGE)


def is_harness(file: str) -> bool:
    return file.startswith(_HARNESS)


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of a traceback that are the bot's, not the arena's."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not is_harness(frame.filename)]


def whereabouts(error: BaseException) -> str:
    return "It was at:\n" + "".join(traceback.format_list(own_frames(error))).rstrip()


def own_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack = traceback.StackSummary.from_list(own_frames(error))
    return "".join(report.format()).rstrip()
