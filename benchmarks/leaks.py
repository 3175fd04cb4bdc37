"""Whether `leaks` puts a planted leak first, and finds none where there is none."""

from collections.abc import Iterator

from benchmarks.measure import Row
from benchmarks.planted import FLAWS, Flaw, ValidModel, plant
from feltwork import Bot, Nash, leaks

SEED = 101
CLEAN_RUNS, CLEAN_HANDS = {"limit": 20, "nolimit": 4}, 3_000
SUITED = FLAWS[1]


class Blueprint(Nash):
    def __init__(self) -> None:
        super().__init__(resolve=False)


def planted(flaw: Flaw, sound: type[Bot], seats: int, places: int) -> Row:
    """Whether the flaw is among the first `places` leaks, against the blueprint."""
    result = leaks(plant(flaw, sound), against=[f"{seats - 1}xnash,resolve=false"], seed=SEED)
    found = [
        f"{leak.street} {leak.action}, {leak.bb_per_100:.1f} ({leak.low:.1f} to {leak.high:.1f})"
        for leak in result.leaks[:2]
    ]
    first = [(leak.street, leak.action) for leak in result.leaks[:places]]
    return Row(
        f"{seats} seats: {sound.__name__} {flaw.name}",
        f"{'; then '.join(found) or 'none'}; {result.seconds:.0f} s",
        f"in the first {places}",
        (flaw.street, flaw.action) in first,
    )


def run() -> Iterator[Row]:
    for flaw in FLAWS:
        if flaw is not SUITED:  # Heads-up, nearly every suited hand should be played.
            yield planted(flaw, Blueprint, seats=2, places=1)
    for flaw in FLAWS:
        yield planted(flaw, ValidModel, seats=6, places=2)
    for game, runs in CLEAN_RUNS.items():
        clean = sum(
            not leaks("nash", against=["nash"], game=game, hands=CLEAN_HANDS, seed=SEED + run).leaks
            for run in range(runs)
        )
        work = f"{game}: runs in which nash against itself has no leak"
        yield Row(work, f"{clean} of {runs}", "95%", clean >= 0.95 * runs)
