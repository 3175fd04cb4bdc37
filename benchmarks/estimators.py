"""How much variance `aivat` removes, and what it does to the time to a fixed precision."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, one_core
from feltwork import match

TIGHT = str(Path(__file__).parents[1] / "examples" / "tight_aggressive.py")
HANDS = 120_000
TIMED_HANDS = 60_000

TARGETS = ((["honest", TIGHT], 4.0), (["honest", "random"], 3.0), ([TIGHT, "5xhonest"], 2.5))
QUICK_TABLES = (
    (["2xrandom"], "nolimit"),
    (["shover", "rock"], "nolimit"),
    (["caller", "random"], "limit"),
    (["raiser", "rock"], "limit"),
    (["3xrandom", "3xcaller"], "limit"),
)


def title(bots: list[str]) -> str:
    return " ".join(Path(bot).stem for bot in bots)


def time_to_precision(bots: list[str], game: str, estimator: str) -> float:
    """In proportion: the seconds for these hands, over how many raw hands each is worth."""
    settings = {"game": game, "hands": TIMED_HANDS, "estimator": estimator}
    runs = [match(bots, **settings, seed=1, workers=1) for _ in range(3)]
    return min(run.seconds for run in runs) / runs[0].players[0].variance_ratio


def run() -> Iterator[Row]:
    for bots, target in TARGETS:
        ratio, duplicate = (
            match(bots, hands=HANDS, estimator=estimator, seed=1).players[0].variance_ratio
            for estimator in ("aivat", "duplicate")
        )
        measured = f"{ratio:.1f} x (duplicate: {duplicate:.1f} x)"
        yield Row(f"variance below raw, {title(bots)}", measured, f"{target:g} x", ratio >= target)
    for bots, game in (*((bots, "nolimit") for bots, _ in TARGETS), *QUICK_TABLES):
        with one_core():
            ours, duplicate = (time_to_precision(bots, game, e) for e in ("aivat", "duplicate"))
        work, slowdown = f"time to a precision, {title(bots)}, {game}", ours / duplicate
        yield Row(work, f"{slowdown:.2f} x duplicate", "at most 1.2 x", slowdown <= 1.2)
