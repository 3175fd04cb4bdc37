"""Whether `leaks` finds a planted leak at six seats, and none where there is none."""

from collections.abc import Iterator

from benchmarks.measure import BLUEPRINT, Row, figure
from benchmarks.planted import FLAWS, TightAggressive, plant
from feltwork import leaks

SEED = 301
PLACES = 2  # The bot has small leaks of its own.
CLEAN_RUNS, CLEAN_HANDS = 4, 3_000


def run() -> Iterator[Row]:
    for flaw in FLAWS:
        first = leaks(plant(flaw, TightAggressive), against=5 * [BLUEPRINT], seed=SEED).leaks[
            :PLACES
        ]
        words = (f"{leak.street} {leak.action}, {figure(leak)}" for leak in first)
        found = (flaw.street, flaw.action) in [(leak.street, leak.action) for leak in first]
        yield Row(flaw.name, "; then ".join(words) or "none", f"in the first {PLACES}", found)
    clean = sum(
        not leaks(BLUEPRINT, against=5 * [BLUEPRINT], hands=CLEAN_HANDS, seed=SEED + run).leaks
        for run in range(CLEAN_RUNS)
    )
    work = "runs in which the blueprint has no leak"
    yield Row(work, f"{clean} of {CLEAN_RUNS}", "all", clean == CLEAN_RUNS)
