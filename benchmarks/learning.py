"""The self-play example on three seeds: its training time, and its matches."""

import sys
import time
from collections.abc import Iterator

from benchmarks.measure import BLUEPRINT, EXAMPLES, Row, figure
from feltwork import BatchBot, match

sys.path.insert(0, str(EXAMPLES))
import self_play

SEEDS = (1, 2, 3)
MOST_SECONDS = 300
HANDS = {"honest": 20_000, "rock": 40_000, BLUEPRINT: 6_000}


def run() -> Iterator[Row]:
    for seed in SEEDS:
        started = time.process_time()
        bot = BatchBot(self_play.train(self_play.STEPS, seed), menu=self_play.MENU)
        seconds = time.process_time() - started
        yield Row(f"seed {seed}: training", f"{seconds:.0f} CPU s", "300", seconds <= MOST_SECONDS)
        for opponent, hands in HANDS.items():
            own = match([bot, opponent], hands=hands, seed=seed).players[0]
            target = () if opponent == BLUEPRINT else ("above 0", own.low > 0)
            yield Row(f"seed {seed}: against {opponent}", figure(own), *target)
