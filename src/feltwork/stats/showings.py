"""Tests whether a bot fares differently on a deal's first showing than on the later ones.

Each showing has fresh instances of the bots, so their order cannot matter unless a bot keeps a
memory outside its instance. docs/method/estimators.md gives the method.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feltwork.stats.student import fixed_width

FALSE_ALARM_CHANCE = 0.001  # in a whole run of sound bots
WINNINGS, STAKES = MEASURES = range(2)  # what a player won, and how much changed hands either way
CAUSE = "it keeps a memory outside its instance, as in a module, its class or a file"


def showing_gaps(nets: NDArray[np.integer]) -> NDArray[np.float64]:
    """From one sitting's winnings by deal, showing (in the order of play) and player.

    Returns the sum over the deals of the showings' mean less the first, and the variance of that
    sum if any showing could have come first: each by measure and player.
    """
    stakes = np.sqrt(np.abs(nets))  # the root keeps a few huge pots from deciding the test
    measures = np.array([np.sign(nets) * stakes, stakes])
    gaps = measures.mean(axis=2) - measures[:, :, 0]
    return np.array([gaps.sum(axis=1), measures.var(axis=2).sum(axis=1)])


class ShowingTest:
    """A t test on `showing_gaps`, with each sitting as one sample, for the `suspects` only."""

    def __init__(self, suspects: Sequence[int], alpha: float = FALSE_ALARM_CHANCE) -> None:
        self._suspects = list(suspects)
        self._alpha = alpha / (len(suspects) * len(MEASURES))
        self._sittings = 0
        self._sums = np.zeros((3, len(MEASURES), len(suspects)))  # gaps, their squares, variances

    def add(self, gaps: NDArray[np.float64]) -> None:
        """Count one sitting's `showing_gaps`."""
        gap, variance = gaps[..., self._suspects]
        self._sums += gap, gap * gap, variance
        self._sittings += 1

    def culprit(self) -> int | None:
        """If the showings differ by more than chance allows, the suspect that gains most by it."""
        if (sittings := self._sittings) < 2:
            return None
        total, squares, by_deal = self._sums
        by_sitting = (squares - total * total / sittings) * sittings / (sittings - 1)
        # A few sittings can agree by chance. The variance by deal is then the floor.
        scores = total / np.sqrt(np.maximum(np.maximum(by_sitting, by_deal), 1e-12))
        if np.abs(scores).max() <= fixed_width(sittings, self._alpha):
            return None
        return self._suspects[int(scores[WINNINGS].argmax())]
