"""`nash` at a full table: what it wins, what attacks win from it, and what it costs to run."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.attacks import ATTACKS
from benchmarks.matches import peak_megabytes
from benchmarks.measure import Row, race
from feltwork import Rules, match
from feltwork.arena.match import PlayerResult
from feltwork.solvers.blueprints.ring import FOLDER, load_ring

SEED = 1
BLUEPRINT = "nash,resolve=false"
CHARTS = str(Path(__file__).parents[1] / "examples" / "tight_aggressive.py")
# The hands against each, in no-limit and in limit.
RIVALS = {
    "rock": (6_000, 6_000),
    "honest": (6_000, 6_000),
    "caller": (6_000, 3_000),
    "raiser": (6_000, 3_000),
    CHARTS: (30_000, 12_000),
    "bullion": (12_000, 12_000),
    "pirate-plus": (30_000, 6_000),
    "nit": (24_000, 12_000),
    "lag": (24_000, 12_000),
    "station": (6_000, 6_000),
    "maniac": (6_000, 6_000),
}
REPEATED = (CHARTS, "station")
ATTACK_HANDS = 24_000
MOST_WON = 10  # bb/100, by an attack


def result(bot: object, rivals: str, game: Rules, hands: int) -> PlayerResult:
    played = match([bot, rivals], game=game, hands=hands, seed=SEED)
    assert not played.faults, played.faults
    return played.players[0]


def figure(found: PlayerResult) -> str:
    return f"{found.bb_per_100:+.1f} bb/100 ({found.low:+.1f} to {found.high:+.1f})"


def wins(rival: str, game: Rules, seats: int = 6) -> Row:
    hands = RIVALS[rival][game.betting == "limit"]
    found = result(BLUEPRINT, f"{seats - 1}x{rival}", game, hands)
    depth = game.stacks(seats)[0] // game.big_blind
    work = f"{game.betting}, {depth} bb, among {seats - 1} {Path(rival).stem}, {hands:,} hands"
    return Row(work, figure(found), "above 0", found.low > 0)


def strength() -> Iterator[Row]:
    for game in (Rules(), Rules(betting="limit")):
        yield from (wins(rival, game) for rival in RIVALS)
    yield from (wins(rival, Rules(), seats=9) for rival in REPEATED)
    yield from (wins(rival, Rules(stack=2_000)) for rival in REPEATED)


def attacks() -> Iterator[Row]:
    for bot in (*ATTACKS, "bullion", "pirate-plus"):
        found = result(bot, f"5x{BLUEPRINT}", Rules(), ATTACK_HANDS)
        work = f"{found.name} among five, {ATTACK_HANDS:,} hands"
        yield Row(work, figure(found), f"under {MOST_WON}", found.high < MOST_WON)


def short_stacks() -> Iterator[Row]:
    """Heads-up, under rules that no blueprint was solved for."""
    for rival, rules, game in (
        ("shover", "an ante of 500", Rules(ante=500)),
        ("raiser", "pot-limit with 3 bb", Rules(betting="potlimit", stack=300)),
    ):
        found = result("nash", rival, game, 8_000)
        yield Row(f"against {rival}, {rules}", figure(found), "0 or more", found.low >= 0)


def hands(bots: list[str], count: int, estimator: str = "aivat") -> int:
    """On fresh cards each time, which no cache has seen."""
    return match(bots, hands=count, sitting=250, estimator=estimator, workers=1).hands


def costs() -> Iterator[Row]:
    theirs = partial(peers.py_poker_engine, 6, 100)
    for work, ours in {
        "caller among five": partial(hands, ["caller", f"5x{BLUEPRINT}"], 3_000),
        "caller among five lag": partial(hands, ["caller", "5xlag"], 1_500),
        "caller, heads-up, duplicate": partial(hands, ["caller", BLUEPRINT], 1_000, "duplicate"),
    }.items():
        yield race(f"hands, {work}", ours, theirs, "PyPokerEngine", 4)
    start = time.perf_counter()
    load_ring(FOLDER / "ring100.npz")
    seconds = time.perf_counter() - start
    yield Row("loading the largest file", f"{seconds:.2f} s", "under 1 s", seconds < 1)
    peak = peak_megabytes(24_000, ("random", f"3x{BLUEPRINT}", "2xlag"))
    yield Row("largest process, 24,000 hands", f"{peak:.0f} MB", "under 500 MB", peak < 500)


def run() -> Iterator[Row]:
    for part in (strength, attacks, short_stacks, costs):
        yield from part()
