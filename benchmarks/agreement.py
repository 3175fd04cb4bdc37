"""How often the blueprint's likeliest kind of move is a solver's, or Pluribus's."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from benchmarks.measure import Row, data_path, pluribus_files
from feltwork import Action, Nash, View, read_phh, spot
from feltwork.games.action import action_of
from feltwork.games.view import holding
from feltwork.models.decisions import decisions

Labelled = list[tuple[View, str]]


def solver_spots() -> Labelled:
    with data_path("pokerbench", "spots.tsv").open() as file:
        return [
            (spot(row["hole"], board=row["board"], actions=row["actions"], players=6), row["best"])
            for row in csv.DictReader(file, delimiter="\t")
        ]


def pluribus_spots() -> tuple[Labelled, Labelled]:
    """Before the flop, and after it."""
    spots = [
        (holding(situation, hand.holes[event.seat]), action_of(event).kind)
        for hand in read_phh(pluribus_files())
        for situation, event in decisions(hand) or ()
        if event.player == "Pluribus"
    ]
    return [s for s in spots if not s[0].board], [s for s in spots if s[0].board]


def likeliest_kind(policy: Mapping[Action, float]) -> str:
    kinds: Counter[str] = Counter()
    for action, chance in policy.items():
        kinds[action.kind] += chance
    return kinds.most_common(1)[0][0]


def agreement(work: str, choose: Callable[[View], str], spots: Labelled, target: float) -> Row:
    share = sum(choose(view) == kind for view, kind in spots) / len(spots)
    return Row(work, f"{share:.1%} of {len(spots):,}", f"{target:.0%}", share >= target)


def blueprint_rows() -> Iterator[Row]:
    bot = Nash(resolve=False)

    def choose(view: View) -> str:
        return likeliest_kind(bot.policy(view))

    yield agreement("the blueprint and the solver's labels", choose, solver_spots(), 0.75)
    yield agreement("the blueprint and Pluribus, after the flop", choose, pluribus_spots()[1], 0.73)
