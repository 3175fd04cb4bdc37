"""What the probe wins from the baselines, from `nash`, and from `nash` with a leak planted."""

from collections.abc import Iterator

from benchmarks.measure import Row
from feltwork import Action, Nash, ProbeResult, Rules, Street, View, probe, probe_bitpoker

SEED = 1
NASH_HANDS, LEAK_HANDS = 2_000, 400
MOST_BB_PER_100 = {"preflop": 150, "turn": 35}  # from nash, by the probe's first street of betting


class Planted(Nash):
    """Leaks go in the blueprint alone, which is quicker to ask."""

    def __init__(self) -> None:
        super().__init__(resolve=False)


class GivesUpRivers(Planted):
    def policy(self, view: View) -> dict[Action, float]:
        if view.street == Street.RIVER and view.to_call and view.equity() < 0.95:
            return {view.fold(): 1.0}
        return super().policy(view)


class CallsAnyAllIn(Planted):
    def act(self, view: View) -> Action:
        if view.street == Street.FLOP and view.to_call and not view.can_raise:
            return view.call()
        return super().act(view)


class FearsRaises(Planted):
    def act(self, view: View) -> Action:
        if view.street == Street.PREFLOP and view.raises and view.equity() < 0.65:
            return view.fold()
        return super().act(view)


# Each with the probe's first street of betting, and the street and words of the line that shows it.
LEAKS = (
    (GivesUpRivers, "river", "river", "weak hand"),
    (CallsAnyAllIn, "flop", "flop", "all-in with a strong hand"),
    (FearsRaises, "preflop", "preflop", "weak hand"),
)


def figure(result: ProbeResult) -> str:
    return f"{result.bb_per_100:.0f} bb/100 ({result.low:.0f} to {result.high:.0f})"


def run() -> Iterator[Row]:
    folder, shover = probe("folder", hands=200, seed=SEED), probe("shover", seed=SEED)
    yield Row("folder", figure(folder), "75", round(folder.bb_per_100, 6) == 75)
    yield Row("shover", figure(shover), "700", shover.low > 700)

    for bot in ("nash", "nash,resolve=false"):
        for street in ("preflop", "turn"):
            result = probe(bot, hands=NASH_HANDS, bets_from=street, seed=SEED)
            most = MOST_BB_PER_100[street]
            goal = (f"at most {most}", result.high <= most) if bot == "nash" else ()
            yield Row(f"{bot}, betting from the {street}", figure(result), *goal)
    deep = probe("nash", game=Rules(stack=20_000), hands=NASH_HANDS, bets_from="turn", seed=SEED)
    yield Row("nash at 200 big blinds, betting from the turn", figure(deep))

    for leaky, first, street, words in LEAKS:
        sound, result = (
            probe(bot, hands=LEAK_HANDS, bets_from=first, seed=SEED) for bot in (Planted, leaky)
        )
        top = result.lines[0]
        measured = f"{figure(result)}, against {figure(sound)}; {top.street}: {top.text}"
        found = result.low > sound.high and top.street == street and words in top.text
        yield Row(leaky.__name__, measured, "found", found)

    for bot, goal, met in (
        ("dummy_bot", "95.86", lambda won: round(won, 2) == 95.86),
        ("bit-nash", "at most 0.25", lambda won: won <= 0.25),
    ):
        exact = probe_bitpoker(bot, seed=SEED)
        won = exact.points_per_round
        yield Row(bot, f"{won:.3f} points a round", goal, exact.exact and met(won))
