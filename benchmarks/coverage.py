"""How often a 95% interval holds the true value, over many seeded matches."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.measure import Row
from feltwork import Bot, equity, match
from feltwork.bots.baselines import ROCK_RANGE, Random

RUNS = 1_000
HANDS = 2_400
SITTING = 40


def share_of_runs(holds: Callable[[int], bool]) -> float:
    with ProcessPoolExecutor() as pool:
        return sum(pool.map(holds, range(RUNS), chunksize=10)) / RUNS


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


class Leaky(Random):
    """Plays as `random` does, but throws away one hand in three before the flop."""

    def act(self, view):
        return view.fold() if not view.board and self.rng.random() < 1 / 3 else super().act(view)


def covers(bots: list, truth: float, estimator: str, seed: int) -> bool:
    settings = {"hands": HANDS, "sitting": SITTING, "estimator": estimator}
    first = match(bots, **settings, seed=seed, debug=True).players[0]
    return first.low <= truth <= first.high


def names_a_winner(bots: list, hands: int, seed: int) -> bool:
    settings = {"game": "limit", "hands": hands, "sitting": SITTING, "until": "decided"}
    result = match(bots, **settings, seed=seed, debug=True)
    return result.decided and (bots[0] == bots[1] or result.players[0].bb_per_100 > 0)


def shover_against_rock() -> float:
    """In bb/100: rock gives up its blind, or plays its range for 100 big blinds."""
    plays = len(ROCK_RANGE) / 1326
    share = equity(["random", ROCK_RANGE], trials=10**9, seed=1).equities[0]
    return 100 * ((1 - plays) * 0.75 + plays * (2 * share - 1) * 100)


def run() -> Iterator[Row]:
    cases = {
        "random against itself": (["random", "random"], 0.0),
        "shover against rock": (["shover", "rock"], shover_against_rock()),
        # Neither looks at its cards, so showdowns break even, and only Tiring's folds cost.
        "a bot that changes midway": ([Tiring, Sizer], -75 / 2),
    }
    for work, (bots, truth) in cases.items():
        for estimator in ("plain", "duplicate", "aivat"):
            share = share_of_runs(partial(covers, bots, truth, estimator))
            yield Row(f"{work}, {estimator}", f"{share:.1%}", "93 to 97%", 0.93 <= share <= 0.97)

    false = share_of_runs(partial(names_a_winner, ["random", "random"], 200 * SITTING))
    yield Row("--until decided, equal bots, 100 looks", f"{false:.1%}", "at most 5%", false <= 0.05)
    found = share_of_runs(partial(names_a_winner, ["random", Leaky], 100_000))
    yield Row("--until decided, a planted edge", f"{found:.1%}", "at least 90%", found >= 0.9)
