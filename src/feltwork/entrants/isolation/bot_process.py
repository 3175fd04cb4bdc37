"""One bot's process, as the worker sees it. The warden starts it and ends it."""

import atexit
import math
import os
import signal
import socket
import subprocess
import sys
import weakref
from contextlib import suppress
from time import monotonic
from typing import ClassVar

from feltwork.entrants.isolation.spawn_request import SpawnRequest
from feltwork.errors import FeltworkError
from feltwork.net.lines import Lapse, Line
from feltwork.net.link import Link
from feltwork.net.messages import Message, pack, unpack
from feltwork.net.records import write_record

WARDEN_SECONDS = 120.0  # to start, and to load a bot's libraries, on a busy machine
KILL_SECONDS = 10.0
_BOOT = (
    "import sys; control, *sys.path = sys.argv[1:]; del sys.argv[1:]; "
    "from feltwork.entrants.isolation.fork_server import main; main(int(control))"
)


class ForkServerHandle:
    """The handle of this process's warden, which starts when it is first needed."""

    _current: ClassVar["ForkServerHandle | None"] = None

    def __init__(self) -> None:
        self._owner = os.getpid()
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _BOOT, str(theirs.fileno()), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                process_group=0,  # it must outlive a kill of the worker's group
            )
        atexit.register(self._dismiss)

    @classmethod
    def on_duty(cls) -> "ForkServerHandle":
        warden = cls._current
        if not warden or warden._owner != os.getpid() or warden.process.poll() is not None:
            cls._current = warden = cls()
        return warden

    def _dismiss(self) -> None:
        self.control.close()
        if self._owner == os.getpid():
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(KILL_SECONDS)


class BotProcess:
    def __init__(self, warden: ForkServerHandle, order: SpawnRequest) -> None:
        self._cause = ""
        try:
            ours, theirs = socket.socketpair()
            (their_input, writing), (reading, their_output) = os.pipe(), os.pipe()
            self._lifeline, self.link = Line.over(ours), Link(Line(reading, writing))
            far_ends = [theirs.detach(), their_input, their_output]
            try:
                socket.send_fds(warden.control, [b"+"], far_ends)
            finally:
                for descriptor in far_ends:
                    os.close(descriptor)
        except OSError as error:
            raise FeltworkError(f"Cannot start a process for a bot: {error.strerror}.") from None
        self._close = weakref.finalize(self, _close, self._lifeline, self.link.line)
        self._say(pack(write_record(order)))
        self._pid: int = self._hear(monotonic() + WARDEN_SECONDS).get("pid", 0)
        if not self._pid:
            self._close()
            raise FeltworkError("Cannot start a process for a bot. Is memory short?")

    def interrupt(self) -> None:
        """Have a Python bot unwind its call, and say where it was."""
        with suppress(OSError):
            os.kill(self._pid, signal.SIGUSR1)

    def hang_up(self) -> None:
        """Tell the bot that play is over. It may then end by itself."""
        with suppress(Lapse):
            self.link.line.send(pack({"type": "end"}), 0)
        self.link.line.close()

    def end(self, deadline: float = -math.inf) -> str:
        """Wait until then for it to end, and kill it if need be. Returns why it ended by itself."""
        if not self._lifeline.closed:
            self._cause = self._hear(deadline).get("ended", "")
            if not self._cause:
                self._say(b"kill\n")
                self._hear(monotonic() + KILL_SECONDS)
        self._close()
        return self._cause

    def _say(self, line: bytes) -> None:
        with suppress(Lapse):
            self._lifeline.send(line)

    def _hear(self, deadline: float) -> Message:
        try:
            return unpack(self._lifeline.receive(deadline) or b"{}")
        except Lapse:
            return {"ended": "Its process ended, with the one that watched it."}


def _close(*lines: Line) -> None:
    for line in lines:
        line.close()
