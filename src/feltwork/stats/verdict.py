"""One sentence on who wins, or on how much more play it would take to say."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from feltwork.stats.interval import ALPHA, Estimate, Rates
from feltwork.text import count

MOST_HANDS_TO_SUGGEST = 10**10


class Units(NamedTuple):
    rate: str
    trial: str


BIG_BLINDS = Units("bb/100", "hand")
POINTS = Units("points a round", "round")


def verdict(names: Sequence[str], rates: Rates, units: Units) -> str:
    ranked = sorted(range(len(names)), key=lambda player: -rates.of(player).mean)
    best, second = names[ranked[0]], names[ranked[1]]
    rate, lead = rates.of(ranked[0]), rates.of(ranked[0], minus=ranked[1])
    if rates.samples < 2:
        return f"No verdict: an interval needs more {units.trial}s, in two samples or more."
    if lead.error == 0 and lead.mean == 0:
        return f"{best} and {second} are exactly level over these {units.trial}s."
    heads_up = len(names) == 2
    if lead.mean > lead.margin():
        if heads_up:
            return f"{best} beats {second} by {with_interval(rate, units)}."
        return f"{best} wins the table with {with_interval(rate, units)}, ahead of {second}."
    more = _to_settle(lead, rates.hands, units)
    if heads_up:
        return f"Too close to call: {best} leads by {with_interval(rate, units)}; {more}."
    # The leader was picked from the whole table, so its profit must pass a stricter test.
    if rate.mean > rate.margin(ALPHA / len(names)):
        return f"{best} makes {with_interval(rate, units)}, but {second} may be as good; {more}."
    return f"Too close to call: {best} leads {second} by {with_interval(lead, units)}; {more}."


def with_interval(estimate: Estimate, units: Units) -> str:
    low, high = estimate.mean - estimate.margin(), estimate.mean + estimate.margin()
    return f"{estimate.mean:,.1f} {units.rate} (95% interval {low:,.1f} to {high:,.1f})"


def hands_to_reach(margin: float, now: float, hands: int) -> int | None:
    """The hands in all that shrink a margin from `now` to `margin`, or None if beyond reason."""
    needed = hands * (now / margin) ** 2 if margin > 0 else math.inf
    return math.ceil(needed) if needed <= MOST_HANDS_TO_SUGGEST else None


def roughly(number: int) -> int:
    """Rounded up to two significant figures."""
    step: int = 10 ** max(len(str(number)) - 2, 0)
    return -(-number // step) * step


def _to_settle(lead: Estimate, hands: int, units: Units) -> str:
    needed = hands_to_reach(lead.mean, lead.margin(), hands)
    if needed is None:
        return f"no practical number of {units.trial}s would settle a lead this small"
    more = count(roughly(max(needed - hands, 1)), f"more {units.trial}")
    return f"if that lead is real, about {more} would show it"
