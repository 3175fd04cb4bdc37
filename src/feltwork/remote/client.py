"""Plays one of our bots at a TCPoker table."""

import random
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.connection import wait

from feltwork.entrants.entrant import Entrant
from feltwork.errors import InputError
from feltwork.games.bot import Player
from feltwork.net.client import ProtocolClient
from feltwork.net.lines import Line
from feltwork.net.link import Refusal
from feltwork.net.lobby import connect_to
from feltwork.net.messages import BASES, HOST_LINE_LIMIT_BYTES, Message, clean
from feltwork.remote.seats import Notice, rationed
from feltwork.results import Reported
from feltwork.seeds import BotRng, global_generators
from feltwork.text import count, printable, quote
from feltwork.workers.fault import Foul, own_traceback
from feltwork.workers.referee import Referee

TEXT_LIMIT_CHARS = 500  # of anything that the server says in words
MAX_SCORE = 1e30
HELLO_SECONDS = 10.0  # a server greets at once


@dataclass(frozen=True, kw_only=True)
class ConnectResult(Reported):
    """The server's account of a game.

    Attributes:
        name: this player's, at the table.
        hands: how many were played.
        scores: each player's, by name.
        unit: of the scores: `chips`, `points` or `profit`.
        verdict: the result in one sentence.
        fault_count: how many faults this player made.
        cut_short: why, if the game did not come to its end.
    """

    name: str
    hands: int
    scores: dict[str, float]
    unit: str
    verdict: str
    fault_count: int
    cut_short: str | None


class _Client(ProtocolClient):
    def __init__(
        self, line: Line, entrant: Entrant, notice: Notice | None, **hello: object
    ) -> None:
        super().__init__(line, "holdem", self._instance, **hello)
        self.name, self.faults = str(hello["name"]), 0
        self.playing = False
        self._entrant, self._say = entrant, rationed(notice)
        self._referees: dict[int, Referee] = {}  # by table; they hold a program's processes

    def close(self) -> None:
        for referee in self._referees.values():
            referee.dismiss()

    def notice(self, message: Message) -> None:
        kind = message.get("type")
        if kind == "hello":
            if message.get("game") not in BASES:
                raise Refusal(f"It plays {quote(message.get('game'))}, which is not known here.")
            self._game = message["game"]
            self._check_the_game()
            self._say(f"The server plays {_text(message, 'about') or self._game}.")
        elif kind == "seated" and message["waiting_for"]:
            self._say(f"Waiting for {count(int(message['waiting_for']), 'more player')}.")
        elif kind == "players":
            self.name, self.playing = _text(message, "you"), True
        elif kind == "fault":
            self.faults += 1
            self._say(f"Fault ({_text(message, 'kind')}): {_text(message, 'message')}")

    def _check_the_game(self) -> None:
        """A bot of the other game must not take a seat."""
        base = BASES[self._game]
        try:
            fits = issubclass(self._entrant.load(base, 0, Referee(None)), base)
        except InputError as error:
            raise Refusal(str(error)) from None
        if not fits:
            raise Refusal(f"It plays {self._game}, and {self._entrant.name} does not.")

    def blame(self, error: BaseException) -> Foul:
        """The traceback stays here, and the server learns only its last line."""
        foul = super().blame(error)
        for line in own_traceback(error).splitlines():
            self._say(line)
        return foul

    def _start(self, message: Message) -> Message:
        for table in self._referees.keys() - (self._tables.keys() - {message["table"]}):
            self._referees.pop(table).dismiss()
        self._referee = self._referees[message["table"]] = Referee(None)
        self._seed = int(message["seed"])
        return super()._start(message)

    def _instance(self, rng: random.Random) -> Player:
        bot_rng = BotRng(self._seed) if self._entrant.apart else rng  # it passes the seed on
        try:
            return self._entrant.seat(BASES[self._game], bot_rng, 0, self._referee)
        except Foul as foul:
            raise foul.__cause__ or foul from None


def join(
    host: str, port: int, entrant: Entrant, notice: Notice | None, hello: Message
) -> ConnectResult:
    """Raises InputError if the server gives no seat."""
    # The server seeds the global generators for the bot, and this puts them back afterwards.
    with (
        closing(Line.over(connect_to(host, port), HOST_LINE_LIMIT_BYTES)) as line,
        global_generators(0),
    ):
        if not wait([line.fileno()], HELLO_SECONDS):
            raise InputError(
                f"{quote(host)}, port {port} says nothing. For an ACPC dealer, add --acpc."
            )
        client = _Client(line, entrant, notice, **hello)
        try:
            end = client.run()
        except Foul as foul:
            end = {"error": f"Cannot go on with the server. {foul}"}
        finally:
            client.close()
    if not client.playing:
        why = _text(end, "error") or "The server ended the game before it began."
        raise InputError(f"No game at {quote(host)}, port {port}. {why}")
    hands, scores = end.get("hands"), end.get("scores")
    return ConnectResult(
        name=client.name,
        hands=hands if type(hands) is int else 0,
        scores={
            clean(name, TEXT_LIMIT_CHARS): score
            for name, score in (scores.items() if isinstance(scores, dict) else ())
            if type(score) in (int, float) and abs(score) < MAX_SCORE
        },
        unit=_text(end, "unit"),
        verdict=_text(end, "verdict"),
        fault_count=client.faults,
        cut_short=_text(end, "error") or None,
    )


def _text(message: Message, key: str) -> str:
    return printable(clean(message.get(key, ""), TEXT_LIMIT_CHARS))
