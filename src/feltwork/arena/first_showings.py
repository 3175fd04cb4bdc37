"""Scores a run from each deal's first showing too, in case a bot proves to remember deals."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from feltwork.stats.scoreboard import Scoreboard
from feltwork.stats.showings import CAUSE, ShowingTest


class FirstShowings:
    """`board` is the score that no memory can bias. `suspects` names the players to watch."""

    def __init__(self, full: Scoreboard, scale: float, suspects: Mapping[int, str]) -> None:
        self.board = Scoreboard(full.players, full.until, full.sides)
        self._scale, self._suspects = scale, suspects
        self._test = ShowingTest(list(suspects))
        self.caught: str | None = None  # as of the latest `culprit`

    def add(self, gaps: NDArray[np.float64], first: NDArray[np.integer], hands: int) -> None:
        """One sitting of so many `hands`: its `showing_gaps`, and each deal's `first` score."""
        if not hands:
            return
        self._test.add(gaps)
        rates, width = first * self._scale, hands // len(first)
        self.board.add(np.repeat(rates, width, axis=0), rates * width)

    def culprit(self) -> str | None:
        """Who remembers deals, if anyone. It is a test: ask only when the run would end."""
        if self.caught is None and (found := self._test.culprit()) is not None:
            self.caught = self._suspects[found]
        return self.caught


def memory_warning(culprit: str | None) -> str:
    """What to add to a verdict, with a space before it."""
    if culprit is None:
        return ""
    return (
        f" This counts only each deal's first showing, since {culprit} seems to remember deals "
        f"from one to the next: {CAUSE}."
    )
