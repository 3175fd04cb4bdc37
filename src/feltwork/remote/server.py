"""What a server holds while it runs: its own bots, and the connections of the other players."""

import os
import random
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from feltwork.bots import BUILT_IN
from feltwork.checks import positive
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, Seated, seat_or_refuse
from feltwork.entrants.isolation.limits import unlimited
from feltwork.errors import InputError
from feltwork.games.bot import Player
from feltwork.net.lines import LINE_LIMIT_BYTES, Line
from feltwork.net.lobby import Handshake, Lobby, hang_up, listen
from feltwork.remote.seats import REMOTE, Notice, Seat, rationed
from feltwork.workers.referee import Referee

GREETING_SECONDS = 60.0  # at least; a move's time if that is longer

Listening: TypeAlias = Callable[[list[int]], None]


class Server:
    """Use in a `with` block. `bots` and the lines from `admit` are keyed by seat."""

    def __init__(
        self,
        players: Sequence[Entrant | Seat],
        base: type[Player],
        timeout: float,
        time_bank: float | None,
        notice: Notice | None,
    ) -> None:
        self.remote_seats = {s: p for s, p in enumerate(players) if isinstance(p, Seat)}
        self.bots = {
            s: _isolated(p, time_bank) for s, p in enumerate(players) if isinstance(p, Entrant)
        }
        if not self.remote_seats:
            raise InputError(f"No seat is left to connect to. Name one of the players {REMOTE}.")
        self.notice = rationed(notice)
        self._base, self._timeout = base, timeout
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        """A bot that cannot start refuses the run now, before anyone has waited for it."""
        for bot in self.bots.values():
            referee = Referee(None)
            referee.allow(max(LOAD_SECONDS, self._timeout))
            try:
                seat_or_refuse(bot, self._base, random.Random(0), referee)
            finally:
                referee.dismiss()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def admit(
        self,
        handshake: Handshake,
        host: str,
        ports: Sequence[int],
        wait: float | None,
        on_listen: Listening | None,
        line_limit: int = LINE_LIMIT_BYTES,
    ) -> dict[int, Line]:
        """Listen until every seat is taken."""
        wait = None if wait is None else positive("wait", wait)
        listeners = [self._cleanup.enter_context(listen(host, port)) for port in ports]
        if on_listen:
            on_listen([listener.getsockname()[1] for listener in listeners])
        lobby = Lobby(handshake, max(GREETING_SECONDS, self._timeout), self.notice)
        connections = lobby.fill(listeners, len(self.remote_seats), wait)
        lines = {seat: Line.over(connections[seat], line_limit) for seat in self.remote_seats}
        self._cleanup.callback(_hang_up, list(lines.values()))
        return lines


@dataclass(frozen=True, kw_only=True)
class _LocalEntrant(Entrant):
    """A bot in a process of its own and on the clock, though the run has no supervisor."""

    bot: Entrant

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        referee.times_proxies = True
        return self.bot.seat(base, rng, player, referee)


def _isolated(bot: Entrant, time_bank: float | None) -> Entrant:
    """No user's code runs in the server's process, where a hang or a crash would end the game."""
    if bot.source in BUILT_IN.values():
        return bot
    return _LocalEntrant(bot.name, bot.source, bot=replace(bot, limits=unlimited(time_bank)))


def _hang_up(lines: Sequence[Line]) -> None:
    hang_up([socket.socket(fileno=os.dup(line.fileno())) for line in lines if not line.closed])
    for line in lines:
        line.close()
