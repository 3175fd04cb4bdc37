"""What a bot can read of its own clock."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class TimeLeft(NamedTuple):
    """Seconds, for this `move` and in the time `bank`. Each is infinite where no clock runs."""

    move: float = math.inf
    bank: float = math.inf


_clock: Callable[[], TimeLeft] = TimeLeft


def time_left() -> TimeLeft:
    """For the bot that this process is calling now."""
    return _clock()


@contextmanager
def reading_clock(clock: Callable[[], TimeLeft]) -> Iterator[None]:
    """Within the block, `time_left` asks `clock`. It is for whoever times this process's bots."""
    global _clock
    outer, _clock = _clock, clock
    try:
        yield
    finally:
        _clock = outer
