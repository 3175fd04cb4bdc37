"""Whether `leaks` puts a planted leak first, and finds none where there is none."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row
from benchmarks.planted import FLAWS, Flaw, ValidModel, plant
from feltwork import Bot, Nash, leaks

SEED = 101
CLEAN_RUNS, CLEAN_HANDS = {"limit": 20, "nolimit": 4}, 3_000
SUITED = FLAWS[1]
TIGHT = Path(__file__).parents[1] / "examples" / "tight_aggressive.py"


class Blueprint(Nash):
    def __init__(self) -> None:
        super().__init__(resolve=False)


def planted(flaw: Flaw, sound: type[Bot], game: str) -> Row:
    # Heads-up, nearly every suited hand should be played.
    against = [TIGHT] * 5 if flaw is SUITED else None
    result = leaks(plant(flaw, sound), against=against, game=game, seed=SEED)
    found = [
        f"{leak.street} {leak.action}, {leak.bb_per_100:.1f} ({leak.low:.1f} to {leak.high:.1f})"
        for leak in result.leaks[:2]
    ]
    first = [(leak.street, leak.action) for leak in result.leaks[:1]]
    return Row(
        f"{game}: {sound.__name__} {flaw.name}",
        f"{'; then '.join(found) or 'none'}; {result.seconds:.0f} s",
        "first",
        first == [(flaw.street, flaw.action)],
    )


def run() -> Iterator[Row]:
    for flaw in FLAWS:
        yield planted(flaw, ValidModel if flaw is SUITED else Blueprint, "nolimit")
    for game, runs in CLEAN_RUNS.items():
        clean = sum(
            not leaks("nash", against=["nash"], game=game, hands=CLEAN_HANDS, seed=SEED + run).leaks
            for run in range(runs)
        )
        work = f"{game}: runs in which nash against itself has no leak"
        yield Row(work, f"{clean} of {runs}", "95%", clean >= 0.95 * runs)
