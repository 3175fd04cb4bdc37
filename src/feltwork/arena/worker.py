"""One worker process, from both sides: the loop that it runs, and the handle that watches it."""

import contextlib
import ctypes
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from feltwork._native import now
from feltwork.arena.referee import (
    CALL,
    DEADLINE,
    DONE,
    PLAYER,
    STOP,
    Death,
    Overrun,
    Referee,
    new_dial,
)
from feltwork.errors import FeltworkError

KILL_GRACE_SECONDS = 0.5  # between asking an overrunning bot to stop and killing its process
_PR_SET_PDEATHSIG = 1

Work = Callable[[Any, Referee], Any]


class Worker:
    """A forked process that does one job at a time. Forking lets bots be any class at all."""

    def __init__(self, work: Work) -> None:
        self._dial = new_dial()
        self._warned_call = self._warned_at = 0.0
        self._status: int | None = None
        self.pipe, theirs = Pipe()
        sys.stdout.flush()
        sys.stderr.flush()
        self._pid = os.fork()
        if self._pid == 0:
            self.pipe.close()
            _serve(work, theirs, self._dial)
        theirs.close()

    @property
    def done(self) -> int:
        """How far the job in hand has come."""
        return int(self._dial[DONE])

    def start(self, job: object, deaths: Sequence[Death]) -> None:
        self._dial[DONE] = self._warned_call = 0
        with contextlib.suppress(OSError):  # if it died while idle, `watch` finds that out
            self.pipe.send((job, deaths))

    def ask_to_stop(self) -> None:
        self._dial[STOP] = 1

    def watch(self) -> bool:
        """Enforce the clock, and say whether the process is still alive."""
        pid, status = os.waitpid(self._pid, os.WNOHANG)
        if pid:
            self._status = status
            return False
        call, deadline = self._dial[CALL], self._dial[DEADLINE]
        if not deadline or now() <= deadline:
            return True
        if self._warned_call != call:
            self._warned_call, self._warned_at = call, now()
            os.kill(self._pid, signal.SIGUSR1)
        return now() < self._warned_at + KILL_GRACE_SECONDS

    def kill(self) -> Death | None:
        """End the process and its children. Returns the call that it was in, if any."""
        self.pipe.close()
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, signal.SIGKILL)
        if self._status is None:
            os.kill(self._pid, signal.SIGKILL)  # it may not lead its own group yet
            self._status = os.waitpid(self._pid, 0)[1]
        if not self._dial[DEADLINE]:
            return None
        call, player = int(self._dial[CALL]), int(self._dial[PLAYER])
        if call == self._warned_call:
            return Death(call, player, "timeout", "It would not stop, so its process was killed.")
        code = os.waitstatus_to_exitcode(self._status)
        how = f"status {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
        return Death(call, player, "exit", f"Its process ended with {how}.")


def _serve(work: Work, pipe: "Connection[Any, Any]", dial: "memoryview[float]") -> NoReturn:
    def interrupt_the_bot(*_: object) -> None:
        if 0 < dial[DEADLINE] < now():
            raise Overrun

    try:
        _detach()
        signal.signal(signal.SIGUSR1, interrupt_the_bot)
        while True:
            job, deaths = pipe.recv()
            try:
                outcome = work(job, Referee(dial, deaths))
            except FeltworkError as error:
                outcome = error
            except Exception:
                outcome = RuntimeError(f"A worker failed:\n{traceback.format_exc()}")
            sys.stderr.flush()
            pipe.send(outcome)
    finally:
        os._exit(1)


def _detach() -> None:
    """Leave the terminal's Ctrl-C, input and standard output to the parent, and die with it."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    gc.freeze()
