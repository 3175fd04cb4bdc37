"""Calls bots on the clock, and turns whatever goes wrong in them into a Foul."""

import math
import mmap
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, TypeVar

from feltwork.arena.fault import FaultKind, Foul, own_frames, own_traceback

Answer = TypeVar("Answer")

# The cells of a dial: memory that a worker shares with its supervisor.
DEADLINE, CALL, PLAYER, DONE, STOP = range(5)


def new_dial() -> "memoryview[float]":
    return memoryview(mmap.mmap(-1, 8 * (STOP + 1))).cast("d")


class Overrun(BaseException):
    """Raised inside a bot whose time is up. `except Exception` does not catch it."""


class Death(NamedTuple):
    """A call that took its worker down. When the job is played again, it is not made."""

    call: int
    player: int
    kind: FaultKind
    message: str


class Referee:
    """Serves one job. Without a dial there is no supervisor and no clock."""

    def __init__(self, dial: "memoryview[float] | None", deaths: Sequence[Death] = ()) -> None:
        self._supervised = dial is not None
        self._dial = new_dial() if dial is None else dial
        self._deaths = sorted(deaths)
        self._calls = 0
        self._seconds = math.inf

    def allow(self, seconds: float) -> None:
        """Set the time for each call from now on."""
        if self._supervised:
            self._seconds = seconds

    def carry_on(self, done: int) -> bool:
        """Report progress, and learn whether the run goes on."""
        self._dial[DONE] = done
        return not self._dial[STOP]

    def call(self, player: int, method: Callable[..., Answer], *arguments: object) -> Answer:
        self._calls = calls = self._calls + 1
        if self._deaths:
            self._skip_if_fatal(player)
        dial = self._dial
        dial[CALL] = calls
        dial[PLAYER] = player
        try:
            try:
                dial[DEADLINE] = deadline = monotonic() + self._seconds
                answer = method(*arguments)
            finally:
                dial[DEADLINE] = 0
        except BaseException as error:
            raise self._foul(player, error) from error
        if monotonic() > deadline:
            raise Foul(player, "timeout", self._late())
        return answer

    def unmet_fouls(self) -> list[Foul]:
        """Deaths that the replay never came to, because a bot does not repeat its play."""
        return [Foul(death.player, death.kind, death.message) for death in self._deaths]

    def _skip_if_fatal(self, player: int) -> None:
        for death in self._deaths:
            if death.player == player and death.call <= self._calls:
                self._deaths.remove(death)
                late = f"{self._late()} " if death.kind == "timeout" else ""
                raise Foul(player, death.kind, late + death.message, costly=True)

    def _late(self) -> str:
        return f"No answer within {self._seconds:g} s."

    def _foul(self, player: int, error: BaseException) -> BaseException:
        if not self._supervised and isinstance(error, KeyboardInterrupt | BdbQuit):
            return KeyboardInterrupt()
        if isinstance(error, Overrun):
            where = "".join(traceback.format_list(own_frames(error))).rstrip()
            return Foul(player, "timeout", f"{self._late()} It was at:\n{where}")
        kind: FaultKind = "exit" if isinstance(error, SystemExit) else "exception"
        return Foul(player, kind, own_traceback(error))
