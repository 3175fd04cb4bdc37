"""Stands in, in the worker, for a bot that has a process of its own."""

import os
import random
from dataclasses import dataclass
from time import monotonic

from feltwork.entrants.adapters import pokerbots
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.isolation.bot_process import BotProcess, ForkServerHandle
from feltwork.entrants.isolation.build import build_once
from feltwork.entrants.isolation.imports import imports_of
from feltwork.entrants.isolation.limits import Limits
from feltwork.entrants.isolation.load_request import LoadRequest
from feltwork.entrants.isolation.spawn_request import SpawnRequest
from feltwork.entrants.loader import BotLoader
from feltwork.entrants.program import Program
from feltwork.entrants.submissions.submission import Submission
from feltwork.errors import InputError
from feltwork.net.link import Refusal, Silence
from feltwork.net.messages import GameName, Message
from feltwork.net.remote_bot import RemoteBitBot, RemoteBot, RemoteHoldemBot
from feltwork.seeds import BotRng, derive
from feltwork.text import printable
from feltwork.workers.clock import Clock
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee, SelfTimed
from feltwork.workers.worker import KILL_GRACE_SECONDS

EXIT_SECONDS = 2.0  # for a process that has closed its end to finish ending
FAREWELL_SECONDS = 0.5  # for a bot to end by itself after a sitting


@dataclass(frozen=True)
class Launch:
    """A bot, with the terms on which its processes run."""

    bot: BotLoader
    limits: Limits | None
    log: str  # the file for its output; by default, standard error
    submission: Submission | None = None

    def as_submitted(self, text: str) -> str:
        return self.submission.as_submitted(text) if self.submission else text

    def spawn_request(self) -> SpawnRequest:
        source, limits = self.bot.source, self.limits
        imports: tuple[str, ...] = ()
        if isinstance(source, BotFile):
            imports = imports_of(source.code.co_filename)
        elif isinstance(source, str) and source.startswith("feltwork."):
            imports = (source,)
        placed = self.submission or (source if isinstance(source, Program) else None)
        return SpawnRequest(
            command=source.argv if isinstance(source, Program) else (),
            folder=placed.folder if placed else os.getcwd(),
            imports=imports,
            memory_mb=limits.memory if limits else None,
            log=self.log,
            log_bytes=limits.log_size << 10 if limits else 0,
            quotes_output=isinstance(source, Program) or source == pokerbots.SOURCE,
        )


class BotConnection:
    """A bot's process, loaded and greeted. Raises InputError if it does not get that far."""

    def __init__(self, launch: Launch, game: GameName, seed: int, referee: Referee) -> None:
        self.launch, self.seconds = launch, referee.seconds
        self._game, self._seed, self._referee = game, seed, referee
        self._python = not isinstance(launch.bot.source, Program)
        self.open()
        referee.hold(self)

    def open(self) -> None:
        bot = self.launch.bot
        request = LoadRequest(bot, self._game, self._seed, self.seconds)
        first_line = request.encode() if self._python else b""
        server = ForkServerHandle.current()
        self._referee.note_fork_server(server.process.pid)
        if (submission := self.launch.submission) and submission.build:
            self._build(submission, server)
        self.process = BotProcess(server, self.launch.spawn_request())
        try:
            self.process.link.line.send(first_line, monotonic() + self.seconds)
            self.process.link.greet(self._game, self.seconds)
        except Foul as foul:
            why = self.explain(foul)
            self.process.end()
            if self._python and isinstance(why, Refusal):
                raise InputError(why.message) from None
            raise InputError(f"Cannot load {printable(bot.name)}. {why}") from None

    def _build(self, submission: Submission, server: ForkServerHandle) -> None:
        launch = self.launch
        try:
            build_once(submission, launch.limits or Limits(), launch.spawn_request(), server)
        except InputError as error:
            why = launch.as_submitted(str(error))
            raise InputError(f"Cannot load {printable(launch.bot.name)}. {why}") from None

    def explain(self, foul: Foul) -> Foul:
        """Add what the process can tell of a foul, and end it if it cannot go on."""
        explained = self._explain(foul)
        explained.message = self.launch.as_submitted(explained.message)
        explained.args = (explained.message,)
        return explained

    def _explain(self, foul: Foul) -> Foul:
        process = self.process
        if isinstance(foul, Silence):
            return self._interrupt(foul)
        if process.link.line.closed and foul.kind == "exit":
            cause = process.end(monotonic() + EXIT_SECONDS)
            return Foul("exit", cause or "It closed its input or output.", costly=True)
        if foul.costly:
            process.end()
        return foul

    def _interrupt(self, silence: Silence) -> Foul:
        process = self.process
        if self._python:
            process.interrupt()
        try:
            process.link.answer(KILL_GRACE_SECONDS, monotonic() + KILL_GRACE_SECONDS)
        except Silence:
            process.end()
            hint = "Its process was killed. Does it end each line, and flush its output?"
            why = "It would not stop, so its process was killed." if self._python else hint
            return Foul("timeout", f"{silence} {why}")
        except Foul as answer:
            if process.link.line.closed:
                process.end()
            elif isinstance(answer, Refusal):
                return answer
            elif answer.kind == "timeout":
                return Foul(
                    "timeout", f"{silence} {answer.message.removeprefix(f'{silence} ')}".strip()
                )
        return silence

    def hang_up(self) -> None:
        self.process.hang_up()
        self._leave_by = monotonic() + (0 if self._referee.stopped else FAREWELL_SECONDS)

    def leave(self) -> None:
        self.process.end(self._leave_by)


class Proxy(RemoteBot, SelfTimed):
    """If its process has ended, the next call starts another, with no memory of the sitting."""

    def __init__(self, connection: BotConnection, rng: random.Random, referee: Referee) -> None:
        self._connection, self._referee = connection, referee
        limits = connection.launch.limits
        clock = Clock(referee.seconds, limits.time_bank if limits else None)
        clock = referee.clocks.setdefault(connection.launch.bot.name, clock)
        try:
            super().__init__(connection.process.link, rng, clock, connection.seconds)
        except Refusal as refusal:
            raise InputError(connection.launch.as_submitted(refusal.message)) from None
        except Foul as foul:
            raise connection.explain(foul) from None

    def _exchange(self, message: Message, opener: bytes | None) -> Message:
        if self.link.line.closed:
            self._revive()
        self.clock.seconds = self._referee.seconds
        try:
            return RemoteBot._exchange(self, message, opener)
        except Foul as foul:
            raise self._connection.explain(foul) from None

    def _revive(self) -> None:
        self.clock.spend(0)
        connection = self._connection
        try:
            connection.open()
            self._start(connection.process.link, connection.seconds)
        except (InputError, Foul) as error:
            connection.process.end()
            raise Foul("exit", f"It did not start again. {error}", costly=True) from None


class ProxyBot(Proxy, RemoteHoldemBot):
    pass


class ProxyBitBot(Proxy, RemoteBitBot):
    pass


def game_played(launch: Launch, referee: Referee, game: GameName) -> GameName:
    """The game that the bot answers with when it is offered this one."""
    process = BotConnection(launch, game, 0, referee).process
    process.end()
    return process.link.game


def start(launch: Launch, referee: Referee, game: GameName, rng: random.Random) -> Proxy | None:
    """A new instance in a new process, or None if the bot plays the other game."""
    seed = derive(rng.unsent or 0 if isinstance(rng, BotRng) else 0, "load")
    connection = BotConnection(launch, game, seed, referee)
    if connection.process.link.game != game:
        return None
    return (ProxyBot if game == "holdem" else ProxyBitBot)(connection, rng, referee)
