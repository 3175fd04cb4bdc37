"""Means and their 95% confidence intervals, from running sums that take constant memory."""

import math
from bisect import bisect
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork.stats.student import anytime_width, fixed_width

ALPHA = 0.05
MOST_SAMPLES_TO_SUGGEST = 10**9
FEWEST_HANDS = 30  # for an interval: fewer are too far from normal, whatever their spread
FEWEST_EQUAL_DEALS = 10  # for an interval of no width: fewer may all agree by chance
MOST_HANDS_A_DEAL = 10  # one for each seat
ROUNDING_ERROR = 1e-9  # a standard error below this is none

Players: TypeAlias = int | tuple[int, ...]


@dataclass(frozen=True)
class Estimate:
    """A mean with its standard `error` from independent `samples`, and its confidence interval."""

    mean: float
    error: float  # infinite if there was too little play to tell
    samples: int
    anytime: bool = False  # the interval must hold however often it is looked at
    alpha: float = ALPHA

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        width = self._width(self.samples)
        return width if math.isinf(width) else width * self.error

    @property
    def low(self) -> float | None:
        """The lower end of the confidence interval; None with too few samples."""
        return None if math.isinf(self.margin) else self.mean - self.margin

    @property
    def high(self) -> float | None:
        """The upper end, likewise."""
        return None if math.isinf(self.margin) else self.mean + self.margin

    @property
    def clear(self) -> bool:
        """Whether the interval leaves zero out."""
        return abs(self.mean) > self.margin

    def samples_for(self, margin: float) -> int | None:
        """The samples in all that would bring the margin down to this, or None if beyond reason."""
        spread = self.error * math.sqrt(self.samples)
        counts = range(max(self.samples, 2), MOST_SAMPLES_TO_SUGGEST)
        enough = bisect(counts, False, key=lambda n: self._width(n) * spread < margin * n**0.5)
        return counts[enough] if enough < len(counts) else None

    def _width(self, samples: int) -> float:
        return (anytime_width if self.anytime else fixed_width)(samples, self.alpha)


class Rates:
    """Each player's winnings a hand, from independent samples of any number of hands.

    This is the ratio estimator: a short sample weighs less, in the mean and in its error.
    """

    def __init__(self, players: int, anytime: bool = False) -> None:
        self._anytime = anytime
        self.samples = 0
        self.hands = 0
        # Sums are taken around the first sample's rate, so that a constant rate has no error.
        self._origin = np.zeros(players)
        self._sum = np.zeros(players)
        self._by_hands = np.zeros(players)
        self._products = np.zeros((players, players))
        self._hands_squared = 0.0

    def add(self, totals: ArrayLike, hands: int) -> None:
        """One sample: what each player won in all over `hands` hands."""
        self.add_many(np.asarray(totals, dtype=float)[None, :], hands)

    def add_many(self, totals: NDArray[np.floating], hands: int) -> None:
        """A sample for each row of `totals`, each of `hands` hands."""
        if not (len(totals) and hands):
            return
        if not self.samples:
            self._origin = totals[0] / hands
        offsets = totals - self._origin * hands
        self.samples += len(totals)
        self.hands += hands * len(totals)
        self._sum += offsets.sum(axis=0)
        self._by_hands += hands * offsets.sum(axis=0)
        self._products += offsets.T @ offsets
        self._hands_squared += hands * hands * len(totals)

    @property
    def means(self) -> NDArray[np.float64]:
        """Each player's winnings a hand so far."""
        return self._origin + self._sum / max(self.hands, 1)

    def of(self, player: Players, minus: Players | None = None, alpha: float = ALPHA) -> Estimate:
        """The rate of `player`, or its paired difference from that of `minus`, at level `alpha`.

        Either may be several players, and then stands for their mean.
        """
        if not self.samples:
            return Estimate(0.0, math.inf, 0)
        contrast = np.zeros(len(self._sum))
        contrast[np.asarray(player)] = 1 / np.size(player)
        if minus is not None:
            contrast[np.asarray(minus)] = -1 / np.size(minus)
        shift = contrast @ self._sum / self.hands
        mean = float(contrast @ self.means)
        if self.samples < 2 or self.hands < FEWEST_HANDS:
            return Estimate(mean, math.inf, self.samples)
        squares = contrast @ self._products @ contrast - 2 * shift * (contrast @ self._by_hands)
        squares += shift * shift * self._hands_squared
        error = math.sqrt(max(float(squares), 0.0) * self.samples / (self.samples - 1)) / self.hands
        single_deals = self.hands <= MOST_HANDS_A_DEAL * self.samples
        if error < ROUNDING_ERROR and single_deals and self.samples < FEWEST_EQUAL_DEALS:
            return Estimate(mean, math.inf, self.samples)
        return Estimate(mean, error, self.samples, self._anytime, alpha)


def bounded_interval(mean: float, samples: int, least: float, most: float) -> tuple[float, float]:
    """Wilson's 95% score interval for the mean of samples that lie from `least` to `most`.

    It takes the largest variance that such samples can have, so it needs no estimate of theirs.
    """
    share = min(max((mean - least) / (most - least), 0.0), 1.0)
    z = NormalDist().inv_cdf(1 - ALPHA / 2)
    weight = z * z / samples
    centre = (share + weight / 2) / (1 + weight)
    margin = z * math.sqrt((share * (1 - share) + weight / 4) / samples) / (1 + weight)
    low, high = (least + (most - least) * end for end in (centre - margin, centre + margin))
    return min(low, mean), max(high, mean)
