"""What `scout` gains by learning."""

from collections.abc import Iterator

from benchmarks.measure import Row
from feltwork import Bot, Rules, compare, match
from feltwork.bots.baselines import Rock, Shover
from feltwork.bots.scout import Scout
from feltwork.cards import equity_vs_random
from feltwork.games.deck import shuffled
from feltwork.games.table import Table
from feltwork.stats.interval import Rates

SITTING = 1_000
TABLE_SITTING = 250  # at six seats, where a sitting is six times the work
SEED = 1
MIXED = ["caller", "raiser", "random", "rock", "honest"]
SWITCH_HAND, RECOVERY_HANDS = 400, 300


def gain(old: str, against: list[str], game: str, hands: int, bar: float) -> Row:
    settings = {
        "game": game,
        "hands": hands,
        "sitting": SITTING if len(against) == 1 else TABLE_SITTING,
        "seed": SEED,
    }
    result = compare(old, "scout", against=against, **settings)
    measured = f"{result.difference:+.0f} bb/100 ({result.low:+.0f} to {result.high:+.0f})"
    work = f"scout over {old}, {game}, against {' '.join(against)}"
    return Row(work, measured, f"above {bar:g}", result.low > bar)


def after_a_switch(first: Bot, sitting: int) -> float:
    """What scout wins in all in the stretch that starts 300 hands after `first` turns shover.

    Showdowns are valued by equity, or their luck would drown the difference.
    """
    scout, won, setup = Scout(), 0.0, Rules().setup([10_000, 10_000])
    for number, (holes, board) in enumerate(shuffled(sitting, SITTING, 2)):
        seat, rival = number % 2, first if number < SWITCH_HAND else Shover()
        table = Table(setup, ("scout", "rival")[:: -1 if seat else 1], holes, board)
        while table.turn >= 0:
            table.apply((scout if table.turn == seat else rival).act(table.view()))
        hand = table.record()
        scout.observe(hand.seen_by(seat))
        if number >= SWITCH_HAND + RECOVERY_HANDS:
            all_in = len(table.state.live) == 2
            won += 20_000 * equity_vs_random(holes[seat]) - 10_000 if all_in else hand.nets[seat]
    return won


def run() -> Iterator[Row]:
    best = match(["scout", "shover"], hands=20_000, sitting=SITTING, seed=SEED).players[0]
    measured = f"{best.bb_per_100:.0f} bb/100 ({best.low:.0f} to {best.high:.0f})"
    yield Row("scout against shover, nolimit", measured, "600", best.low > 600)

    rates = Rates(2)
    for sitting in range(8):
        both = [after_a_switch(first, sitting) for first in (Rock(), Shover())]
        rates.add(both, SITTING - SWITCH_HAND - RECOVERY_HANDS)
    switched, steady = rates.of(0), rates.of(1)
    measured = f"{switched.mean:.0f} bb/100 (always shover: {steady.mean:.0f})"
    recovered = switched.mean > 0.9 * steady.mean
    yield Row("scout, from 300 hands after rock turns shover", measured, "90% of that", recovered)

    for game in ("limit", "nolimit"):
        for rival in ("rock", "caller", "raiser", "honest"):
            hands = 40_000 if (game, rival) == ("nolimit", "rock") else 8_000
            yield gain("scout,learn=false", [rival], game, hands, 0)
        # nash wins nothing from itself, so this is what scout wins from it.
        yield gain("nash", ["nash"], game, 8_000, -15)
    yield gain("bullion-sim", MIXED, "limit", 12_000, -3)
