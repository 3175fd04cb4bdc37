"""Adds up the sittings. Each is one independent sample for the intervals."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass

from feltwork.analysis.leaks.groups import Group
from feltwork.analysis.leaks.result import Slice, Winnings
from feltwork.analysis.leaks.sitting_stats import (
    HEADS_UP,
    MOST_LABELS,
    NO_DECISION,
    Case,
    Entry,
    SittingStats,
)
from feltwork.arena.tally import Sitting
from feltwork.cards.holes import CLASS_NAMES
from feltwork.games.event import STREETS
from feltwork.games.setup import POSITION_NAMES
from feltwork.stats.counts import POSITIONS
from feltwork.stats.interval import Rates
from feltwork.workers.codec import portable

EXAMPLES = 3  # for each leak
LISTED_LINES = 40
FEWEST_SAMPLES = 5  # for the interval of a slice
MOST_GROUPS = 2_000  # only labels can come near it


@dataclass(frozen=True, kw_only=True)
class Reviewed(Sitting):
    """`nets` has one column: the player's."""

    stats: SittingStats
    unrepeated: str = ""  # a bot that chose otherwise when it met a hand again


portable(Reviewed, SittingStats, Entry, Case, Group)


class ReviewTotals:
    def __init__(self) -> None:
        self.total = SittingStats()
        self.costs: dict[Group, Rates] = {}  # in bb/100 of all hands: whole, and capped
        self._sizes: Counter[int] = Counter()  # how many sittings had so many hands
        self._overall = Rates(1)
        self._slices: dict[str, dict[str, Rates]] = defaultdict(dict)

    def add(self, stats: SittingStats) -> None:
        if not stats.hands:
            return
        total = self.total
        total.hands += stats.hands
        total.decisions += stats.decisions
        total.unfollowed += stats.unfollowed
        total.void += stats.void
        total.references |= stats.references
        total.made += stats.made
        for group, expected in stats.expected.items():
            total.expected[group] = total.expected.get(group, 0) + expected
        self._add_slices(stats)
        for group, entry in stats.entries.items():
            if group not in self.costs and (len(self.costs) < MOST_GROUPS or not group.when):
                total.entries[group], self.costs[group] = Entry(), Rates(2)
                for hands in self._sizes.elements():  # the sittings so far, where it cost nothing
                    self.costs[group].add([0.0, 0.0], hands)
            if group in self.costs:
                _merge(total.entries[group], entry)
        for group, rates in self.costs.items():
            entry = stats.entries.get(group) or Entry()
            rates.add([100 * entry.gain, 100 * (entry.gain - entry.excess)], stats.hands)
        self._sizes[stats.hands] += 1

    def _add_slices(self, stats: SittingStats) -> None:
        for (way, name), (hands, won) in stats.slices.items():
            slices = self._slices[way]
            if name not in slices and (way != "label" or len(slices) < MOST_LABELS):
                slices[name] = Rates(1)
            if name in slices:
                slices[name].add([100 * won], hands)
        in_all = sum(won for (way, _), (_, won) in stats.slices.items() if way == "position")
        self._overall.add([100 * in_all], stats.hands)

    def winnings(self) -> Winnings:
        def ordered(way: str, names: tuple[str, ...]) -> tuple[Slice, ...]:
            found = self._slices[way]
            return tuple(_slice(name, found[name]) for name in names if name in found)

        def commonest(way: str, most: int) -> tuple[Slice, ...]:
            found = self._slices[way]
            return ordered(way, tuple(sorted(found, key=lambda name: -found[name].hands)[:most]))

        holes = self._slices["starting_hand"]
        grid = (_slice(name, holes.get(name) or Rates(1)) for name in CLASS_NAMES)
        seats = ordered("seat", (*POSITION_NAMES, f"{HEADS_UP}BTN", f"{HEADS_UP}BB"))
        return Winnings(
            overall=_slice("all", self._overall),
            position=ordered("position", POSITIONS),
            # A run that was saved by release 0.1.0 and resumed has seats for only some hands.
            seat=seats if sum(each.hands for each in seats) == self._overall.hands else (),
            street=ordered("street", (NO_DECISION, *(street.name.lower() for street in STREETS))),
            starting_hand=tuple(grid) if holes else (),
            line=commonest("line", LISTED_LINES),
            label=commonest("label", MOST_LABELS),
        )


def _merge(total: Entry, entry: Entry) -> None:
    total.gain += entry.gain
    total.count += entry.count
    total.modelled += entry.modelled
    total.betters += entry.betters
    total.labels = Counter(dict((total.labels + entry.labels).most_common(MOST_LABELS)))
    total.cases = heapq.nlargest(EXAMPLES, total.cases + entry.cases, key=lambda case: case.merit)


def _slice(name: str, rates: Rates) -> Slice:
    rate, enough = rates.of(0), rates.samples >= FEWEST_SAMPLES
    return Slice(
        name=name,
        hands=rates.hands,
        bb_per_100=rate.mean if rates.hands else None,
        low=rate.low if enough else None,
        high=rate.high if enough else None,
    )
