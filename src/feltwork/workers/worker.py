"""One worker process, from both sides: the loop that it runs, and the handle that watches it."""

import contextlib
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache, partial
from multiprocessing.connection import Connection, Pipe
from subprocess import Popen
from tempfile import TemporaryFile
from typing import Any, NoReturn

from feltwork._native import now
from feltwork.errors import FeltworkError
from feltwork.interrupts import ENDING_SIGNALS
from feltwork.time_left import TimeLeft, reading_clock
from feltwork.workers import processes
from feltwork.workers.prints import prints_to_stderr
from feltwork.workers.referee import (
    CALL_NUMBER,
    DEADLINE,
    DONE,
    FORK_SERVER,
    NOBODY,
    PLAYER,
    STATUS_BYTES,
    STOP,
    FatalCall,
    MoveTimeout,
    Referee,
    SharedStatus,
    Stopped,
    new_shared_status,
)
from feltwork.workers.starting import unpack

KILL_GRACE_SECONDS = 0.5  # between asking an overrunning bot to stop and killing its process
FORK_SERVER_SECONDS = 5.0  # for a dead worker's fork server to end the bots' processes

Work = Callable[[Any, Referee], Any]


class Worker:
    """A process that does one job at a time. It is spawned if the work is `packed`, or forked."""

    def __init__(self, work: Work, packed: bytes | None) -> None:
        self._warned_call = self._warned_at = 0.0
        self._exit_status: int | None = None
        self.pipe, theirs = Pipe()
        sys.stdout.flush()
        sys.stderr.flush()
        self._spawned: Popen[bytes] | None = None
        with theirs:
            self._pid = self._fork(work, theirs) if packed is None else self._spawn(packed, theirs)

    def _fork(self, work: Work, pipe: "Connection[Any, Any]") -> int:
        self._status = new_shared_status()
        if (pid := os.fork()) == 0:
            self.pipe.close()
            os.setsid()
            _serve(work, pipe, self._status)
        return pid

    def _spawn(self, packed: bytes, pipe: "Connection[Any, Any]") -> int:
        """The work follows the status in a file, so that no worker waits for another to start."""
        with TemporaryFile() as file:
            file.writelines([bytes(STATUS_BYTES), packed])
            file.flush()
            self._status = new_shared_status(file.fileno())
            self._spawned = processes.spawn(f"{__name__}:main", pipe.fileno(), file.fileno())
        return self._spawned.pid

    @property
    def done(self) -> int:
        """How far the job in hand has come."""
        return int(self._status[DONE])

    @property
    def in_call(self) -> bool:
        """Whether a bot has been called, and has not answered yet."""
        return bool(self._status[DEADLINE])

    @property
    def got_sigkill(self) -> bool:
        return os.waitstatus_to_exitcode(self._exit_status or 0) == -signal.SIGKILL

    def start(self, job: object, fatal_calls: Sequence[FatalCall]) -> None:
        self._status[DONE] = self._warned_call = 0
        with contextlib.suppress(OSError):  # if it died while idle, `watch` finds that out
            self.pipe.send((job, fatal_calls))

    def ask_to_stop(self) -> None:
        """Have the job hand in what it has. Ask again until it does: it may be between calls."""
        self._status[STOP] = 1
        if self.in_call:
            os.kill(self._pid, signal.SIGUSR1)

    def watch(self) -> bool:
        """Enforce the clock, and say whether the process is still alive."""
        pid, exit_status = os.waitpid(self._pid, os.WNOHANG)
        if pid:
            self._exit_status = exit_status
            return False
        call, deadline = self._status[CALL_NUMBER], self._status[DEADLINE]
        if not deadline or now() <= deadline:
            return True
        if self._warned_call != call:
            self._warned_call, self._warned_at = call, now()
            os.kill(self._pid, signal.SIGUSR1)
        return now() < self._warned_at + KILL_GRACE_SECONDS

    def kill_group(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, signal.SIGKILL)

    def kill(self) -> FatalCall | None:
        """End the process and its children. Returns the call that it was in, if any."""
        self.pipe.close()
        self.kill_group()
        if self._exit_status is None:
            os.kill(self._pid, signal.SIGKILL)  # it may not lead its own group yet
            self._exit_status = os.waitpid(self._pid, 0)[1]
        if self._spawned:  # or Popen would wait for that id again
            self._spawned.returncode = os.waitstatus_to_exitcode(self._exit_status)
        if server := int(self._status[FORK_SERVER]):
            processes.await_end(server, FORK_SERVER_SECONDS)
        if not self._status[DEADLINE] or self._status[PLAYER] == NOBODY:
            return None
        call, player = int(self._status[CALL_NUMBER]), int(self._status[PLAYER])
        if call == self._warned_call:
            return FatalCall(
                call, player, "timeout", "It would not stop, so its process was killed."
            )
        return FatalCall(call, player, "exit", processes.describe_exit(self._exit_status))


def main(pipe: int, descriptor: int) -> NoReturn:
    """A spawned worker's life."""
    os.set_inheritable(pipe, False)
    with open(descriptor, "rb") as file:
        file.seek(STATUS_BYTES)
        status, packed = new_shared_status(descriptor), file.read()
    unpacked = cache(partial(unpack, packed))  # within a job, which can report a failure
    _serve(lambda job, referee: unpacked()(job, referee), Connection(pipe), status)


def _serve(work: Work, pipe: "Connection[Any, Any]", status: SharedStatus) -> NoReturn:
    def interrupt_the_bot(*_: object) -> None:
        if status[DEADLINE] and (status[STOP] or status[DEADLINE] < now()):
            raise MoveTimeout

    def time_left() -> TimeLeft:
        return TimeLeft(max(status[DEADLINE] - now(), 0.0)) if status[DEADLINE] else TimeLeft()

    try:
        _detach()
        signal.signal(signal.SIGUSR1, interrupt_the_bot)
        with prints_to_stderr(), reading_clock(time_left):
            while True:
                job, fatal_calls = pipe.recv()
                outcome = _outcome(work, job, Referee(status, fatal_calls))
                sys.stderr.flush()
                pipe.send(outcome)
    finally:
        os._exit(1)


def _outcome(work: Work, job: object, referee: Referee) -> object:
    try:
        return work(job, referee)
    except (FeltworkError, Stopped) as error:
        return error
    except Exception:
        return RuntimeError(f"A worker failed:\n{traceback.format_exc()}")
    finally:
        referee.dismiss()


def _detach() -> None:
    """Leave the terminal's Ctrl-C and input to the parent, and die with it."""
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    processes.die_with_parent()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdin = io.StringIO()
    forbid_breakpoints()
    gc.freeze()


def forbid_breakpoints() -> None:
    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = _no_breakpoints


def _no_breakpoints(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("breakpoint() needs --debug (in Python, debug=True).")
