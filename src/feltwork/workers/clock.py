"""The time that a bot in another process has left."""

import math

from feltwork.workers.fault import Foul


class Clock:
    """One bot's time: so long for each answer, and so long for all of them."""

    def __init__(self, seconds: float, bank: float | None = None) -> None:
        self.seconds = seconds
        self.bank = self.left = math.inf if bank is None else bank
        self.used = 0.0

    def allowance(self) -> float:
        """The seconds for the next answer."""
        return min(self.seconds, self.left)

    def spend(self, seconds: float) -> None:
        self.used += seconds
        self.left -= seconds
        if self.left <= 0:
            raise Foul("timeout", f"It has used up its time bank of {self.bank:g} s.")
