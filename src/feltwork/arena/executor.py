"""Where a run's jobs are played: in this process, in forked workers, or on a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from feltwork.errors import InputError
from feltwork.machine import pick_workers
from feltwork.workers.pool import Job, Pool, Result
from feltwork.workers.referee import Referee


@dataclass(frozen=True)
class Executor:
    workers: int  # none: in this process
    client: Any = None  # Dask's

    def pool(self, work: Callable[[Job, Referee], Result]) -> Pool[Job, Result]:
        if self.client is None:
            return Pool(work, self.workers)
        from feltwork.cluster.pool import ClusterPool

        return ClusterPool(work, self.client)


@contextmanager
def open_executor(workers: int | None, cluster: str | None, debug: bool) -> Iterator[Executor]:
    cores = pick_workers(workers)
    if cluster is None or debug:
        yield Executor(0 if debug else cores)
        return
    if not find_spec("distributed"):
        raise InputError("A cluster needs Dask. Install it with: pip install distributed")
    from feltwork.cluster.connection import connect

    with connect(cluster, cores) as client:
        yield Executor(cores, client)
