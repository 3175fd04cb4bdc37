"""The strength and speed of `bullion` and `bullion-sim`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import Row, race
from feltwork import compare, match

BASELINES = ("folder", "caller", "raiser", "shover", "random", "rock", "honest")
MIXED = {6: ["caller", "raiser", "random", "rock", "honest"]}
MIXED[10] = [*MIXED[6], "folder", "shover", "rock", "honest"]
NO_WORSE_NO_LIMIT = -10
SEED = 1
TIGHT = str(Path(__file__).parents[1] / "examples/tight_aggressive.py")


def against_each(bot: str, game: str, tables: dict[str, list[str]], hands: int, bar: float) -> Row:
    results = {
        name: match([bot, *table], game=game, hands=hands, seed=SEED).players[0]
        for name, table in tables.items()
    }
    figures = (
        f"{name} {r.bb_per_100:+.0f} ± {r.high - r.bb_per_100:.0f}" for name, r in results.items()
    )
    seats = 1 + len(next(iter(tables.values())))
    met = all(result.low > bar for result in results.values())
    return Row(f"{bot}, {game}, {seats} seats", ", ".join(figures), f"above {bar:g}", met)


def gain(old: str, new: str, hands: int, must_pay: bool) -> Row:
    result = compare(old, new, against=["5xhonest"], game="limit", hands=hands, seed=SEED)
    measured = f"{result.difference:+.1f} bb/100 ({result.low:+.1f} to {result.high:+.1f})"
    work = f"{new} over {old}, against five honest"
    return Row(work, measured, "above 0", result.low > 0) if must_pay else Row(work, measured)


def speed(bot: str, hands: int) -> int:
    return match([bot, "5xhonest"], game="limit", hands=hands, seed=SEED, workers=1).hands


def run() -> Iterator[Row]:
    for bot, hands, times in (("bullion", 3_000, 3), ("bullion-sim", 1_800, 1)):
        theirs = partial(peers.py_poker_engine, 6, 200)
        yield race(f"hands, {bot}", partial(speed, bot, hands), theirs, "PyPokerEngine", times)
    for bot, hands in (("bullion", 6_000), ("bullion-sim", 3_000)):
        yield against_each(bot, "limit", {"honest": 5 * ["honest"]}, hands, 15)
        for seats in (2, 6, 10):
            # In limit, shover is raiser.
            tables = {name: (seats - 1) * [name] for name in BASELINES if name != "shover"}
            yield against_each(
                bot, "limit", tables | ({"mixed": MIXED[seats]} if seats > 2 else {}), hands, 0
            )
        for seats in (2, 6):
            tables = {name: (seats - 1) * [name] for name in BASELINES}
            if (bot, seats) == ("bullion-sim", 6):  # a small edge in big pots takes more hands
                rocks = {"rock": tables.pop("rock")}
                yield against_each(bot, "nolimit", rocks, 18_000, NO_WORSE_NO_LIMIT)
            yield against_each(bot, "nolimit", tables, hands, NO_WORSE_NO_LIMIT)
    yield against_each("bullion-sim", "nolimit", {"tight_aggressive": 5 * [TIGHT]}, 12_000, 0)
    yield gain("bullion,model=uniform", "bullion", 30_000, must_pay=True)
    yield gain("bullion", "bullion-sim", 30_000, must_pay=True)
    yield gain("bullion", "bullion,depth=2", 30_000, must_pay=False)
