"""Where a run's jobs are played: in this process, in workers, or on a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any, TypeAlias

from feltwork.errors import InputError
from feltwork.machine import pick_workers
from feltwork.workers.pool import Pool
from feltwork.workers.worker import Work

Executor: TypeAlias = Callable[[Work], Pool[Any, Any]]  # makes a pool for some work


@contextmanager
def open_executor(workers: int | None, cluster: str | None, debug: bool) -> Iterator[Executor]:
    cores = pick_workers(workers)
    if cluster is None or debug:
        yield partial(Pool, workers=0 if debug else cores)
        return
    if not find_spec("distributed"):
        raise InputError("A cluster needs Dask. Install it with: pip install distributed")
    from feltwork.cluster.connection import connect
    from feltwork.cluster.pool import ClusterPool

    with connect(cluster, cores) as client:
        yield partial(ClusterPool, client=client)
