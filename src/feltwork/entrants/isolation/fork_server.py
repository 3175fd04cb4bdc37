"""The parent of one worker's bot processes. It is a fresh interpreter, so it never held a seed.

It forks a process for each order, keeps its output, watches its memory, and ends it with all its
descendants. When the worker goes, however it goes, the warden ends them all.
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

from feltwork.entrants.isolation.child import run_child
from feltwork.entrants.isolation.imports import preload
from feltwork.entrants.isolation.logs import Log
from feltwork.entrants.isolation.spawn_request import SpawnRequest, out_of_memory
from feltwork.net.lines import Lapse
from feltwork.net.messages import pack, unpack
from feltwork.net.records import read_record
from feltwork.workers import process_tree
from feltwork.workers.worker import ENDING_SIGNALS

PATROL_SECONDS = 0.1
PATROL_CPU_SHARE = 0.05  # at most, so a hundred processes are looked at less often
MOST_PROCESSES = 256  # of one instance of a bot
LAST_WORDS_BYTES = 1_000
_READ_BYTES = 1 << 16


class _Child:
    def __init__(
        self, order: SpawnRequest, lifeline: socket.socket, reading: int, writing: int
    ) -> None:
        self.order, self.lifeline = order, lifeline
        self.verdict = ""  # why it was killed, if that was for a limit
        self._log, self._last_words = Log(order.log, order.log_bytes), b""
        # A Python bot is not charged for the interpreter and libraries that it is born with.
        self._born_bytes = 0 if order.command else process_tree.resident_bytes(os.getpid())
        self.output, outlet = os.pipe()
        os.set_blocking(self.output, False)
        try:
            self.pid = os.fork()
            if self.pid == 0:
                run_child(order, reading, writing, outlet)
        finally:
            for descriptor in (reading, writing, outlet):
                os.close(descriptor)

    def pump(self) -> bool:
        """Move some output to the log, and say whether there was any."""
        try:
            data = os.read(self.output, _READ_BYTES)
        except BlockingIOError:
            return False
        if data:
            self._log.write(data)
        if self.order.command:
            self._last_words = (self._last_words + data)[-LAST_WORDS_BYTES:]
        return bool(data)

    def inspect(self, processes: list[int]) -> None:
        if (limit := self.order.memory_mb) is None:
            return
        if len(processes) > MOST_PROCESSES:
            self.verdict = f"It ran more than {MOST_PROCESSES} processes."
        elif all(
            sum(map(measure, processes)) > (limit << 20) + self._born_bytes
            for measure in (process_tree.resident_bytes, process_tree.shared_out_bytes)
        ):
            self.verdict = out_of_memory(limit)
        if self.verdict:
            _kill(self.pid)

    def report(self, **news: object) -> None:
        with suppress(OSError):
            self.lifeline.sendall(pack(news))

    def bury(self, status: int) -> None:
        for _ in range(16):  # a pipe holds no more, and a writer that escaped must not hold us
            if not self.pump():
                break
        words = self._last_words.decode(errors="replace").strip()
        why = self.verdict or process_tree.describe_exit(status)
        self.report(ended=f"{why} Its last output:\n{words}" if words else why)
        self.lifeline.close()
        os.close(self.output)


class ForkServer:
    def __init__(self, control: socket.socket) -> None:
        self._control, self._worker = control, os.getppid()
        self._inmates: dict[int, _Child] = {}
        self._family = process_tree.ProcessTree()
        self._on_duty = True
        self._selector = selectors.PollSelector()
        self._selector.register(control, selectors.EVENT_READ, self._admit)

    def run(self) -> None:
        process_tree.adopt_orphans()
        bell, rope = os.pipe()
        os.set_blocking(rope, False)
        signal.set_wakeup_fd(rope, warn_on_full_buffer=False)
        self._selector.register(bell, selectors.EVENT_READ, partial(os.read, bell, _READ_BYTES))
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for number in (*ENDING_SIGNALS, signal.SIGINT):
            signal.signal(number, self._stand_down)
        next_patrol = 0.0
        try:
            while self._on_duty and os.getppid() == self._worker:
                for key, _ in self._selector.select(PATROL_SECONDS):
                    key.data()
                self._reap()
                if monotonic() > next_patrol:
                    before = process_time()
                    self._patrol()
                    rest = (process_time() - before) / PATROL_CPU_SHARE
                    next_patrol = monotonic() + max(PATROL_SECONDS, rest)
        finally:
            for pid in self._inmates:
                _kill(pid)
            while self._inmates:
                self._reap(0)

    def _stand_down(self, *_: object) -> None:
        self._on_duty = False

    def _admit(self) -> None:
        try:
            _, (connection, reading, writing), _, _ = socket.recv_fds(self._control, 1, 3)
            lifeline = socket.socket(fileno=connection)
            with lifeline.makefile("rb") as lines:
                order = read_record(SpawnRequest, unpack(lines.readline()))
        except (Lapse, OSError, ValueError):  # the worker has gone
            self._stand_down()
            return
        preload(order.imports)
        gc.freeze()  # or each child's first collection would copy every page
        inmate = _Child(order, lifeline, reading, writing)
        self._inmates[inmate.pid] = inmate
        self._selector.register(inmate.output, selectors.EVENT_READ, partial(self._pump, inmate))
        self._selector.register(connection, selectors.EVENT_READ, partial(self._obey, inmate))
        inmate.report(pid=inmate.pid)

    def _pump(self, inmate: _Child) -> None:
        if not inmate.pump():
            self._selector.unregister(inmate.output)

    def _obey(self, inmate: _Child) -> None:
        """Anything more from the worker, or its hanging up, means that the bot is to go."""
        self._selector.unregister(inmate.lifeline.fileno())
        _kill(inmate.pid)

    def _reap(self, flags: int = os.WNOHANG) -> None:
        ended = []
        while self._inmates and (found := os.waitpid(-1, flags))[0]:
            if inmate := self._inmates.pop(found[0], None):
                ended.append((inmate, found[1]))
                with suppress(OSError):
                    os.killpg(inmate.pid, signal.SIGKILL)
        if ended:
            self._sweep()
        for inmate, status in ended:
            for descriptor in (inmate.output, inmate.lifeline.fileno()):
                with suppress(KeyError):
                    self._selector.unregister(descriptor)
            inmate.bury(status)

    def _sweep(self) -> None:
        """A living bot adopts its own orphans, so any other child is left from one that ended."""
        while strays := {
            child: branch
            for child, branch in self._family.branches(self._inmates).items()
            if child not in self._inmates
        }:
            for branch in strays.values():
                for pid in branch:
                    _kill(pid)
            for child in strays:
                os.waitpid(child, 0)

    def _patrol(self) -> None:
        branches = self._family.branches(self._inmates) if self._inmates else {}
        for pid, inmate in self._inmates.items():
            inmate.inspect(branches.get(pid, []))


def _kill(pid: int) -> None:
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)


def main(control: int) -> NoReturn:
    ForkServer(socket.socket(fileno=control)).run()
    os._exit(0)
