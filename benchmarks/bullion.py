"""What `bullion` and `bullion-sim` win at six seats."""

from collections.abc import Iterator

from benchmarks.measure import TIGHT, Row
from benchmarks.ring import against_each

BASELINES = ["caller", "raiser", "random", "rock", "honest"]


def run() -> Iterator[Row]:
    tables = {name: 5 * [name] for name in BASELINES} | {"mixed": BASELINES}
    for bot, hands in (("bullion", 6_000), ("bullion-sim", 3_000)):
        yield against_each(bot, "limit", tables, hands)
    yield against_each("bullion-sim", "nolimit", {"tight_aggressive": 5 * [TIGHT]}, 12_000)
