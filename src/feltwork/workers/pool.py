"""Plays jobs in supervised workers, and hands back their results in order."""

import contextlib
import signal
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from multiprocessing.connection import wait
from time import monotonic
from typing import Generic, Self, TypeVar

from feltwork.errors import FeltworkError
from feltwork.interrupts import ENDING_SIGNALS, deferred_interrupts, handling
from feltwork.workers.prints import prints_to_stderr
from feltwork.workers.referee import FatalCall, Referee, Stopped
from feltwork.workers.starting import Unsendable, may_fork, pack
from feltwork.workers.worker import Worker

Job = TypeVar("Job")
Result = TypeVar("Result")

WATCH_SECONDS = 0.02
PROGRESS_SECONDS = 0.1
STOP_GRACE_SECONDS = 1.0  # after Ctrl-C, for a bot's call to unwind
HAND_IN_SECONDS = 15.0  # likewise, for a job to add up its deals, which a busy machine slows
AHEAD_JOBS_PER_WORKER = 4  # bounds the results that wait in memory for a slow job
MAX_UNEXPLAINED_DEATHS = 3


@dataclass
class _Task(Generic[Job]):
    number: int
    job: Job
    fatal_calls: list[FatalCall] = field(default_factory=list)
    unexplained: int = 0


class Pool(Generic[Job, Result]):
    """Use in a `with` block. With no workers, jobs run in this process, without a clock.

    A job whose worker dies is played again, and the call that killed it becomes a fault.
    So a job's result does not depend on which worker played it, or on how a bot failed.
    """

    def __init__(self, work: Callable[[Job, Referee], Result], workers: int) -> None:
        self.interrupted = False
        # From now on, results may be cut short, or come with gaps between them.
        self.stopping = False
        # Whether a job is still worth playing, for a pool that draws them far ahead.
        self.wanted: Callable[[Job], bool] = lambda _: True
        self._work, self._size = work, workers
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Task[Job]] = {}
        self._results: dict[int, Result | Exception] = {}
        self._referee: Referee | None = None  # of the job that runs in this process
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if not self._size:
            self._cleanup.enter_context(prints_to_stderr())
        self._cleanup.enter_context(deferred_interrupts(self._interrupt))
        if self._size:
            self._cleanup.enter_context(handling(ENDING_SIGNALS, self._end))
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.kill()
        self._cleanup.close()

    def results(
        self, jobs: Iterable[Job], tick: Callable[[int], None] | None = None
    ) -> Iterator[Result]:
        """Each job's result. `tick` is told how far the unfinished jobs have come in all."""
        if not self._size:
            return self._in_process(jobs, tick)
        return self._supervised((_Task(*pair) for pair in enumerate(jobs)), tick)

    def _in_process(
        self, jobs: Iterable[Job], tick: Callable[[int], None] | None
    ) -> Iterator[Result]:
        try:
            for job in jobs:
                self._referee = Referee(None)
                if self.interrupted:
                    return
                try:
                    result = self._work(job, self._referee)
                finally:
                    self._referee.dismiss()
                self.stopping = self._referee.stopped
                self.interrupted |= self.stopping
                yield result
                if tick:
                    tick(0)
        except KeyboardInterrupt:
            self.interrupted = True

    def _supervised(
        self, tasks: Iterator[_Task[Job]], tick: Callable[[int], None] | None
    ) -> Iterator[Result]:
        due, next_tick = 0, 0.0
        while not self.interrupted:
            self._deal_out(tasks)
            if due in self._results:
                yield self._take(due)
                due += 1
            elif not self._busy:
                return
            else:
                self._collect()
            if tick and monotonic() > next_tick:
                next_tick = monotonic() + PROGRESS_SECONDS
                tick(sum(worker.done for worker in self._busy))
        self.stopping = True
        stopped_at = monotonic()
        while self._busy and monotonic() < stopped_at + self._seconds_to_stop():
            for worker in self._busy:
                worker.ask_to_stop()
            self._collect()
        for number in sorted(self._results):
            if not isinstance(self._results[number], Stopped):  # that job kept nothing
                yield self._take(number)

    def _seconds_to_stop(self) -> float:
        all_in_calls = all(worker.in_call for worker in self._busy)
        return STOP_GRACE_SECONDS if all_in_calls else HAND_IN_SECONDS

    def _take(self, number: int) -> Result:
        result = self._results.pop(number)
        if isinstance(result, Exception):
            raise result
        return result

    def _deal_out(self, tasks: Iterator[_Task[Job]]) -> None:
        room = AHEAD_JOBS_PER_WORKER * self._size
        while len(self._busy) < self._size and len(self._results) < room:
            task = next(tasks, None)
            if task is None:
                return
            self._start(task)

    @cached_property
    def _packed(self) -> bytes | None:
        return pack(self._work)

    def _start(self, task: _Task[Job]) -> None:
        worker = self._idle.pop() if self._idle else Worker(self._work, self._packed)
        self._busy[worker] = task
        worker.start(task.job, task.fatal_calls)

    def _collect(self) -> None:
        ready = wait([worker.pipe for worker in self._busy], WATCH_SECONDS)
        for worker, task in list(self._busy.items()):
            if worker.pipe in ready:
                try:
                    outcome = worker.pipe.recv()
                except (EOFError, OSError):
                    self._replace(worker)
                    continue
                if isinstance(outcome, Unsendable) and may_fork():
                    self._packed = None
                    self._replace(worker)
                else:
                    self._results[task.number] = outcome
                    del self._busy[worker]
                    self._idle.append(worker)
            elif not worker.watch():
                self._replace(worker)

    def _replace(self, worker: Worker) -> None:
        task = self._busy.pop(worker)
        fatal = worker.kill()
        # A person or the kernel may have sent that signal. It is the bot's fault if it comes again.
        if fatal and not (fatal.kind == "exit" and worker.got_sigkill and not task.unexplained):
            task.fatal_calls.append(fatal)
        else:
            task.unexplained += 1
        if task.unexplained >= MAX_UNEXPLAINED_DEATHS:
            self._results[task.number] = FeltworkError(
                "Workers keep ending between moves. Is memory short, or does a bot's thread exit?"
            )
        elif not self.interrupted:
            self._start(task)

    def _interrupt(self) -> None:
        self.interrupted = True
        if self._referee:
            self._referee.stop()

    def _end(self, number: int, _: object) -> None:
        """End as the signal would have ended this process, but take the bots' children along."""
        for worker in (*self._idle, *self._busy):
            worker.kill_group()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
