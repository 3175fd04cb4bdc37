"""`nash` at a full table: what it wins, and what attacks win from it."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.attacks import ATTACKS
from benchmarks.measure import BLUEPRINT, TIGHT, Row, figure
from feltwork import Rules, match
from feltwork.arena.match import PlayerResult

SEED = 1
# The hands against each, in no-limit and in limit.
RIVALS = {
    "rock": (6_000, 6_000),
    "honest": (6_000, 6_000),
    "caller": (6_000, 3_000),
    "raiser": (6_000, 3_000),
    TIGHT: (30_000, 12_000),
    "bullion": (12_000, 12_000),
    "pirate-plus": (30_000, 6_000),
    "nit": (24_000, 12_000),
    "lag": (24_000, 12_000),
    "station": (6_000, 6_000),
    "maniac": (6_000, 6_000),
}
REPEATED = (TIGHT, "station")
ATTACK_HANDS = 24_000
MOST_WON = 10  # bb/100, by an attack


def result(bot: object, rivals: list[str], game: Rules | str, hands: int) -> PlayerResult:
    played = match([bot, *rivals], game=game, hands=hands, seed=SEED)
    assert not played.faults, played.faults
    return played.players[0]


def against_each(bot: str, game: str, tables: dict[str, list[str]], hands: int) -> Row:
    """One row for several tables, each of which the bot must beat."""
    results = {name: result(bot, rivals, game, hands) for name, rivals in tables.items()}
    figures = (
        f"{name} {r.bb_per_100:+.0f} ± {r.high - r.bb_per_100:.0f}" for name, r in results.items()
    )
    met = all(found.low > 0 for found in results.values())
    return Row(f"{bot}, {game}, {hands:,} hands", ", ".join(figures), "above 0", met)


def wins(rival: str, game: Rules, seats: int = 6) -> Row:
    hands = RIVALS[rival][game.betting == "limit"]
    found = result(BLUEPRINT, (seats - 1) * [rival], game, hands)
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
        found = result(bot, 5 * [BLUEPRINT], Rules(), ATTACK_HANDS)
        work = f"{found.name} among five, {ATTACK_HANDS:,} hands"
        yield Row(work, figure(found), f"under {MOST_WON}", found.high < MOST_WON)


def run() -> Iterator[Row]:
    yield from strength()
    yield from attacks()
