"""What an exact best response, with sizes that no blueprint has, gains from `nash` on a turn."""

import random
from collections.abc import Iterator

import numpy as np

from benchmarks.measure import Row
from feltwork import solve_postflop, spot
from feltwork.cards.card import DECK, format_cards
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.ranges import range_of

TURNS, SEED = 20, 1
PREFLOP, TO_THE_TURN = "raise 2, call", "raise 2bb, call, check, check"
BETS = "0.2/2.2 river=0.8"
BASELINE_ITERATIONS = 60
SHARE = 0.5
PLAYERS = ("first", "second")


def gains(cards: list[int], player: int) -> tuple[float, float]:
    """From the blueprint and from `resolve=turn`, in pots beyond one equilibrium's value."""
    view = spot(cards[4:], board=cards[:4], actions=TO_THE_TURN)
    first, second = (range_of(seat, view, Equilibrium().from_blueprint, True) for seat in (0, 1))
    blueprint, resolved = (
        solve_postflop(
            format_cards(cards[:4]),
            first / first.max(),
            second / second.max(),
            preflop=PREFLOP,
            bets=f"{BETS} {' '.join(f'{PLAYERS[player]}.{s}=none' for s in ('turn', 'river'))}",
            raises="none",
            bot=f"nash,resolve={resolve}",
            bot_plays=PLAYERS[player],
            iterations=iterations,
            workers=1,
        )
        for resolve, iterations in (("false", 1), ("turn", BASELINE_ITERATIONS))
    )
    more = (blueprint.value - resolved.value) * (1 if player else -1)
    return resolved.bot.loss + more, resolved.bot.loss


def turns() -> list[tuple[list[int], int]]:
    """Each one's board and a spare hole, and the bot's place."""
    rng = random.Random(SEED)
    return [(rng.sample(DECK, 6), turn % 2) for turn in range(TURNS)]


def run() -> Iterator[Row]:
    blueprint, resolved = np.mean([gains(*turn) for turn in turns()], axis=0)
    measured = f"{resolved / blueprint:.2f} ({resolved:.3f} pots against {blueprint:.3f})"
    work = f"the gain from resolve=turn over that from the blueprint, {TURNS} turns"
    yield Row(work, measured, f"{SHARE}", resolved <= SHARE * blueprint)
