"""A generator that goes through every way in which a bot's random draws could fall."""

import math
import random
from collections.abc import Callable, Iterator
from typing import NoReturn, TypeVar

Answer = TypeVar("Answer")

MOST_ROLLS = 16  # in one answer


class Unlisted(Exception):
    """The random numbers were used in a way whose outcomes cannot be listed."""


class Branching(random.Random):
    """Inside `outcomes`, whole numbers and comparisons with `random()` follow a script."""

    listing = False
    rolled = False  # whether the bot has ever used its random numbers
    _failed = False

    def outcomes(self, ask: Callable[[], Answer], most: int) -> Iterator[tuple[Answer, float]]:
        """Each way through `ask`, with its chance. Raises Unlisted past `most` of them."""
        self._script: list[list[int]] = []  # for each roll: the branch taken, and how many it has
        self.listing, self._failed = True, False
        try:
            for _ in range(most):
                self._depth, self._chance = 0, 1.0
                answer = ask()
                if self._failed:
                    break
                yield answer, self._chance
                while self._script and self._script[-1][0] + 1 == self._script[-1][1]:
                    self._script.pop()
                if not self._script:
                    return
                self._script[-1][0] += 1
            raise Unlisted
        finally:
            self.listing = False

    def branch(self, ways: int, first: float | None = None) -> int:
        """One of so many equal ways, or of two where the first has this chance."""
        if self._depth == len(self._script):
            self._script.append([0, ways])
        taken, known = self._script[self._depth]
        self._depth += 1
        if known != ways or self._depth > MOST_ROLLS:
            self.fail()
        self._chance *= 1 / ways if first is None else (first, 1 - first)[taken]
        return taken

    def fail(self) -> NoReturn:
        self._failed = True  # the bot might catch the exception
        raise Unlisted

    def random(self) -> float:
        self.rolled = True
        return Roll(self) if self.listing else super().random()  # type: ignore[return-value]

    def getrandbits(self, bits: int, /) -> int:
        self.rolled = True
        return self.branch(1 << bits) if self.listing else super().getrandbits(bits)

    def _randbelow(self, ways: int) -> int:
        """What `randint`, `randrange`, `choice` and `shuffle` draw with."""
        self.rolled = True
        return self.branch(ways) if self.listing else int(super().random() * ways)


class Roll:
    """A uniform number that is pinned down only as far as it is compared or rounded down."""

    def __init__(self, rng: Branching, scale: float = 1.0, span: list[float] | None = None) -> None:
        self._rng, self._scale = rng, scale
        self._span = span or [0.0, 1.0]  # shared with its multiples

    def __lt__(self, other: float) -> bool:
        (low, high), cut = self._span, float(other) / self._scale
        if not low < cut < high:
            return cut >= high
        below = self._rng.branch(2, (cut - low) / (high - low)) == 0
        self._span[:] = (low, cut) if below else (cut, high)
        return below

    def __gt__(self, other: float) -> bool:
        return not self < other

    def __mul__(self, factor: float) -> "Roll":
        if not float(factor) > 0:
            self._rng.fail()
        return Roll(self._rng, self._scale * factor, self._span)

    def __floor__(self) -> int:
        low, high = (end * self._scale for end in self._span)
        least, most = math.floor(low), math.ceil(high) - 1
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (least, middle - 1) if self < middle else (middle, most)
        return least

    def __float__(self) -> float:
        self._rng.fail()

    __le__, __ge__, __rmul__, __int__ = __lt__, __gt__, __mul__, __floor__
