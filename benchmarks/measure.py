"""What the benchmarks share: a row of the report, and timing beside a peer."""

import os
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

ROUNDS = 5


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


@contextmanager
def one_core() -> Iterator[None]:
    """Pin this process and its children to one core, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def cpu_seconds() -> float:
    """The CPU time of this process, and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def rate(work: Callable[[], float], clock: Callable[[], float] = time.perf_counter) -> float:
    """Items a second, where `work()` returns how many items it did."""
    start = clock()
    return work() / (clock() - start)


def race(
    work: str, ours: Callable[[], float], theirs: Callable[[], float], peer: str, times: float
) -> Row:
    """Time both sides in turn on one core, and compare the best round of each."""
    with one_core():
        rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    our, their = (max(side) for side in zip(*rounds, strict=True))
    measured = f"{our / their:,.1f} x {peer} ({our:,.0f} against {their:,.0f} a second)"
    return Row(work, measured, f"{times:g} x", our >= times * their)
