"""The parent of one worker's bot processes. It is a fresh interpreter, so it never held a seed.

It forks a process for each request, keeps its output, watches its memory, and ends it with all its
descendants. When the worker goes, however it goes, the fork server ends them all.
"""

import gc
import os
import selectors
import signal
import socket
from contextlib import suppress
from functools import partial
from time import monotonic, process_time
from typing import NoReturn

from psutil import Process

from feltwork.entrants.isolation.child import run_child
from feltwork.entrants.isolation.imports import preload
from feltwork.entrants.isolation.logs import Log
from feltwork.entrants.isolation.process_tree import branches, own_bytes, uses_more_than
from feltwork.entrants.isolation.spawn_request import SpawnRequest, out_of_memory
from feltwork.interrupts import ENDING_SIGNALS
from feltwork.net.messages import pack, unpack
from feltwork.net.records import read_record
from feltwork.workers import processes
from feltwork.workers.fault import Foul

CHECK_SECONDS = 0.1
CHECK_CPU_SHARE = 0.05  # at most, so a hundred processes are looked at less often
MOST_PROCESSES = 256  # of one instance of a bot
OUTPUT_TAIL_BYTES = 1_000
_READ_BYTES = 1 << 16


class _Child:
    def __init__(
        self, request: SpawnRequest, control: socket.socket, reading: int, writing: int
    ) -> None:
        self.request, self.control = request, control
        self.over_limit = ""  # why it was killed, if that was for a limit
        self._log, self._output_tail = Log(request.log, request.log_bytes), b""
        # A Python bot is not charged for the interpreter and libraries that it inherits.
        self._inherited_bytes = 0 if request.command else own_bytes()
        self.output, their_output = os.pipe()
        os.set_blocking(self.output, False)
        try:
            self.pid = os.fork()
            if self.pid == 0:
                run_child(request, reading, writing, their_output)
        finally:
            for descriptor in (reading, writing, their_output):
                os.close(descriptor)

    def pump(self) -> bool:
        """Move some output to the log, and say whether there was any."""
        try:
            data = os.read(self.output, _READ_BYTES)
        except BlockingIOError:
            return False
        if data:
            self._log.write(data)
        if self.request.quotes_output:
            self._output_tail = (self._output_tail + data)[-OUTPUT_TAIL_BYTES:]
        return bool(data)

    def enforce_limits(self, tree: list[Process]) -> None:
        if (limit := self.request.memory_mb) is None:
            return
        if len(tree) > MOST_PROCESSES:
            self.over_limit = f"It ran more than {MOST_PROCESSES} processes."
        elif uses_more_than(tree, (limit << 20) + self._inherited_bytes):
            self.over_limit = out_of_memory(limit)
        if self.over_limit:
            _kill(self.pid)

    def report(self, **news: object) -> None:
        with suppress(OSError):
            self.control.sendall(pack(news))

    def report_end(self, status: int) -> None:
        for _ in range(16):  # a pipe holds no more, and a writer that escaped must not hold us
            if not self.pump():
                break
        tail = self._output_tail.decode(errors="replace").strip()
        why = self.over_limit or processes.describe_exit(status)
        self.report(ended=f"{why} Its last output:\n{tail}" if tail else why, status=status)
        self.control.close()
        os.close(self.output)


class ForkServer:
    def __init__(self, control: socket.socket) -> None:
        self._requests, self._worker = control, os.getppid()
        self._children: dict[int, _Child] = {}
        self._running = True
        self._selector = selectors.PollSelector()
        self._selector.register(control, selectors.EVENT_READ, self._start_child)

    def run(self) -> None:
        processes.adopt_orphans()
        woken, waker = os.pipe()
        os.set_blocking(waker, False)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        self._selector.register(woken, selectors.EVENT_READ, partial(os.read, woken, _READ_BYTES))
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for number in (*ENDING_SIGNALS, signal.SIGINT):
            signal.signal(number, self._stop)
        next_check = 0.0
        try:
            while self._running and os.getppid() == self._worker:
                for key, _ in self._selector.select(CHECK_SECONDS):
                    key.data()
                self._reap()
                if monotonic() > next_check:
                    before = process_time()
                    self._enforce_limits()
                    rest = (process_time() - before) / CHECK_CPU_SHARE
                    next_check = monotonic() + max(CHECK_SECONDS, rest)
        finally:
            for pid in self._children:
                _kill(pid)
            while self._children:
                self._reap(0)

    def _stop(self, *_: object) -> None:
        self._running = False

    def _start_child(self) -> None:
        try:
            _, (connection, reading, writing), _, _ = socket.recv_fds(self._requests, 1, 3)
            control = socket.socket(fileno=connection)
            with control.makefile("rb") as lines:
                request = read_record(SpawnRequest, unpack(lines.readline()))
        except (Foul, OSError, ValueError):  # the worker has gone
            self._stop()
            return
        preload(request.imports)
        gc.freeze()  # or each child's first collection would copy every page
        child = _Child(request, control, reading, writing)
        self._children[child.pid] = child
        self._selector.register(child.output, selectors.EVENT_READ, partial(self._pump, child))
        self._selector.register(
            connection, selectors.EVENT_READ, partial(self._kill_on_request, child)
        )
        child.report(pid=child.pid)

    def _pump(self, child: _Child) -> None:
        if not child.pump():
            self._selector.unregister(child.output)

    def _kill_on_request(self, child: _Child) -> None:
        """Anything more from the worker, or its hanging up, means that the bot is to go."""
        self._selector.unregister(child.control.fileno())
        _kill(child.pid)

    def _reap(self, flags: int = os.WNOHANG) -> None:
        ended = []
        while self._children and (found := os.waitpid(-1, flags))[0]:
            if child := self._children.pop(found[0], None):
                ended.append((child, found[1]))
                with suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
        if ended:
            self._kill_orphans()
        for child, status in ended:
            for descriptor in (child.output, child.control.fileno()):
                with suppress(KeyError):
                    self._selector.unregister(descriptor)
            child.report_end(status)

    def _kill_orphans(self) -> None:
        """A living bot adopts its own orphans, so any other child is left from one that ended."""
        while strays := {
            pid: tree for pid, tree in branches().items() if pid not in self._children
        }:
            for tree in strays.values():
                for process in tree:
                    _kill(process.pid)
            for pid in strays:
                os.waitpid(pid, 0)

    def _enforce_limits(self) -> None:
        trees = branches() if self._children else {}
        for pid, child in self._children.items():
            child.enforce_limits(trees.get(pid, []))


def _kill(pid: int) -> None:
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)


def main(control: int) -> NoReturn:
    ForkServer(socket.socket(fileno=control)).run()
    os._exit(0)
