"""What a second core adds, by the clock on the wall."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import postflop
from benchmarks.matches import callers
from benchmarks.measure import Row, best_rates

SPOT, ITERATIONS = "flop-three-bet", 8


def scaling(work: str, job: Callable[[int], int], times: float) -> Row:
    one, two = best_rates(partial(job, 1), partial(job, 2), clock=time.perf_counter)
    return Row(
        f"two cores against one, {work}", f"{two / one:.2f} x", f"{times} x", two >= times * one
    )


def solve(workers: int) -> int:
    spot = postflop.spots()[SPOT]
    return postflop.solve(spot, target=None, iterations=ITERATIONS, workers=workers).iterations


def run() -> Iterator[Row]:
    yield scaling("a match of a million hands", partial(callers, 2, 1_000_000), 1.7)
    yield scaling(f"{ITERATIONS} iterations of {SPOT}, with its set-up", solve, 1.8)
