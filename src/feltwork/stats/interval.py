"""Means and their 95% intervals, from running sums: memory does not grow with the run."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALPHA = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean, with its standard error from so many independent samples."""

    mean: float
    error: float  # infinite with fewer than two samples
    samples: int

    def margin(self, alpha: float = ALPHA) -> float:
        """Half the width of Student's t interval."""
        from scipy.special import stdtrit  # slow to import, and many commands never need it

        if self.samples < 2:
            return math.inf
        return self.error * float(stdtrit(self.samples - 1, 1 - alpha / 2))

    def bounds(self) -> tuple[float, float] | tuple[None, None]:
        margin = self.margin()
        return (None, None) if math.isinf(margin) else (self.mean - margin, self.mean + margin)


class Rates:
    """Each player's winnings a hand, from independent samples of any number of hands.

    This is the ratio estimator: a short sample weighs less, in the mean and in its error.
    """

    def __init__(self, players: int) -> None:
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

    def of(self, player: int, minus: int | None = None) -> Estimate:
        """One player's rate, or its paired difference from another's."""
        if not self.samples:
            return Estimate(0.0, math.inf, 0)
        pick = np.zeros(len(self._sum))
        pick[player] = 1
        if minus is not None:
            pick[minus] = -1
        shift = pick @ self._sum / self.hands
        mean = float(pick @ self._origin + shift)
        if self.samples < 2:
            return Estimate(mean, math.inf, self.samples)
        squares = pick @ self._products @ pick - 2 * shift * (pick @ self._by_hands)
        squares += shift * shift * self._hands_squared
        error = math.sqrt(max(float(squares), 0.0) * self.samples / (self.samples - 1)) / self.hands
        return Estimate(mean, error, self.samples)
