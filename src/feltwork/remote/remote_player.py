"""A TCPoker player as the server sees it: the source of its stand-ins."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from feltwork.arena.hand_loop import COSTLY_FAULTS_TO_BENCH
from feltwork.entrants.entrant import LOAD_SECONDS
from feltwork.games.bot import Player
from feltwork.net.link import Link
from feltwork.net.messages import NEWS
from feltwork.net.remote_bot import RemoteBot, stand_in
from feltwork.workers.clock import Clock
from feltwork.workers.fault import Foul

_QUESTIONS = ("act", "bet", "agree")


class RemotePlayer:
    """Tells the player of each of its faults, and hangs up on one that has gone quiet."""

    def __init__(self, link: Link, tables: int, timeout: float, bank: float | None) -> None:
        """`tables` is how many instances play each sitting. They share its time bank."""
        self.link = link
        self._tables, self._timeout, self._bank = tables, timeout, bank
        self._playing: list[RemoteBot] = []
        self._clock = Clock(timeout, bank)
        self._timeouts = 0  # in a row

    def seat(self, rng: random.Random) -> Player:
        if len(self._playing) == self._tables:
            for instance in self._playing:
                instance.leave()
            self._playing, self._clock = [], Clock(self._timeout, self._bank)
        seconds = max(LOAD_SECONDS, self._timeout)
        start = partial(stand_in, self.link, clock=self._clock, seconds=seconds)
        bot = self._watched(start, False, rng)
        self._playing.append(bot)
        for name in (*_QUESTIONS, *NEWS[self.link.game].values()):
            if name in vars(bot) or (name in _QUESTIONS and hasattr(bot, name)):
                setattr(bot, name, partial(self._watched, getattr(bot, name), name in _QUESTIONS))
        return bot  # type: ignore[no-any-return]

    def _watched(self, method: Callable[[Any], Any], question: bool, argument: object) -> Any:
        try:
            answer = method(argument)
        except Foul as foul:
            self.link.notify("fault", kind=foul.kind, message=foul.message)
            self._timeouts += foul.kind == "timeout" and self._clock.left > 0
            if self._timeouts >= COSTLY_FAULTS_TO_BENCH and not self.link.line.closed:
                self.link.notify(
                    "end", error=f"It ran out of time {self._timeouts} times in a row."
                )
                self.link.line.close()
            raise
        if question:
            self._timeouts = 0
        return answer
