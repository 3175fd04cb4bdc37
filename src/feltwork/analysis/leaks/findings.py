"""Picks the leaks out of the groups, so that noise is not called a leak."""

from collections.abc import Callable
from dataclasses import dataclass

from feltwork.analysis.leaks.groups import Group, sentence, uncapitalised
from feltwork.analysis.leaks.result import Example, Leak
from feltwork.analysis.leaks.sitting_stats import Case, Entry, SittingStats, instead
from feltwork.analysis.leaks.totals import ReviewTotals
from feltwork.history.phh.writer import format_phh
from feltwork.stats.interval import ALPHA, Estimate, Rates
from feltwork.text import count, quote

FEWEST_DEPARTURES = 30  # in a group that is tested; a few lopsided pots would fool a t test
FEWEST_SITTINGS = 5
# A mixed strategy makes its rare moves now and then. A habit is so many standard errors above that.
HABIT_ERRORS = 3.0
# A narrower group is named only if it lifts the lower bound by more than this share.
SHARPER_SHARE = 0.02
MOST_OF_THE_COST = 0.8  # the share of a fault's highest proven cost that its named group must hold
SUSPECT_ERRORS = 2.0  # a cost this far above zero is worth more hands

KeepExample = Callable[[Case, str], int | None]  # gives an example's id in the store


@dataclass(frozen=True)
class Findings:
    leaks: tuple[Leak, ...]
    margins: list[float]  # of the tested groups, the narrowest first
    suspect: str  # the likeliest leak that is not proven, if it would come first


def find(totals: ReviewTotals, keep: KeepExample) -> Findings:
    total = totals.total
    tested = [
        group
        for group, entry in total.entries.items()
        if entry.count >= FEWEST_DEPARTURES and totals.costs[group].samples >= FEWEST_SITTINGS
    ]
    habits = [group for group in tested if _is_habit(total, group.whole)]
    costs = {group: totals.costs[group].of(0, alpha=_alpha(group, habits)) for group in tested}
    lows = {group: _low(totals.costs[group], costs[group].alpha) for group in habits}

    def sureness(group: Group) -> float:
        return lows[group] * (1 if group.when else 1 + SHARPER_SHARE)

    habits.sort(key=sureness)
    proven = [group for group in habits if sureness(group) > 0]
    highest = {g.whole: costs[g].mean for g in sorted(proven, key=lambda g: costs[g].mean)}
    surest = {g.whole: g for g in proven if costs[g].mean >= MOST_OF_THE_COST * highest[g.whole]}
    ranked = sorted(surest.values(), key=lambda group: -costs[group].mean)
    to_beat = costs[ranked[0]].mean if ranked else 0
    unproven = {g: costs[g] for g in habits if g.whole not in surest and costs[g].mean > to_beat}
    return Findings(
        tuple(_leak(g, total.entries[g], costs[g], lows[g], keep) for g in ranked),
        sorted(cost.margin for cost in costs.values()),
        _suspect(unproven, total.hands),
    )


def _alpha(group: Group, habits: list[Group]) -> float:
    """Bonferroni: all the intervals hold at once, so also those of the groups that stand out.

    Only habits can be leaks, and they are picked without a look at the chips, so only they share
    the risk. Half goes to the whole groups, and half to the many narrower ones. Each has
    three bounds where an interval has two: see `_low`.
    """
    return ALPHA / 3 / max(sum(bool(each.when) == bool(group.when) for each in habits), 1)


def _low(cost: Rates, alpha: float) -> float:
    """A few large gains widen an interval, though they can only add to the cost.

    So the lower bound of the capped gains is one of the cost too, and is at times the higher.
    """
    return max(
        each.mean - each.margin for each in (cost.of(0, alpha=alpha), cost.of(1, alpha=alpha))
    )


def _suspect(costs: dict[Group, Estimate], hands: int) -> str:
    for group, cost in sorted(costs.items(), key=lambda pair: -pair[1].mean / pair[1].error):
        if cost.mean > SUSPECT_ERRORS * cost.error:
            needed = round(hands * (cost.margin / cost.mean) ** 2 * 2, -3) or 1_000
            return (
                f"Unproven, and perhaps noise: {uncapitalised(sentence(group, '')[0])}, for "
                f"{cost.mean:,.1f} bb/100. About {needed:,.0f} hands would tell."
            )
    return ""


def _is_habit(total: SittingStats, group: Group) -> bool:
    expected = total.expected.get(group, 0)
    return bool(total.made[group] > expected + HABIT_ERRORS * expected**0.5)


def _leak(group: Group, entry: Entry, cost: Estimate, low: float, keep: KeepExample) -> Leak:
    ((better, _),), ((label, times),) = entry.betters.most_common(1), entry.labels.most_common(1)
    label = label if 2 * times > entry.count else ""
    fault, cure = sentence(group, better)
    high = cost.mean + cost.margin
    wins = "would win, by a model of the players," if entry.modelled else "wins"
    text = f"{fault}: {cure} {wins} {cost.mean:,.1f} bb/100 more ({low:,.1f} to {high:,.1f}), "
    text += f"over {count(entry.count, 'decision')}."
    if label and quote(label) not in fault:
        text += f" Its usual reason is {quote(label)}."
    return Leak(
        street=group.street.name.lower(),
        action=group.action,
        better=better,
        when=group.when,
        label=label,
        bb_per_100=cost.mean,
        low=low,
        high=high,
        decisions=entry.count,
        measured=not entry.modelled,
        text=text,
        examples=tuple(_example(case, keep(case, fault)) for case in entry.cases),
    )


def _example(case: Case, id: int | None) -> Example:
    return Example(
        hand=case.number,
        id=id,
        spot=case.spot,
        played=case.played,
        better=case.better,
        gain=case.gain,
        phh=format_phh(case.hand),
        text=case.text or f"{case.spot}: {instead(case.played, case.better)}",
    )
