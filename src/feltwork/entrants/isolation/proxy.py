"""Stands in, in the worker, for a bot that has a process of its own."""

import os
import random
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.isolation.bot_process import BotProcess, ForkServerHandle
from feltwork.entrants.isolation.imports import imports_of
from feltwork.entrants.isolation.load_request import LoadRequest
from feltwork.entrants.isolation.spawn_request import SpawnRequest
from feltwork.entrants.program import Program
from feltwork.errors import InputError
from feltwork.net.lines import Lapse
from feltwork.net.link import Clock, Refusal, Silence
from feltwork.net.messages import GameName, Message
from feltwork.net.remote_bot import RemoteBitBot, RemoteBot, RemoteHoldemBot
from feltwork.seeds import BotRng, derive
from feltwork.text import printable
from feltwork.workers.referee import Referee, SelfTimed
from feltwork.workers.worker import KILL_GRACE_SECONDS

if TYPE_CHECKING:
    from feltwork.entrants.entrant import Entrant

EXIT_SECONDS = 2.0  # for a process that has closed its end to finish ending
FAREWELL_SECONDS = 0.5  # for a bot to end by itself after a sitting


class BotConnection:
    """A bot's process, loaded and greeted. Raises InputError if it does not get that far."""

    def __init__(self, entrant: "Entrant", game: GameName, seed: int, referee: Referee) -> None:
        self.entrant, self.seconds = entrant, referee.seconds
        self._game, self._seed, self._referee = game, seed, referee
        self._python = not isinstance(entrant.source, Program)
        self.open()
        referee.host(self)

    def open(self) -> None:
        parcel, name = self._parcel(), printable(self.entrant.name)
        warden = ForkServerHandle.on_duty()
        self._referee.note_warden(warden.process.pid)
        self.cell = BotProcess(warden, _order(self.entrant))
        try:
            self.cell.link.line.send(parcel, monotonic() + self.seconds)
            self.cell.link.greet(self._game, self.seconds)
        except Lapse as lapse:
            why = self.explain(lapse)
            self.cell.end()
            if self._python and isinstance(why, Refusal):
                raise InputError(why.message) from None
            raise InputError(f"Cannot load {name}. {why}") from None

    def explain(self, lapse: Lapse) -> Lapse:
        """Add what the process can tell of a lapse, and end it if it cannot go on."""
        cell = self.cell
        if isinstance(lapse, Silence):
            return self._rouse(lapse)
        if cell.link.line.closed and lapse.kind == "exit":
            cause = cell.end(monotonic() + EXIT_SECONDS)
            return Lapse("exit", cause or "It closed its input or output.", costly=True)
        if lapse.costly:
            cell.end()
        return lapse

    def _rouse(self, silence: Silence) -> Lapse:
        cell = self.cell
        if self._python:
            cell.interrupt()
        try:
            cell.link.answer(KILL_GRACE_SECONDS, monotonic() + KILL_GRACE_SECONDS)
        except Silence:
            cell.end()
            hint = "Its process was killed. Does it end each line, and flush its output?"
            why = "It would not stop, so its process was killed." if self._python else hint
            return Lapse("timeout", f"{silence} {why}")
        except Lapse as answer:
            if cell.link.line.closed:
                cell.end()
            elif isinstance(answer, Refusal):
                return answer
            elif answer.kind == "timeout":
                return Lapse(
                    "timeout", f"{silence} {answer.message.removeprefix(f'{silence} ')}".strip()
                )
        return silence

    def _parcel(self) -> bytes:
        if not self._python:
            return b""
        bare = replace(self.entrant, limits=None, log="")
        return LoadRequest(bare, self._game, self._seed, self.seconds).wrap()

    def hang_up(self) -> None:
        self.cell.hang_up()
        self._leave_by = monotonic() + (0 if self._referee.stopped else FAREWELL_SECONDS)

    def leave(self) -> None:
        self.cell.end(self._leave_by)


def _order(entrant: "Entrant") -> SpawnRequest:
    source, limits = entrant.source, entrant.limits
    imports: tuple[str, ...] = ()
    if isinstance(source, BotFile):
        imports = imports_of(source.code.co_filename)
    elif isinstance(source, str) and source.startswith("feltwork."):
        imports = (source,)
    return SpawnRequest(
        command=source.argv if isinstance(source, Program) else (),
        folder=source.folder if isinstance(source, Program) else os.getcwd(),
        imports=imports,
        memory_mb=limits.memory if limits else None,
        log=entrant.log,
        log_bytes=limits.log_size << 10 if limits else 0,
    )


class Proxy(RemoteBot, SelfTimed):
    """If its process has ended, the next call starts another, with no memory of the sitting."""

    def __init__(self, lodging: BotConnection, rng: random.Random, referee: Referee) -> None:
        self._lodging, self._referee = lodging, referee
        limits = lodging.entrant.limits
        clock = Clock(referee.seconds, limits.time_bank if limits else None)
        clock = referee.clocks.setdefault(lodging.entrant.name, clock)
        try:
            super().__init__(lodging.cell.link, rng, clock, lodging.seconds)
        except Refusal as refusal:
            raise InputError(refusal.message) from None
        except Lapse as lapse:
            raise lodging.explain(lapse) from None

    def _exchange(self, message: Message, opener: bytes | None) -> Message:
        if self.link.line.closed:
            self._revive()
        self.clock.seconds = self._referee.seconds
        try:
            return RemoteBot._exchange(self, message, opener)
        except Lapse as lapse:
            raise self._lodging.explain(lapse) from None

    def _revive(self) -> None:
        self.clock.spend(0)
        lodging = self._lodging
        try:
            lodging.open()
            self._start(lodging.cell.link, lodging.seconds)
        except (InputError, Lapse) as error:
            lodging.cell.end()
            raise Lapse("exit", f"It did not start again. {error}", costly=True) from None


class ProxyBot(Proxy, RemoteHoldemBot):
    pass


class ProxyBitBot(Proxy, RemoteBitBot):
    pass


def game_played(entrant: "Entrant", referee: Referee, game: GameName) -> GameName:
    """The game that the bot answers with when it is offered this one."""
    cell = BotConnection(entrant, game, 0, referee).cell
    cell.end()
    return cell.link.game


def start(entrant: "Entrant", referee: Referee, game: GameName, rng: random.Random) -> Proxy | None:
    """A new instance in a new process, or None if the bot plays the other game."""
    seed = derive(rng.unsent or 0 if isinstance(rng, BotRng) else 0, "load")
    lodging = BotConnection(entrant, game, seed, referee)
    if lodging.cell.link.game != game:
        return None
    return (ProxyBot if game == "holdem" else ProxyBitBot)(lodging, rng, referee)
