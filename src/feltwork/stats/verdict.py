"""One sentence on who wins, or on how much more play it would take to say."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from feltwork.stats.interval import ALPHA, Estimate
from feltwork.stats.scoreboard import Scoreboard
from feltwork.text import count


class Units(NamedTuple):
    """The words for a game's `rate`, for one `trial` of it, and for a `total`."""

    rate: str
    trial: str
    total: str
    per: int  # the trials that a rate is over


BIG_BLINDS = Units("bb/100", "hand", "big blinds", 100)
POINTS = Units("points a round", "round", "points", 1)


def verdict(
    names: Sequence[str], board: Scoreboard, units: Units, disqualified: str | None = None
) -> str:
    """One sentence on who wins, from `board`, whose sides have these `names`.

    `disqualified` names a bot whose fault ended the run, if one did.
    """
    first, runner_up = board.ranking()[:2]
    best, second, lead = names[first], names[runner_up], board.lead()
    if settled := _without_an_interval(f"{best} and {second}", board, units, disqualified):
        return settled
    leader, more = board.sides[first], _to_settle(board, units)
    rate = _with_interval(board.rates.of(leader), units, each=len(leader) > 1)
    if len(names) == 2 and len(board.sides[runner_up]) == 1 < len(leader):
        # One bot against copies of others: the sentence is about that one, also when it loses.
        own = board.rates.of(board.sides[runner_up])
        loss = _with_interval(replace(own, mean=-own.mean), units)
        trails = f"Too close to call: {second} trails by {loss}{more}"
        sentence = f"{second} loses to {best} by {loss}" if lead.clear else trails
    elif lead.clear and len(names) == 2:
        sentence = f"{best} beats {second} by {rate}"
    elif lead.clear:
        sentence = f"{best} wins the table with {rate}, ahead of {second}"
    elif len(names) == 2:
        sentence = f"Too close to call: {best} leads by {rate}{more}"
    # The leader was picked from the whole table, so its profit must pass a stricter test.
    elif board.rates.of(leader, alpha=ALPHA / len(names)).clear:
        sentence = f"{best} makes {rate}, but {second} may be as good{more}"
    else:
        sentence = (
            f"Too close to call: {best} leads {second} by {_with_interval(lead, units)}{more}"
        )
    return f"{sentence}.{_caveats(board, units)}"


def change_verdict(
    old: str, new: str, board: Scoreboard, units: Units, disqualified: str | None = None
) -> str:
    """One sentence on whether `new` is better than `old`, from a `board` of their difference.

    `disqualified` names a bot whose fault ended the run, if one did.
    """
    change = board.lead()
    if settled := _without_an_interval(f"{old} and {new}", board, units, disqualified):
        return settled
    if change.clear:
        sentence = f"{new} is {'better' if change.mean > 0 else 'worse'} than {old}, at"
    else:
        sentence = f"Too close to call: against {old}, {new} is at"
    more = "" if change.clear else _to_settle(board, units)
    return f"{sentence} {_with_interval(change, units, '+')}{more}.{_caveats(board, units)}"


def _without_an_interval(
    both: str, board: Scoreboard, units: Units, disqualified: str | None
) -> str:
    lead = board.lead()
    if disqualified:
        return f"{disqualified} is disqualified; the figures are for play until then."
    if math.isinf(lead.margin):
        shortfall = _shortfall(board, units) if lead.samples > 1 else ""
        return f"No verdict: an interval needs more {units.trial}s, in more sittings.{shortfall}"
    if lead.error == 0 and lead.mean == 0:
        return f"{both} are exactly level over these {units.trial}s."
    return ""


def _with_interval(estimate: Estimate, units: Units, sign: str = "", each: bool = False) -> str:
    mean, margin = estimate.mean, estimate.margin
    spec = f"{sign},.{1 if margin == 0 or margin >= 0.5 else 2}f"
    low, high = mean - margin, mean + margin
    return (
        f"{mean:{spec}} {units.rate}{' each' * each} (95% interval {low:{spec}} to {high:{spec}})"
    )


def _roughly(number: int) -> int:
    """Rounded up to two significant figures."""
    step: int = 10 ** max(len(str(number)) - 2, 0)
    return -(-number // step) * step


def _to_settle(board: Scoreboard, units: Units) -> str:
    if isinstance(board.until, float):
        return ""
    if (needed := board.hands_needed()) is None:
        return f"; no practical number of {units.trial}s would settle a gap this small"
    more = count(_roughly(max(needed - board.rates.hands, 1)), f"more {units.trial}")
    return f"; if that gap is real, about {more} would show it"


def _shortfall(board: Scoreboard, units: Units) -> str:
    if not isinstance(board.until, float) or board.widest().margin <= board.until:
        return ""
    needed = board.hands_needed()
    hands = f"about {_roughly(needed):,}" if needed else "an impractical number of"
    return f" A margin of {board.until:g} was not reached: it needs {hands} {units.trial}s."


def _caveats(board: Scoreboard, units: Units) -> str:
    words = _shortfall(board, units)
    if board.shaky():
        words += (
            f" Do not trust this interval: it rests on a few huge pots. Play more {units.trial}s."
        )
    return words
