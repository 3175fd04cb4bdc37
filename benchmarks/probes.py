"""What the probe wins from heads-up `nash`."""

from collections.abc import Iterator

from benchmarks.measure import Row, figure
from feltwork import Rules, probe, probe_bitpoker

SEED, HANDS = 1, 2_000
# The probe's first street of betting, the stack in big blinds, and the most that it may win.
CASES = (("preflop", 100, 150), ("turn", 100, 35), ("turn", 200, 35))


def run() -> Iterator[Row]:
    for street, stack, most in CASES:
        found = probe(
            "nash", game=Rules(stack=100 * stack), hands=HANDS, bets_from=street, seed=SEED
        )
        work = f"betting from the {street}, {stack} big blinds"
        yield Row(work, figure(found), f"at most {most}", found.bb_per_100 <= most)
    exact = probe_bitpoker("bit-nash", rounds=1_000, seed=SEED)
    won = exact.points_per_round
    yield Row("bit-nash", f"{won:.3f} points a round", "at most 0.25", exact.exact and won <= 0.25)
