"""What the probe wins from heads-up `nash`."""

from collections.abc import Iterator

from benchmarks.measure import Row, figure
from feltwork import Rules, probe, probe_bitpoker

SEED, HANDS, LINES = 1, 2_000, 4
STACKS_BB = (100, 200)
MOST_WON = 35  # bb/100


def run() -> Iterator[Row]:
    for stack in STACKS_BB:
        game = Rules(stack=100 * stack)
        found = probe("nash", game=game, hands=HANDS, bets_from="turn", seed=SEED)
        work = f"betting from the turn, {stack} big blinds"
        yield Row(work, figure(found), f"at most {MOST_WON}", found.bb_per_100 <= MOST_WON)
        for line in found.lines[:LINES]:
            yield Row(f"{line.street}: {line.text}", f"{line.gain:+.1f} bb/100")
    exact = probe_bitpoker("bit-nash", rounds=1_000, seed=SEED)
    won = exact.points_per_round
    yield Row("bit-nash", f"{won:.3f} points a round", "at most 0.25", exact.exact and won <= 0.25)
