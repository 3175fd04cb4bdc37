"""What `scout` gains over the blueprint at six-seat no-limit, and how fast it plays there."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measure import BLUEPRINT, TIGHT, Row, race
from benchmarks.planted import TightAggressive
from feltwork import Bot, Nash, Rules, match
from feltwork.analysis.leaks.branch_value import BranchValuer
from feltwork.bots.scout import Scout
from feltwork.bots.sparring import Lag, Maniac, Nit, Station
from feltwork.entrants.specs import entrants
from feltwork.games.deck import Deal, shuffled
from feltwork.games.event import Street
from feltwork.games.table import Table
from feltwork.seeds import derive
from feltwork.stats.interval import Rates

SEED = 401
SEATS, SITTING = 6, 1_000
SETUP = Rules().setup([10_000] * SEATS)
# By each rival's name: how to make one, the sittings to play, and what the gain must lie above.
RIVALS: dict[str, tuple[Callable[[], Bot], int, float]] = {
    BLUEPRINT: (partial(Nash, resolve=False), 5, -10),
    TIGHT: (TightAggressive, 30, 0),
    "nit": (Nit, 8, 0),
    "lag": (Lag, 8, 0),
    "station": (Station, 4, 0),
    "maniac": (Maniac, 4, 0),
}


def played(bots: list[Bot], names: list[str], number: int, deal: Deal, seed: int) -> Table:
    """The first bot sits in seat `number % SEATS`."""
    order = [(seat - number) % SEATS for seat in range(SEATS)]
    for player, bot in enumerate(bots):
        bot.rng = random.Random(derive(seed, number, player))
    table = Table(SETUP, tuple(names[player] for player in order), *deal)
    table.play([bot.act for bot in bots], order)
    return table


def sitting_gain(rival: str, seed: int) -> float:
    """In chips. Each hand is played by both with the same dice, and valued as `leaks` does."""
    others = entrants([rival] * (SEATS - 1))
    names, valuer = ["hero", *(each.name for each in others)], BranchValuer(others, seed)
    scout, blueprint, rivals = Scout(), Nash(resolve=False), [RIVALS[rival][0]() for _ in others]
    gain = 0.0
    for number, deal in enumerate(shuffled(seed, SITTING, SEATS)):
        new, old = (played([bot, *rivals], names, number, deal, seed) for bot in (scout, blueprint))
        scout.observe(new.record().seen_by(number % SEATS))
        pairs = zip(new.states, old.states, strict=False)
        if parting := next((one.last for one, other in pairs if one.last != other.last), None):
            gain += valuer.gain(old, new, number % SEATS, Street(parting.street))
    return gain


def gain(rival: str) -> Row:
    rates, (_, sittings, bar) = Rates(1), RIVALS[rival]
    for sitting in range(sittings):
        rates.add([100 * sitting_gain(rival, derive(SEED, sitting)) / SETUP.big_blind], SITTING)
    found = rates.of(0)
    measured = f"{found.mean:+.0f} bb/100 ({found.low:+.0f} to {found.high:+.0f})"
    work = f"scout over the blueprint, among five {entrants([rival])[0].name}"
    return Row(work, measured, f"above {bar:g}", found.low > bar)


def hands(rival: str) -> int:
    bots = ["scout", *[rival] * (SEATS - 1)]
    return match(bots, hands=3_000, sitting=500, seed=SEED, workers=1).hands


def run() -> Iterator[Row]:
    yield from map(gain, RIVALS)
    theirs = partial(peers.py_poker_engine, SEATS, 200)
    for rival in (BLUEPRINT, TIGHT):
        work = f"hands, among five {entrants([rival])[0].name}"
        yield race(work, partial(hands, rival), theirs, "PyPokerEngine", 1)
