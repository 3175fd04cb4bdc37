"""What the benchmarks share: a row of the report, the test data, and timing beside a peer."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from feltwork.arena.match import PlayerResult

ROUNDS = 3
EXAMPLES = Path(__file__).parents[1] / "examples"
TIGHT = str(EXAMPLES / "tight_aggressive.py")
BLUEPRINT = "nash,resolve=false"


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


class Cost(NamedTuple):
    printed: str
    cpu_seconds: float
    megabytes: float  # at the peak


def data_path(*parts: str) -> Path:
    if "FELTWORK_TEST_DATA" not in os.environ:
        raise FileNotFoundError("This section needs real hands: set FELTWORK_TEST_DATA.")
    return Path(os.environ["FELTWORK_TEST_DATA"], *parts)


def pluribus_files() -> list[Path]:
    return sorted(data_path("phh", "pluribus").glob("*.phhs"))


def figure(found: PlayerResult) -> str:
    """Also for any other result that has `bb_per_100`, `low` and `high`."""
    return f"{found.bb_per_100:+.1f} bb/100 ({found.low:+.1f} to {found.high:+.1f})"


def cpu_seconds() -> float:
    """The CPU time of this process, and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cost_of(*command: object) -> Cost:
    """Linux counts a parent's memory in its child's peak, so a small process stands between."""
    launch = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(); print(used.ru_utime + used.ru_stime, used.ru_maxrss, end='')"
    )
    output = subprocess.check_output([sys.executable, "-Sc", launch, *map(str, command)], text=True)
    printed, _, used = output.rpartition("\n")
    seconds, peak = map(float, used.split())
    return Cost(printed, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def rate(work: Callable[[], float], clock: Callable[[], float] = cpu_seconds) -> float:
    """Items a second, where `work()` returns how many items it did."""
    start = clock()
    return work() / (clock() - start)


def best_rates(
    *sides: Callable[[], float], clock: Callable[[], float] = cpu_seconds
) -> list[float]:
    """Time the sides in turn, and give the best round of each."""
    rounds = [[rate(side, clock) for side in sides] for _ in range(ROUNDS)]
    return [max(side) for side in zip(*rounds, strict=True)]


def race(
    work: str, ours: Callable[[], float], theirs: Callable[[], float], peer: str, times: float
) -> Row:
    our, their = best_rates(ours, theirs)
    measured = f"{our / their:,.1f} x {peer} ({our:,.0f} against {their:,.0f} a second)"
    return Row(work, measured, f"{times:g} x", our >= times * their)
