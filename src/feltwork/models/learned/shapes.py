"""Which holes take which action: a learned tilt of the odds, by bucket."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from feltwork._native import BUCKET_SHAPE
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES
from feltwork.models.learned.tree import Path
from feltwork.models.model import Floats
from feltwork.models.reading import read

BUCKETS = len(CLASS_NAMES)
KINDS = 3  # fold, call, raise
# Before any evidence, the log-odds of each kind rise by this from the worst hole to the best. So
# a player who raises more than most is taken to raise the next best holes.
PRIOR_SLOPES = (0.0, 1.5, 3.0)


@cache
def _features(postflop: bool) -> tuple[Floats, Floats]:
    """Each bucket's strength from 0 to 1, and a row for each feature that buckets can share."""
    if postflop:
        tier, draw = np.unravel_index(np.arange(BUCKETS) % np.prod(BUCKET_SHAPE), BUCKET_SHAPE)
        strength = tier / (BUCKET_SHAPE[0] - 1)
        shared = [draw == kind for kind in range(BUCKET_SHAPE[1])]
    else:
        strength = np.bincount(HOLE_CLASSES, read(()).strength) / np.bincount(HOLE_CLASSES)
        row, column = np.divmod(np.arange(BUCKETS), 13)
        high, gap = np.minimum(row, column), np.abs(row - column)
        shared = [row == column, row < column, (gap == 1) & (row < column), high == 0, high == 1]
        shared.append(np.maximum(row, column) <= 4)
    bands = [np.exp(-(((strength - centre) / 0.12) ** 2)) for centre in np.linspace(0, 1, 9)]
    return strength, np.vstack([2 * (strength - 0.5), *bands, *shared])


@cache
def prior_tilt(postflop: bool) -> Floats:
    """The log-odds before any evidence, by bucket and kind."""
    return np.outer(_features(postflop)[0] - 0.5, PRIOR_SLOPES)


class Shapes:
    """For each key, a weight for each bucket and each shared feature, learned by AdaGrad.

    Args:
        learning_rate: the size of a step.
        initial_squares: where each sum of squared gradients starts; more makes first steps smaller.
        max_squares: where the sums stop, so that learning never does.
    """

    def __init__(
        self, learning_rate: float, initial_squares: float, max_squares: float = np.inf
    ) -> None:
        self._learning_rate, self._initial_squares, self._max_squares = (
            learning_rate,
            initial_squares,
            max_squares,
        )
        self._weights: dict[Path, Floats] = {}
        self._squares: dict[Path, Floats] = {}

    def tilt(self, keys: Iterable[Path], postflop: bool) -> Floats | float:
        """What to add to the log-odds, by bucket and kind, in a context with these `keys`."""
        known = [self._weights[key] for key in keys if key in self._weights]
        if not known:
            return 0.0
        weights = sum(known[1:], known[0])
        return weights[:BUCKETS] + _features(postflop)[1].T @ weights[BUCKETS:]

    def learn(
        self, keys: Iterable[Path], postflop: bool, gradient: Floats, share: float = 1.0
    ) -> None:
        """Take `share` of a step along `gradient`, by bucket and kind, for each of `keys`."""
        by_feature = np.concatenate([gradient, _features(postflop)[1] @ gradient])
        squared = by_feature * by_feature
        for key in keys:
            if key not in self._weights:
                self._weights[key] = np.zeros_like(by_feature)
                self._squares[key] = np.full_like(by_feature, self._initial_squares)
            squares = self._squares[key]
            np.minimum(squares + squared, self._max_squares, out=squares)
            self._weights[key] += share * self._learning_rate * by_feature / np.sqrt(squares)


class Exponents:
    """For each key, the power to which the prior's odds are raised, learned by AdaGrad.

    It starts at 1, and falls where the holes that are revealed show the prior to be too sure.
    """

    LEARNING_RATE, INITIAL_SQUARES = 0.1, 10.0

    def __init__(self) -> None:
        self._powers: dict[Path, float] = {}
        self._squares: dict[Path, float] = {}

    def of(self, key: Path) -> float:
        """The exponent in a context with this `key`."""
        return self._powers.get(key, 1.0)

    def learn(self, key: Path, slope: float) -> None:
        """Take one step along `slope`, the log-likelihood's derivative by the exponent."""
        self._squares[key] = self._squares.get(key, self.INITIAL_SQUARES) + slope * slope
        step = self.LEARNING_RATE * slope / self._squares[key] ** 0.5
        self._powers[key] = max(self.of(key) + step, 0.0)
