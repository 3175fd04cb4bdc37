"""Plays jobs on a Dask cluster, and hands back their results in order."""

import logging
import pickle
import secrets
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from threading import Event
from time import monotonic, sleep
from typing import Any

from distributed import KilledWorker

from feltwork.cluster.agent import dismiss, play_chunk
from feltwork.cluster.bundle import pack
from feltwork.errors import FeltworkError, InputError
from feltwork.workers.codec import decode
from feltwork.workers.pool import PROGRESS_SECONDS, Job, Pool, Result
from feltwork.workers.referee import Referee

# A task costs Dask milliseconds, which is much beside a quick sitting. So jobs go in chunks.
CHUNK_SECONDS = 0.5
CHUNK_SECONDS_PER_THREAD = 0.02  # on a large cluster, the scheduler's load sets the size
LATE_CHUNK = 3  # times its planned length: then it hands in what it has
MOST_CHUNK_JOBS = 1_000
AHEAD_CHUNKS_PER_THREAD = 3
CENSUS_SECONDS = 2.0  # workers may come and go
MOST_RESUBMISSIONS = 3  # each after Dask's own tries on several workers

_log = logging.getLogger("feltwork")


@dataclass
class _Chunk:
    jobs: list[Any]
    future: Any
    losses: int
    done: Event


class ClusterPool(Pool[Job, Result]):
    """A bot's fault is a result like any other, so only a lost worker's jobs are played again."""

    def __init__(self, work: Callable[[Job, Referee], Result], client: Any) -> None:
        super().__init__(work, 1)
        self._client, self._run = client, f"feltwork-{secrets.token_hex(8)}"
        self._numbers = count()
        self._chunks: deque[_Chunk] = deque()
        self._chunk_jobs, self._threads, self._next_census = 1, -1, 0.0
        # As a task's result, not scattered data, Dask can make it again when a worker is lost.
        with warnings.catch_warnings(action="ignore"):  # that it is large
            self._bundle = client.submit(bytes, pack(work), key=f"{self._run}-bundle")

    def __exit__(self, *details: object) -> None:
        try:
            if self._client.status == "running":
                with suppress(OSError, CancelledError):
                    self._client.cancel([chunk.future for chunk in self._chunks] + [self._bundle])
                    self._client.run(dismiss, self._run, on_error="ignore")
        finally:
            super().__exit__(*details)

    def results(
        self, jobs: Iterable[Job], tick: Callable[[int], None] | None = None
    ) -> Iterator[Result]:
        waiting, chunks = iter(jobs), self._chunks
        while not self.interrupted:
            room = AHEAD_CHUNKS_PER_THREAD * max(self._census(), 1)
            while len(chunks) < room and (some := list(islice(waiting, self._chunk_jobs))):
                chunks.append(self._submit(some))
            if not chunks:
                return
            if tick:
                tick(0)
            if (answer := self._answer(chunks[0])) is None:
                continue
            chunk, (results, seconds, error) = chunks.popleft(), answer
            yield from results
            if error:
                raise InputError(error)
            if results:
                fit = int(len(results) * self._chunk_seconds() / max(seconds, 1e-6))
                self._chunk_jobs = max(min(fit, 4 * self._chunk_jobs, MOST_CHUNK_JOBS), 1)
            rest, size = list(filter(self.wanted, chunk.jobs[len(results) :])), self._chunk_jobs
            losses = 0 if results else chunk.losses + 1
            if losses > MOST_RESUBMISSIONS:
                raise FeltworkError("The cluster's workers keep dying. Is their memory short?")
            parts = [rest[at : at + size] for at in range(0, len(rest), size)]
            chunks.extendleft([self._submit(part, losses, priority=1) for part in parts][::-1])

    def _submit(self, jobs: list[Job], losses: int = 0, priority: int = 0) -> _Chunk:
        order = pickle.dumps((jobs, LATE_CHUNK * self._chunk_seconds()))
        key = (self._run, next(self._numbers))
        try:
            future = self._client.submit(
                play_chunk, self._run, self._bundle, order, key=key, priority=priority
            )
        except (OSError, RuntimeError, CancelledError) as error:
            raise _lost(error) from None
        done = Event()
        future.add_done_callback(lambda _: done.set())
        return _Chunk(jobs, future, losses, done)

    def _answer(self, chunk: _Chunk) -> Any:
        """None while the chunk is in play. One that was lost has no results."""
        # Not `result(timeout)`, which would start a slow transfer over and over.
        if not chunk.done.wait(PROGRESS_SECONDS):
            return None
        if chunk.future.status in ("lost", "pending"):  # it was done, but its worker has gone since
            sleep(PROGRESS_SECONDS)
            return None
        try:
            data = chunk.future.result()
            return ([], 0.0, None) if data is None else decode(data)
        except KilledWorker:
            return [], 0.0, None
        except (OSError, CancelledError) as error:
            raise _lost(error) from None
        except Exception as error:
            raise FeltworkError(
                f"The cluster cannot run feltwork ({error!r}). "
                "Install the same version for its scheduler and for every worker."
            ) from None

    def _chunk_seconds(self) -> float:
        return max(CHUNK_SECONDS, CHUNK_SECONDS_PER_THREAD * self._threads)

    def _census(self) -> int:
        """How many jobs the cluster can play at once."""
        if monotonic() >= self._next_census:
            try:
                threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError, AttributeError, CancelledError) as error:
                raise _lost(error) from None
            if self._threads and not threads:
                _log.warning("The cluster has no workers. Waiting for one to join.")
            self._threads, self._next_census = threads, monotonic() + CENSUS_SECONDS
        return self._threads


def _lost(error: BaseException) -> FeltworkError:
    why = type(error).__name__
    return FeltworkError(f"Lost the cluster's scheduler ({why}). --resume goes on from here.")
