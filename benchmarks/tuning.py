"""How often `tune` claims a gain that is not there, and finds one that is."""

from collections.abc import Iterator

from benchmarks.measure import Row
from feltwork import Bot, load_rules, tune

RUNS = 200
MOST_FALSE_CLAIMS = 16
LEAST_FOUND_SHARE = 0.8
HANDS = 200
GAME = load_rules(stack=200)


class Gambler(Bot):
    """Two big blinds deep, it folds or goes all-in, and whether it does is a matter of dice.

    Each `stream` rolls other dice, so those settings play differently and are worth the same.
    """

    def __init__(self, stream: int = 0, plays: float = 0.5):
        self.stream, self.plays = stream, plays

    def act(self, view):
        rolls = [self.rng.random() for _ in range(self.stream + 1)]
        return view.raise_pot() if rolls[-1] < self.plays else view.fold()


def claims(options: dict, first_seed: int) -> list[dict]:
    """The winners of the runs that claim a gain."""
    shared = {"against": ["shover"], "game": GAME, "hands": HANDS, "sitting": 10, "debug": True}
    seeds = range(first_seed, first_seed + RUNS)
    results = (tune(Gambler, options, seed=seed, **shared) for seed in seeds)
    return [result.best for result in results if result.outcome == "better"]


def run() -> Iterator[Row]:
    false = len(claims({"stream": [1, 2, 3, 4]}, 0))
    target = f"at most {MOST_FALSE_CLAIMS}"
    yield Row(
        "gains claimed among equal settings",
        f"{false} of {RUNS}",
        target,
        false <= MOST_FALSE_CLAIMS,
    )
    found = sum(best["plays"] == 1 for best in claims({"plays": [0.45, 0.55, 1]}, RUNS))
    enough = found >= LEAST_FOUND_SHARE * RUNS
    yield Row("a planted gain is found", f"{found} of {RUNS}", f"{LEAST_FOUND_SHARE:.0%}", enough)
