"""Calls bots on the clock, and turns whatever goes wrong in them into a Foul."""

import math
import mmap
from bdb import BdbQuit
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, NoReturn, Protocol, TypeAlias, TypeVar

from feltwork._native import Stopwatch
from feltwork.workers.clock import Clock
from feltwork.workers.fault import FaultKind, Foul, own_traceback, whereabouts

In = TypeVar("In")
Out = TypeVar("Out")

# The cells of the status: memory that a worker shares with its supervisor.
# The first three are the stopwatch's.
DEADLINE, CALL_NUMBER, PLAYER, DONE, FORK_SERVER, STOP = range(6)
STATUS_BYTES = 8 * (STOP + 1)
NOBODY = -1  # as the player: no bot's code runs here, so the worker's death is no bot's fault
POLICY_COPY = 1_000  # as the player: a copy of a bot that does not play, so it can make no fault
SharedStatus: TypeAlias = "memoryview[float]"


def new_shared_status(descriptor: int = -1) -> SharedStatus:
    """Shared with forks, or else with whoever maps the start of the same file."""
    return memoryview(mmap.mmap(descriptor, STATUS_BYTES)).cast("d")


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
    """Marks the proxy of a bot in another process. It keeps the time, and raises Foul."""


class Connection(Protocol):
    """A bot's process. All are told to go before any is waited for."""

    def hang_up(self) -> None: ...
    def leave(self) -> None: ...


class Referee:
    """Serves one job. Without a shared status there is no supervisor and no clock.

    `call(player, method, argument)` returns the method's answer, or raises Foul.
    """

    def __init__(
        self, status: "SharedStatus | None", fatal_calls: Sequence[FatalCall] = ()
    ) -> None:
        self._supervised = status is not None
        self._status = new_shared_status() if status is None else status
        self._fatal_calls = sorted(fatal_calls)
        blame = partial(_blame if self._supervised else _blame_or_quit, self._status)
        self._watch = Stopwatch(self._status[:DONE], blame)
        self.call = self._call_here = self._call_unless_fatal if fatal_calls else self._watch.call
        self.clocks: dict[str, Clock] = {}  # by bot: its instances share one time bank
        self._seconds_used: defaultdict[str, float] = defaultdict(float)  # on earlier clocks
        self.times_proxies = False  # even with no supervisor, since they need none
        self._connections: list[Connection] = []
        self._allowed = math.inf

    @property
    def seconds(self) -> float:
        return self._allowed if self.times_proxies else self._watch.seconds

    def timed(self, player: int, method: Callable[[In], Out]) -> Callable[[In], Out]:
        """A seated bot's method, as a function that goes through `call`."""
        if self.call is self._call_here and not self._fatal_calls:
            return self._watch.timed(player, method)
        return partial(self.call, player, method)

    def allow(self, seconds: float) -> None:
        """Set the time for each call from now on."""
        self._allowed = seconds
        if self._supervised:
            self._watch.seconds = seconds

    def report_progress(self, done: int) -> None:
        """Say how far the job has come. Raises Stopped if the run does not go on."""
        self._status[DONE] = done
        if self._status[STOP]:
            raise Stopped

    @property
    def stopped(self) -> bool:
        return bool(self._status[STOP])

    def stop(self) -> None:
        """From a signal handler: end the job, and unwind the bot's call if there is one."""
        self._status[STOP] = 1
        if self._status[DEADLINE]:
            raise KeyboardInterrupt

    def unmet_fouls(self) -> list[Foul]:
        """Takes the fatal calls that the replay never came to, as a bot does not repeat itself."""
        unmet, self._fatal_calls = self._fatal_calls, []
        return [Foul(c.kind, c.message).by(c.player) for c in unmet if c.player != POLICY_COPY]

    def note_fork_server(self, pid: int) -> None:
        """Tell the supervisor of a process to wait for, once this worker has gone."""
        self._status[FORK_SERVER] = pid

    def hold(self, connection: Connection) -> None:
        self._connections.append(connection)
        self.call = self._call_anywhere

    def seconds_used(self, name: str) -> float:
        """What a bot in a process of its own has taken for its answers in this job."""
        return self._seconds_used[name] + (self.clocks[name].used if name in self.clocks else 0)

    def dismiss(self) -> None:
        """The sitting is over: end the bots' processes."""
        for name, clock in self.clocks.items():
            self._seconds_used[name] += clock.used
        connections, self._connections, self.clocks = self._connections, [], {}
        for connection in connections:
            connection.hang_up()
        for connection in connections:
            connection.leave()

    def wait_for(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        """As `call`, for a bot in another process: with no clock, but Ctrl-C still unwinds it."""
        status = self._status
        try:
            try:
                status[PLAYER], status[DEADLINE] = NOBODY, math.inf
                return method(argument)
            finally:
                status[DEADLINE] = 0
        except Foul as foul:
            raise foul.by(player) from None
        except (MoveTimeout, KeyboardInterrupt):
            status[STOP], status[DEADLINE] = 1, 0
            raise Stopped from None

    def _call_anywhere(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        owner = getattr(method.func if type(method) is partial else method, "__self__", None)
        call = self.wait_for if isinstance(owner, SelfTimed) else self._call_here
        return call(player, method, argument)

    def _call_unless_fatal(self, player: int, method: Callable[[In], Out], argument: In, /) -> Out:
        watch = self._watch
        for fatal in self._fatal_calls:
            if fatal.player == player and fatal.call <= watch.calls + 1:
                self._fatal_calls.remove(fatal)
                watch.calls += 1
                late = f"{_late(watch.seconds)} " if fatal.kind == "timeout" else ""
                raise Foul(fatal.kind, late + fatal.message, costly=True, player=player)
        return watch.call(player, method, argument)


def _late(seconds: float) -> str:
    return f"No answer within {seconds:g} s."


def _blame(
    status: SharedStatus, player: int, error: BaseException | None, seconds: float
) -> NoReturn:
    if status[STOP]:
        raise Stopped from None
    if error is None:
        raise Foul("timeout", _late(seconds), player=player)
    if isinstance(error, Foul):
        raise error.by(player) from None
    if isinstance(error, MoveTimeout):
        raise Foul("timeout", f"{_late(seconds)} {whereabouts(error)}", player=player)
    kind: FaultKind = "exit" if isinstance(error, SystemExit) else "exception"
    raise Foul(kind, own_traceback(error), player=player) from error


def _blame_or_quit(
    status: SharedStatus, player: int, error: BaseException | None, seconds: float
) -> NoReturn:
    """In the user's own process, Ctrl-C and quitting the debugger are not the bot's doing."""
    if isinstance(error, KeyboardInterrupt | BdbQuit):
        status[STOP] = 1
    _blame(status, player, error, seconds)
