"""How much luck `aivat` removes, and how often its 95% interval holds the true value."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import BLUEPRINT, TIGHT, Row
from feltwork import Bot, equity, match
from feltwork.bots.baselines import ROCK_RANGE
from feltwork.cards.holes import HOLE_CARDS, hole_index

RUNS = 300
LEAST_COVERAGE, MOST_COVERAGE = 0.92, 0.98  # 95%, give or take 2.4 standard errors
HANDS, SITTING = 2_400, 40
STATED_HANDS = 240
HEIGHTS = (HOLE_CARDS // 4).sum(axis=1) / 24
# The bots, the hands, and the target.
VARIANCES = (
    (["honest", TIGHT], 60_000, 4),
    ([TIGHT, "5xhonest"], 60_000, 2.5),
    ([BLUEPRINT, TIGHT], 2_400, 6),
)


class Tiring(Bot):
    """Calls for the first half of a sitting, and then gives up."""

    played = 0

    def act(self, view):
        return view.call() if self.played < SITTING // 2 else view.fold()

    def observe(self, hand):
        self.played += 1


class Sizer(Bot):
    """Bets any amount up to the pot, and calls every bet."""

    def act(self, view):
        return view.call() if view.raises else view.raise_pot(self.rng.random())


class Mixer(Bot):
    """Bets and calls more often with high cards."""

    def chances(self, view):
        if view.raises:
            return {view.call(): 0.3 + 0.7 * HEIGHTS, view.fold(): 0.7 - 0.7 * HEIGHTS}
        if view.can_raise:
            return {view.raise_pot(0.5): 0.6 * HEIGHTS, view.call(): 1 - 0.6 * HEIGHTS}
        return {view.call(): np.ones_like(HEIGHTS)}

    def act(self, view):
        chances, hole = self.chances(view), hole_index(*view.hole)
        return self.rng.choices(list(chances), [each[hole] for each in chances.values()])[0]


class OpenMixer(Mixer):
    range_policy = Mixer.chances


def share_of_runs(holds: Callable[[int], bool]) -> float:
    return sum(map(holds, range(RUNS))) / RUNS


def coverage(work: str, share: float) -> Row:
    target = f"{LEAST_COVERAGE:.0%} to {MOST_COVERAGE:.0%}"
    return Row(
        f"coverage, {work}", f"{share:.1%}", target, LEAST_COVERAGE <= share <= MOST_COVERAGE
    )


def covers(bots: list, truth: float, seed: int) -> bool:
    first = match(bots, hands=HANDS, sitting=SITTING, seed=seed, debug=True).players[0]
    return first.low <= truth <= first.high


def names_a_winner(seed: int) -> bool:
    settings = {"game": "limit", "hands": 200 * SITTING, "sitting": SITTING, "until": "decided"}
    return match(["2xrandom"], **settings, seed=seed, debug=True).decided


def stated_policies() -> Iterator[Row]:
    """The two play alike, so the true rate is zero."""
    play = partial(match, [OpenMixer, Mixer], hands=STATED_HANDS, debug=True)
    results = [play(seed=seed) for seed in range(RUNS)]
    holds = [result.players[0].low <= 0 <= result.players[0].high for result in results]
    yield coverage("a bot that states its policy", sum(holds) / RUNS)
    alarms = sum(not result.policies[0].used for result in results)
    yield Row("runs in which that true policy was doubted", f"{alarms} of {RUNS}", "0", not alarms)


def shover_against_rock() -> float:
    """In bb/100: rock gives up its blind, or plays its range for 100 big blinds."""
    plays = len(ROCK_RANGE) / 1326
    share = equity(["random", ROCK_RANGE], trials=10**8, seed=1).equities[0]
    return 100 * ((1 - plays) * 0.75 + plays * (2 * share - 1) * 100)


def run() -> Iterator[Row]:
    for bots, hands, target in VARIANCES:
        ratio = match(bots, hands=hands, seed=1).players[0].variance_ratio
        work = f"variance below raw, {' '.join(Path(bot).stem for bot in bots)}, {hands:,} hands"
        yield Row(work, f"{ratio:.1f} x", f"{target} x", ratio >= target)
    yield from stated_policies()
    for work, (bots, truth) in {
        "shover against rock": (["shover", "rock"], shover_against_rock()),
        # Neither looks at its cards, so showdowns break even, and only Tiring's folds cost.
        "a bot that changes midway": ([Tiring, Sizer], -75 / 2),
    }.items():
        yield coverage(work, share_of_runs(partial(covers, bots, truth)))
    false = share_of_runs(names_a_winner)
    yield Row("--until decided parts equal bots", f"{false:.1%}", "at most 5%", false <= 0.05)
