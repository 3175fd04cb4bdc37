"""The running totals of a run, and whether it has found what it was asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork.checks import positive
from feltwork.errors import InputError
from feltwork.stats.interval import ALPHA, Estimate, Rates
from feltwork.text import quote

Until: TypeAlias = Literal["decided"] | float | None

FEWEST_SITTINGS_TO_STOP = 10  # the interval takes sittings to be near normal; give that some room
MOST_CURVE_POINTS = 400
# An interval is shaky when its variance comes from fewer deals than this, and they are rare.
FEWEST_BIG_DEALS = 10
RARE_ONE_IN = 10


def read_until(until: object) -> Until:
    """The `until` argument of a run, checked: None, `decided`, or a margin above 0."""
    if until is None or until == "decided":
        return None if until is None else "decided"
    try:
        return positive("until", float(until) if isinstance(until, str) else until)
    except ValueError:
        raise InputError(
            f"until must be 'decided' or a margin above 0, not {quote(until)}."
        ) from None


@dataclass(frozen=True)
class CurvePoint:
    """The results after so many `hands`, for a plot."""

    hands: int
    raw: tuple[float, ...]  # each player's rate so far, from chips alone
    rates: tuple[Estimate, ...]


class Scoreboard:
    """The running estimates of so many `players`, and the stopping rule `until`.

    With one player, the winnings are a paired difference, and its lead is over zero. `sides` are
    the groups of players that are ranked, each by its mean; by default each player is one.
    """

    def __init__(
        self, players: int, until: Until = None, sides: Iterable[tuple[int, ...]] = ()
    ) -> None:
        self.players, self.until = players, until
        self.sides = tuple(sides) or tuple((player,) for player in range(players))
        self.rates = Rates(players, anytime=until is not None)
        self.raw = Rates(players)
        self._curve: list[CurvePoint] = []
        self._curve_step = 1
        self._deals = 0
        self._powers = np.zeros((2, players))  # second and fourth, around the mean so far

    def add(
        self, raw: NDArray[np.floating], by_deal: NDArray[np.floating], independent: bool = False
    ) -> None:
        """One sitting: the winnings of each hand, and the estimator's for each deal (or few).

        The sitting is one sample, unless its hands are to count as `independent` ones.
        """
        if not len(raw):
            return
        self.raw.add_many(raw, 1)
        if independent:
            self.rates.add_many(by_deal, 1)
        else:
            self.rates.add(by_deal.sum(axis=0), len(raw))
        squares = (by_deal - self.rates.means * len(raw) / len(by_deal)) ** 2
        self._powers += squares.sum(axis=0), (squares * squares).sum(axis=0)
        self._deals += len(by_deal)
        if self.rates.samples % self._curve_step == 0:
            self._curve.append(self._point())
        if len(self._curve) == MOST_CURVE_POINTS:
            self._curve, self._curve_step = self._curve[1::2], 2 * self._curve_step

    def become(self, other: "Scoreboard") -> None:
        """Take over another's totals. That one is of no further use."""
        vars(self).update(vars(other))

    def curve(self) -> list[CurvePoint]:
        """The results over the run so far, at evenly spaced sittings."""
        earlier = [point for point in self._curve if point.hands < self.rates.hands]
        return [*earlier, self._point()]

    def _point(self) -> CurvePoint:
        rates = tuple(map(self.rates.of, range(self.players)))
        return CurvePoint(self.rates.hands, tuple(self.raw.means.tolist()), rates)

    def ranking(self) -> list[int]:
        """The places of the sides, from the highest rate down."""
        means = [self.rates.means[list(side)].mean() for side in self.sides]
        return sorted(range(len(means)), key=lambda side: -means[side])

    def lead(self) -> Estimate:
        """The leader's lead over the runner-up."""
        if self.players == 1:
            return self.rates.of(0)
        best, second = self.ranking()[:2]
        # Looked at again and again, any of the others might pass the true best for a while.
        alpha = ALPHA if self.until is None else ALPHA / (len(self.sides) - 1)
        return self.rates.of(self.sides[best], minus=self.sides[second], alpha=alpha)

    def widest(self) -> Estimate:
        """The estimate of the player whose confidence interval is widest."""
        return max(map(self.rates.of, range(self.players)), key=lambda rate: rate.error)

    def shaky(self) -> bool:
        """Whether a few rare, huge pots make up a player's variance."""
        squares, fourths = self._powers
        few = min(FEWEST_BIG_DEALS, self._deals / RARE_ONE_IN)
        # squares² / fourths is the effective number of deals behind the variance.
        return bool(np.any((squares * squares < few * fourths) & (squares > 1e-9)))

    def variance_ratio(self, player: int) -> float | None:
        """How many times more hands raw chips would need. None if the estimate has no variance."""
        left, hands = float(self._powers[0, player]), self.raw.hands
        if left <= 1e-9 or self.rates.of(player).low is None:
            return None
        return (self.raw.of(player).error * hands) ** 2 / left

    def reached(self) -> bool:
        """Whether a run with `until` may stop."""
        if self.until is None or self.rates.samples < FEWEST_SITTINGS_TO_STOP or self.shaky():
            return False
        return self.lead().clear if self.until == "decided" else self.widest().margin <= self.until

    def hands_needed(self) -> int | None:
        """The hands in all for the margin of `until`, or else to show a lead that stays as it is.

        None if they are played already, or if no practical number would do.
        """
        if isinstance(self.until, float):
            estimate, margin = self.widest(), self.until
        else:
            estimate = self.lead()
            margin = abs(estimate.mean)
        samples = None if estimate.margin <= margin else estimate.samples_for(margin)
        return samples and samples * self.rates.hands // self.rates.samples
