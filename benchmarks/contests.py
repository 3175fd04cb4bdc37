"""Whether leagues at six seats, and with a late entry on fresh deals, rank bots rightly."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row
from feltwork import Action, Bot, LeagueResult, Street, View, league

SEATS = 6
ORDERED_BOTS, ORDERED_HANDS = 8, 6_000
RUNS, MOST_PARTED = 200, 16
SHORT_HANDS = {6: 48, 7: 300}  # by the number of equal bots: 8 and 10 rounds of one deal a table
LATE_RUNS, LATE_HANDS, LATE_SITTING_DEALS = 100, 100, 5
QUICK = {"workers": 1, "isolate": False}


def quitter(share: float) -> type[Bot]:
    """It checks to the river, bets the least there, and folds to this share of such bets.

    The pot odds make every such fold a loss, so a larger share is a worse bot.
    """

    def act(self: Bot, view: View) -> Action:
        if view.street < Street.RIVER:
            return view.call()
        if not view.to_call:
            return view.raise_to(view.min_raise)
        return view.fold() if self.rng.random() < share else view.call()

    return type(f"quits {share:.0%}", (Bot,), {"act": act})


def parts_any(result: LeagueResult) -> bool:
    return any(len(player.tied_with) < len(result.players) - 1 for player in result.players)


def with_a_late_entry(seed: int) -> LeagueResult:
    settings = {"hands": LATE_HANDS, "sitting": LATE_SITTING_DEALS, "seed": seed, **QUICK}
    with tempfile.TemporaryDirectory() as folder:
        league("3xrandom", keep=folder, reports=Path(folder, "reports"), **settings)
        return league("4xrandom", keep=folder, **settings)


def equal_bots(bots: int) -> Row:
    short = {"players": SEATS, "hands": SHORT_HANDS[bots], "sitting": 1, "debug": True}
    parted = sum(parts_any(league(f"{bots}xrandom", seed=seed, **short)) for seed in range(RUNS))
    measured = f"parted in {parted} of {RUNS}"
    return Row(f"{bots} equal bots at six seats", measured, str(MOST_PARTED), parted <= MOST_PARTED)


def run() -> Iterator[Row]:
    bots = [quitter(number / (ORDERED_BOTS - 1)) for number in range(ORDERED_BOTS)]
    result = league(bots, players=SEATS, hands=ORDERED_HANDS, seed=1, **QUICK)
    right = sum(bot.__name__ == name for bot, name in zip(bots, result.ranking, strict=True))
    untied = sum(not player.tied_with for player in result.players)
    measured = f"{right} in their places, {untied} with no tie"
    yield Row(f"{ORDERED_BOTS} bots of known order", measured, "all", right == ORDERED_BOTS)
    yield from map(equal_bots, SHORT_HANDS)
    parted = sum(parts_any(with_a_late_entry(seed)) for seed in range(LATE_RUNS))
    yield Row("4 equal bots, one on fresh deals", f"parted in {parted} of {LATE_RUNS}")
