"""From counts to rates, to a style in words, and to the differences that chance cannot explain."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from feltwork.stats.counts import Counts, total
from feltwork.stats.student import fixed_width

ByPosition: TypeAlias = Mapping[str, Counts]

MIN_HANDS = 30  # for a style, or an interval
MIN_CHANCES = 20  # on each side of a comparison
# Eleven rates are compared at once, and at this many standard errors 3% of looks flag one falsely.
MIN_STANDARD_ERRORS = 3.0
MIN_GAP = 0.02  # a smaller one may be real, but is of no use
TIGHT_VPIP, LOOSE_VPIP = 0.22, 0.32
HEADS_UP_TIGHT_VPIP, HEADS_UP_LOOSE_VPIP = 0.55, 0.80
PASSIVE_SHARE, AGGRESSIVE_SHARE = 0.30, 0.45  # of moves that are bets or raises


class Rate(NamedTuple):
    """One statistic, such as VPIP: how it is counted, its column heading, and its wording."""

    times: str  # the two fields of `Counts` that give it
    chances: str
    heading: str
    wording: str

    def of(self, counts: Counts) -> tuple[int, int]:
        """How many times it was done in `counts`, and out of how many chances."""
        return getattr(counts, self.times), getattr(counts, self.chances)


RATES = {
    "vpip": Rate("vpip", "hands", "VPIP", "enters the pot"),
    "pfr": Rate("pfr", "hands", "PFR", "raises before the flop"),
    "three_bet": Rate("three_bets", "three_bet_chances", "3-bet", "three-bets"),
    "aggression": Rate("postflop_bets", "postflop_moves", "aggr", "bets or raises after the flop"),
    "cbet": Rate("cbets", "cbet_chances", "c-bet", "makes a continuation bet"),
    "fold_to_cbet": Rate("cbet_folds", "cbets_faced", "fold to it", "folds to a continuation bet"),
    "went_to_showdown": Rate("showdowns", "flops", "WTSD", "goes to showdown"),
    "won_at_showdown": Rate("showdown_wins", "showdowns", "W$SD", "wins at showdown"),
    "limp": Rate("limps", "limp_chances", "limp", "limps"),
    "steal": Rate("steals", "steal_chances", "steal", "tries to steal the blinds"),
    "fold_to_three_bet": Rate(
        "three_bet_folds", "three_bets_faced", "fold to 3-bet", "folds to a three-bet"
    ),
}


@dataclass(frozen=True, kw_only=True)
class Stats:
    """How some `hands` were played. Rates run from 0 to 1, and are None with no chance.

    `low` and `high` bound the 95% interval of `bb_per_100`. `all_in_bb_per_100` pays each of the
    `all_ins` before the river at the player's equity.
    """

    hands: int
    bb_per_100: float
    low: float | None
    high: float | None
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    aggression: float | None
    cbet: float | None
    fold_to_cbet: float | None
    went_to_showdown: float | None
    won_at_showdown: float | None
    limp: float | None = None
    steal: float | None = None
    fold_to_three_bet: float | None = None
    all_ins: int = 0
    all_in_bb_per_100: float = 0.0
    samples: dict[str, int]  # for each rate, the chances that it rests on


@dataclass(frozen=True, kw_only=True)
class Difference:
    """A rate `stat` whose `value`, over `sample` chances, clearly differs from that expected."""

    stat: str
    value: float
    expected: float  # from the other side's rates, in the same positions
    sample: int
    text: str


def stats_of(counts: Counts) -> dict[str, Any]:
    """The fields of `Stats`."""
    hands = counts.hands
    mean = counts.big_blinds / hands
    stats: dict[str, Any] = {"hands": hands, "bb_per_100": 100 * mean, "low": None, "high": None}
    if hands >= MIN_HANDS:
        variance = max(counts.big_blinds_squared - hands * mean**2, 0) / (hands - 1)
        margin = fixed_width(hands, 0.05) * math.sqrt(variance / hands)
        stats.update(low=100 * (mean - margin), high=100 * (mean + margin))
    stats["all_ins"] = counts.all_ins
    stats["all_in_bb_per_100"] = 100 * (mean - counts.all_in_luck_big_blinds / hands)
    samples = {}
    for name, rate in RATES.items():
        times, samples[name] = rate.of(counts)
        stats[name] = times / samples[name] if samples[name] else None
    return {**stats, "samples": samples}


def style(by_position: ByPosition) -> str:
    """A player's style in words, such as `tight and aggressive`, from counts by position."""
    counts = total(by_position.values())
    if counts.hands < MIN_HANDS:
        return "too few hands to tell"
    heads_up = sum(c.hands for place, c in by_position.items() if place.startswith("heads-up"))
    ring = counts.hands - heads_up
    tight = counts.vpip < ring * TIGHT_VPIP + heads_up * HEADS_UP_TIGHT_VPIP
    loose = counts.vpip > ring * LOOSE_VPIP + heads_up * HEADS_UP_LOOSE_VPIP
    share = (counts.pfr + counts.postflop_bets) / max(counts.vpip + counts.postflop_moves, 1)
    width = "tight" if tight else "loose" if loose else "neither tight nor loose,"
    force = "aggressive" if share > AGGRESSIVE_SHARE else "fairly aggressive"
    return f"{width} and {'passive' if share < PASSIVE_SHARE else force}"


def differences(own: ByPosition, other: ByPosition, whose: str) -> tuple[Difference, ...]:
    """The rates in which `own` clearly differs from `other`, the clearest first.

    `whose` names the other side in each text. Positions are compared one by one (the
    Mantel-Haenszel test), so that more heads-up play does not pass for looser play.
    """
    found = []
    for name, rate in RATES.items():
        sample = other_sample = done = 0
        expected = excess = variance = 0.0
        for place in own.keys() & other.keys():
            (times, chances), (theirs, their_chances) = rate.of(own[place]), rate.of(other[place])
            if chances and their_chances:
                both = chances + their_chances
                pooled = (times + theirs) / both
                excess += times - chances * pooled
                variance += chances * their_chances * pooled * (1 - pooled) / (both - 1)
                expected += chances * theirs / their_chances
                sample, other_sample = sample + chances, other_sample + their_chances
                done += times
        if min(sample, other_sample) < MIN_CHANCES or not variance:
            continue
        errors, value, usual = abs(excess) / math.sqrt(variance), done / sample, expected / sample
        if errors >= MIN_STANDARD_ERRORS and abs(value - usual) >= MIN_GAP:
            text = (
                f"{rate.wording} {'more' if value > usual else 'less'} often: "
                f"{value:.0%} of {sample:,} chances, against {usual:.0%} {whose}"
            )
            gap = Difference(stat=name, value=value, expected=usual, sample=sample, text=text)
            found.append((errors, gap))
    return tuple(difference for _, difference in sorted(found, key=lambda pair: -pair[0]))
