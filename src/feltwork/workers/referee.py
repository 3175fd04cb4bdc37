"""Calls bots on the clock, and turns whatever goes wrong in them into a Foul."""

import math
import mmap
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, NoReturn, Protocol, TypeAlias, TypeVar

from feltwork._native import Stopwatch
from feltwork.net.lines import Lapse
from feltwork.net.link import Clock
from feltwork.workers.fault import FaultKind, Foul, own_traceback, whereabouts

In = TypeVar("In")
Out = TypeVar("Out")

# The cells of a dial: memory that a worker shares with its supervisor.
# The first three are the stopwatch's.
DEADLINE, CALL, PLAYER, DONE, FORK_SERVER, STOP = range(6)
NOBODY = -1  # as the player: no bot's code runs here, so the worker's death is no bot's fault
POLICY_COPY = 1_000  # as the player: a copy of a bot that does not play, so it can make no fault
SharedStatus: TypeAlias = "memoryview[float]"


def new_shared_status() -> SharedStatus:
    return memoryview(mmap.mmap(-1, 8 * (STOP + 1))).cast("d")


class Stopped(KeyboardInterrupt):
    """The run was stopped during a call. A job catches this, and hands in its finished deals."""


class MoveTimeout(BaseException):
    """Raised inside a bot whose time is up, or whose run is. `except Exception` misses it."""


class FatalCall(NamedTuple):
    """A call that took its worker down. When the job is played again, it is not made."""

    call: int
    player: int
    kind: FaultKind
    message: str


class SelfTimed:
    """Marks the proxy of a bot in another process. It keeps the time, and raises Lapse."""


class Connection(Protocol):
    """A bot's process. All are told to go before any is waited for."""

    def hang_up(self) -> None: ...
    def leave(self) -> None: ...


class Referee:
    """Serves one job. Without a dial there is no supervisor and no clock.

    `call(player, method, argument)` returns the method's answer, or raises Foul.
    """

    def __init__(self, dial: "SharedStatus | None", deaths: Sequence[FatalCall] = ()) -> None:
        self._supervised = dial is not None
        self._dial = new_shared_status() if dial is None else dial
        self._deaths = sorted(deaths)
        blame = partial(_blame if self._supervised else _blame_or_quit, self._dial)
        self._watch = Stopwatch(self._dial[:DONE], blame)
        self.call = self._call_here = self._call_unless_fatal if deaths else self._watch.call
        self.clocks: dict[str, Clock] = {}  # by bot: its instances share one time bank
        self.times_lodgers = False  # even with no supervisor, since their proxies need none
        self._lodgers: list[Connection] = []
        self._allowed = math.inf

    @property
    def seconds(self) -> float:
        return self._allowed if self.times_lodgers else self._watch.seconds

    def timed(self, player: int, method: Callable[[In], Out]) -> Callable[[In], Out]:
        """A seated bot's method, as a function that goes through `call`."""
        if self.call is self._call_here and not self._deaths:
            return self._watch.timed(player, method)
        return partial(self.call, player, method)

    def allow(self, seconds: float) -> None:
        """Set the time for each call from now on."""
        self._allowed = seconds
        if self._supervised:
            self._watch.seconds = seconds

    def report_progress(self, done: int) -> None:
        """Say how far the job has come. Raises Stopped if the run does not go on."""
        self._dial[DONE] = done
        if self._dial[STOP]:
            raise Stopped

    @property
    def stopped(self) -> bool:
        return bool(self._dial[STOP])

    def stop(self) -> None:
        """From a signal handler: end the job, and unwind the bot's call if there is one."""
        self._dial[STOP] = 1
        if self._dial[DEADLINE]:
            raise KeyboardInterrupt

    def unmet_fouls(self) -> list[Foul]:
        """Takes the fatal calls that the replay never came to, as a bot does not repeat itself."""
        unmet, self._deaths = self._deaths, []
        return [Foul(c.player, c.kind, c.message) for c in unmet if c.player != POLICY_COPY]

    def successor(self) -> "Referee":
        """One for bots that outlive this job."""
        return Referee(self._dial if self._supervised else None)

    def note_warden(self, pid: int) -> None:
        """Tell the supervisor of a process to wait for, once this worker has gone."""
        self._dial[FORK_SERVER] = pid

    def host(self, lodger: Connection) -> None:
        self._lodgers.append(lodger)
        self.call = self._call_anywhere

    def dismiss(self) -> None:
        """The sitting is over: end the bots' processes."""
        lodgers, self._lodgers, self.clocks = self._lodgers, [], {}
        for lodger in lodgers:
            lodger.hang_up()
        for lodger in lodgers:
            lodger.leave()

    def wait_for(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        """As `call`, for a bot in another process: with no clock, but Ctrl-C still unwinds it."""
        dial = self._dial
        try:
            try:
                dial[PLAYER], dial[DEADLINE] = NOBODY, math.inf
                return method(argument)
            finally:
                dial[DEADLINE] = 0
        except Lapse as lapse:
            raise Foul(player, lapse.kind, lapse.message, lapse.costly) from None
        except (MoveTimeout, KeyboardInterrupt):
            dial[STOP], dial[DEADLINE] = 1, 0
            raise Stopped from None

    def _call_anywhere(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        owner = getattr(method.func if type(method) is partial else method, "__self__", None)
        call = self.wait_for if isinstance(owner, SelfTimed) else self._call_here
        return call(player, method, argument)

    def _call_unless_fatal(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        watch = self._watch
        for death in self._deaths:
            if death.player == player and death.call <= watch.calls + 1:
                self._deaths.remove(death)
                watch.calls += 1
                late = f"{_late(watch.seconds)} " if death.kind == "timeout" else ""
                raise Foul(player, death.kind, late + death.message, costly=True)
        return watch.call(player, method, argument)


def _late(seconds: float) -> str:
    return f"No answer within {seconds:g} s."


def _blame(
    dial: SharedStatus, player: int, error: BaseException | None, seconds: float
) -> NoReturn:
    if dial[STOP]:
        raise Stopped from None
    if error is None:
        raise Foul(player, "timeout", _late(seconds))
    if isinstance(error, Lapse):
        raise Foul(player, error.kind, error.message, error.costly) from None
    if isinstance(error, MoveTimeout):
        raise Foul(player, "timeout", f"{_late(seconds)} {whereabouts(error)}")
    kind: FaultKind = "exit" if isinstance(error, SystemExit) else "exception"
    raise Foul(player, kind, own_traceback(error)) from error


def _blame_or_quit(
    dial: SharedStatus, player: int, error: BaseException | None, seconds: float
) -> NoReturn:
    """In the user's own process, Ctrl-C and quitting the debugger are not the bot's doing."""
    if isinstance(error, KeyboardInterrupt | BdbQuit):
        dial[STOP] = 1
    _blame(dial, player, error, seconds)
