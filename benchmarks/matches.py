"""The speed and memory of `match`, and how soon the command answers."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measure import Row, race, rate
from feltwork import match

FELTWORK = (sys.executable, "-m", "feltwork")
MEMORY_NOISE = 1.02  # two runs of one command differ by about this factor


def callers(seats: int, hands: int, workers: int = 1) -> int:
    return match([f"{seats}xcaller"], hands=hands, estimator="plain", workers=workers, seed=1).hands


def peak_megabytes(hands: int) -> float:
    """The largest resident size of any process of a match."""
    command = [*FELTWORK, "match", "random", "rock", "--hands", str(hands), "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(*command: str) -> float:
    # The thread limit that the benchmarks set for themselves would flatter neither side alike.
    plain = {key: value for key, value in os.environ.items() if key != "OPENBLAS_NUM_THREADS"}
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=plain)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    for seats in (2, 6):
        work, ours = f"hands, {seats} bots that call", partial(callers, seats, 60_000)
        yield race(work, ours, partial(peers.open_spiel, seats, 10_000), "OpenSpiel", 2)
        yield race(work, ours, partial(peers.pokerkit, seats, 100), "pokerkit", 100)

    rounds = [
        [rate(partial(callers, 2, 1_000_000, workers)) for workers in (1, 2)] for _ in range(3)
    ]
    one, two = (max(side) for side in zip(*rounds, strict=True))
    yield Row("two workers against one", f"{two / one:.2f} x", "1.7 x", two >= 1.7 * one)

    short, long = peak_megabytes(10**6), peak_megabytes(10**7)
    flat = long <= MEMORY_NOISE * short and long < 200
    measured = f"{short:.1f} and {long:.1f} MB"
    yield Row("largest process, 1 and 10 million hands", measured, "flat, under 200 MB", flat)

    rounds = [
        (seconds(*FELTWORK, "--help"), seconds(sys.executable, "-c", "import numpy"))
        for _ in range(10)
    ]
    helped, numpy = (min(side) for side in zip(*rounds, strict=True))
    measured = f"{helped / numpy:.2f} x import numpy ({helped * 1000:.0f} ms)"
    yield Row("feltwork --help", measured, "at most 2 x", helped <= 2 * numpy)
