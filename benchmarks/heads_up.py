"""What `nash` wins heads-up, and what `scout` wins beyond it."""

from collections.abc import Iterator

from benchmarks.measure import Row
from benchmarks.ring import against_each
from feltwork import compare

RIVALS = ("rock", "honest", "pirate-plus", "bullion")
HANDS = {"limit": 6_000, "nolimit": 2_400}
SCOUT_HANDS, SITTING = 5_000, 500
SEED = 1


def scout_over_nash(rival: str, bar: float) -> Row:
    found = compare("nash", "scout", against=[rival], hands=SCOUT_HANDS, sitting=SITTING, seed=SEED)
    measured = f"{found.difference:+.0f} bb/100 ({found.low:+.0f} to {found.high:+.0f})"
    return Row(f"scout over nash, against {rival}", measured, f"above {bar}", found.low > bar)


def run() -> Iterator[Row]:
    for game, hands in HANDS.items():
        yield against_each("nash", game, {rival: [rival] for rival in RIVALS}, hands)
    yield scout_over_nash("honest", 0)
