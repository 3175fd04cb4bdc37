"""The test of first against later showings: its false alarms, and how soon it catches a bot."""

from collections.abc import Iterator
from typing import Any, ClassVar

from benchmarks.measure import Row
from feltwork import Action, Bot, Hand, View, compare, league, match
from feltwork.cards import Card, evaluate

RUNS_EACH = 30
MOST_FALSE_ALARMS = 6  # in 300 runs
CAUGHT_RUNS = 20


class Mixed(Bot):
    def act(self, view: View) -> Action:
        return self.rng.choice([view.fold(), view.call(), view.call(), view.raise_pot()])


class Moody(Bot):
    """Each instance draws a style of its own, so the showings differ for a whole sitting."""

    def __init__(self) -> None:
        self.aggression = self.rng.random()

    def act(self, view: View) -> Action:
        return view.raise_pot() if self.rng.random() < self.aggression else view.call()


class Learner(Bot):
    """Learns which ranks win, and keeps that in its instance."""

    def __init__(self) -> None:
        self.won = [0] * 15

    def act(self, view: View) -> Action:
        return view.raise_pot() if self.won[max(view.hole).rank] > 0 else view.call()

    def observe(self, hand: Hand) -> None:
        for hole, net in zip(hand.holes, hand.nets or (), strict=True):
            if hole:
                self.won[max(hole).rank] += net


class RareShover(Bot):
    def act(self, view: View) -> Action:
        shoves = view.can_raise and view.hole[0].rank == view.hole[1].rank
        return view.raise_to(view.max_raise) if shoves else view.fold()


class Peeker(Bot):
    """Notes in its class the cards that went with a flop, and bets when it knows that it wins."""

    SEEN: ClassVar[dict[tuple[Card, ...], tuple[Card, ...]]] = {}

    def act(self, view: View) -> Action:
        seen = self.SEEN.get(view.board[:3], ())
        if len(view.board) == 5 and not seen:
            self.SEEN[view.board[:3]] = view.hole + view.board
        elif (
            seen and not {*seen} & {*view.hole} and evaluate(view.hole + seen[2:]) > evaluate(seen)
        ):
            return view.raise_pot()
        return view.call()


def _alarms(seed: int) -> list[bool]:
    quick: dict[str, Any] = {"seed": seed, "workers": 1}
    results: list[Any] = [
        match([Mixed, "caller"], hands=60, **quick),
        match([Moody, Mixed], hands=1_200, sitting=100, **quick),
        match([Learner, "random"], hands=1_200, **quick),
        match([RareShover, "5xcaller"], hands=360, **quick),
        match([Moody, Learner, RareShover], hands=900, game="limit", **quick),
        match([Mixed, Learner], hands=2_000, sitting=20, until="decided", **quick),
    ]
    changes = [
        compare(Mixed, Moody, against=["caller"], hands=600, **quick),
        compare(Learner, RareShover, against=[Mixed, "rock"], hands=360, **quick),
    ]
    leagues = [
        league([Moody, Learner, "caller"], hands=400, isolate=False, **quick),
        league([Mixed, RareShover], hands=400, isolate=False, **quick),
    ]
    return [bool(each.remembers) for each in (*results, *changes, *leagues)]


def run() -> Iterator[Row]:
    alarms = [alarm for seed in range(RUNS_EACH) for alarm in _alarms(seed)]
    yield Row(
        "false alarms for sound bots, in matches, comparisons and leagues",
        f"{sum(alarms)} in {len(alarms)} runs",
        f"at most {MOST_FALSE_ALARMS}",
        sum(alarms) <= MOST_FALSE_ALARMS,
    )
    for hands in (100, 200, 1_000):
        seeds = range(CAUGHT_RUNS)
        results = [match([Peeker, "caller"], hands=hands, seed=seed, workers=1) for seed in seeds]
        caught = sum(result.remembers is not None for result in results)
        wrong = sum(result.decided and not result.remembers for result in results)
        yield Row(
            f"a bot that remembers cards within a hand, over {hands:,} hands",
            f"caught in {caught} of {CAUGHT_RUNS} runs; wins unnoticed in {wrong}",
            "",
            None,
        )
