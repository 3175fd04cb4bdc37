"""What the pirates win in sit-and-gos."""

from collections.abc import Iterator

from benchmarks.measure import Row
from feltwork import sng

GAMES, SEED = 1_000, 1
MIXED_FIELD = "3xrock 3xhonest caller random raiser"


def run() -> Iterator[Row]:
    for bot, field in (
        ("pirate", MIXED_FIELD),
        ("pirate-plus", MIXED_FIELD),
        ("pirate-plus", "9xpirate"),
    ):
        result = sng([bot, *field.split()], games=GAMES, seed=SEED)
        assert not result.faults, result.faults[0]
        own = result.players[0]
        measured = f"ROI {own.roi:+.0%} ({own.low:+.0%} to {own.high:+.0%})"
        yield Row(f"{bot} against {field}", measured, "above 0", own.low > 0)
