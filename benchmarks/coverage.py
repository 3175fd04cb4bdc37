"""How often a 95% interval holds the true value, over many seeded matches."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.measure import Row
from feltwork import equity, match
from feltwork.bots.baselines import ROCK_RANGE

RUNS = 1_000
HANDS = 2_000


def share_of_runs(holds: Callable[[int], bool]) -> float:
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(holds, range(RUNS), chunksize=10)) / RUNS


def covers(bots: list[str], truth: float, estimator: str, seed: int) -> bool:
    first = match(bots, hands=HANDS, estimator=estimator, seed=seed, debug=True).players[0]
    return first.low <= truth <= first.high


def shover_against_rock() -> float:
    """In bb/100: rock gives up its blind, or plays its range for 100 big blinds."""
    plays = len(ROCK_RANGE) / 1326
    share = equity(["random", ROCK_RANGE], trials=10**9, seed=1).equities[0]
    return 100 * ((1 - plays) * 0.75 + plays * (2 * share - 1) * 100)


def run() -> Iterator[Row]:
    for bots, truth in ((["random", "random"], 0.0), (["shover", "rock"], shover_against_rock())):
        for estimator in ("plain", "duplicate"):
            share = share_of_runs(partial(covers, bots, truth, estimator))
            work = f"{' against '.join(bots)}, {estimator} (true value {truth:.1f})"
            yield Row(work, f"{share:.1%}", "93 to 97%", 0.93 <= share <= 0.97)
