"""One bot's process, as the worker sees it. The fork server starts it and ends it."""

import atexit
import math
import os
import signal
import socket
import subprocess
import weakref
from contextlib import suppress
from time import monotonic
from typing import ClassVar

from feltwork.entrants.isolation.spawn_request import SpawnRequest
from feltwork.errors import FeltworkError
from feltwork.net.lines import Line
from feltwork.net.link import Link
from feltwork.net.messages import Message, pack, unpack
from feltwork.net.records import write_record
from feltwork.workers.fault import Foul
from feltwork.workers.processes import spawn

START_SECONDS = 120.0  # to start, and to load a bot's libraries, on a busy machine
KILL_SECONDS = 10.0


class ForkServerHandle:
    """The handle of this process's fork server, which starts when it is first needed."""

    _current: ClassVar["ForkServerHandle | None"] = None

    def __init__(self) -> None:
        self._owner = os.getpid()
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = spawn("feltwork.entrants.isolation.fork_server:main", theirs.fileno())
        atexit.register(self._stop)

    @classmethod
    def current(cls) -> "ForkServerHandle":
        server = cls._current
        if not server or server._owner != os.getpid() or server.process.poll() is not None:
            cls._current = server = cls()
        return server

    def _stop(self) -> None:
        self.control.close()
        if self._owner == os.getpid():
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(KILL_SECONDS)


class BotProcess:
    def __init__(self, server: ForkServerHandle, request: SpawnRequest) -> None:
        self._cause = ""
        self.succeeded = False  # it ended by itself, with status 0
        try:
            ours, theirs = socket.socketpair()
            (their_input, writing), (reading, their_output) = os.pipe(), os.pipe()
            self._control, self.link = Line.over(ours), Link(Line(reading, writing))
            far_ends = [theirs.detach(), their_input, their_output]
            try:
                socket.send_fds(server.control, [b"+"], far_ends)
            finally:
                for descriptor in far_ends:
                    os.close(descriptor)
        except OSError as error:
            raise FeltworkError(f"Cannot start a process for a bot: {error.strerror}.") from None
        self._close = weakref.finalize(self, _close, self._control, self.link.line)
        self._send(pack(write_record(request)))
        self._pid: int = self._receive(monotonic() + START_SECONDS).get("pid", 0)
        if not self._pid:
            self._close()
            raise FeltworkError("Cannot start a process for a bot. Is memory short?")

    def interrupt(self) -> None:
        """Have a Python bot unwind its call, and say where it was."""
        with suppress(OSError):
            os.kill(self._pid, signal.SIGUSR1)

    def hang_up(self) -> None:
        """Tell the bot that play is over. It may then end by itself."""
        with suppress(Foul):
            self.link.line.send(pack({"type": "end"}), 0)
        self.link.line.close()

    def end(self, deadline: float = -math.inf) -> str:
        """Wait until then for it to end, and kill it if need be. Returns why it ended by itself."""
        if not self._control.closed:
            report = self._receive(deadline)
            self._cause, self.succeeded = report.get("ended", ""), report.get("status") == 0
            if not self._cause:
                self._send(b"kill\n")
                self._receive(monotonic() + KILL_SECONDS)
        self._close()
        return self._cause

    def _send(self, line: bytes) -> None:
        with suppress(Foul):
            self._control.send(line)

    def _receive(self, deadline: float) -> Message:
        try:
            return unpack(self._control.receive(deadline) or b"{}")
        except Foul:
            return {"ended": "Its process ended, with the one that watched it."}


def _close(*lines: Line) -> None:
    for line in lines:
        line.close()
