"""The bot's end of a connection: runs any Python bot for a host."""

import hashlib
import math
import random
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from feltwork.errors import IllegalActionError, InputError
from feltwork.games import view as views
from feltwork.games.action import CALL
from feltwork.games.bitpoker import BitRules, legal_agreement, legal_bet
from feltwork.games.bot import Player, believed, defines, outdated
from feltwork.net import answers, records
from feltwork.net.lines import Line
from feltwork.net.link import Refusal
from feltwork.net.messages import BASES, NEWS, POLICIES, PROTOCOL, GameName, Message, pack, unpack
from feltwork.net.views import ViewReader
from feltwork.seeds import seed_global_generators
from feltwork.text import quote
from feltwork.time_left import TimeLeft, reading_clock
from feltwork.workers.fault import Foul

MOST_TABLES = 64

_READERS: dict[str, Callable[[Message], Any]] = {
    "event": records.read_event,
    "hand": records.read_hand,
    "bet": records.read_bit_view,
    "agree": records.read_bit_view,
    "introduce": lambda message: records.read_record(BitRules, message["rules"]),
    "showdown": lambda message: message["opponent_card"],
    "end_of_round": lambda message: message["score"],
    "end_of_duel": lambda message: message["total"],
}
_VIEWED = ("act", *POLICIES)
_METHODS = NEWS["holdem"]


@dataclass
class _Instance:
    bot: Player
    rng: random.Random
    views: ViewReader


class ProtocolClient:
    """`seat(rng)` makes a fresh bot of `game`, or raises Foul. `hello` has `name` or `token`.

    Override `notice` to see the host's other messages, and `blame` to see the bot's errors.
    """

    def __init__(
        self, line: Line, game: GameName, seat: Callable[[random.Random], Player], **hello: object
    ) -> None:
        self._line, self._game, self._seat, self._hello = line, game, seat, hello
        self._tables: dict[int, _Instance] = {}
        self._latest: tuple[Message, float] = {}, 0.0  # with the time at which it came

    def run(self) -> Message:
        """Play until the host sends `end`, and return that message.

        Raises Foul if the host hangs up or sends something that is not the protocol.
        """
        with reading_clock(self._time_left):
            return self._run()

    def _time_left(self) -> TimeLeft:
        message, received = self._latest
        spent, limits = monotonic() - received, ("time_left", "bank_left")
        return TimeLeft(*(max(message.get(key, math.inf) - spent, 0.0) for key in limits))

    def _run(self) -> Message:
        while True:
            message = unpack(self._line.receive() or b"{}")
            self._latest = message, monotonic()
            if (kind := message.get("type", "")) == "end":
                return message
            asked = views.equities_asked
            try:
                if kind in _VIEWED or kind in _READERS:
                    answer: Message | None = self._call(
                        kind, self._tables[message["table"]], message
                    )
                else:
                    answer = self._handle(kind, message)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
                why = f"{type(error).__name__}: {error}"
                raise Foul("illegal", f"It sent {quote(message)} ({why}).") from None
            if answer is not None and "id" in message:
                answer["id"] = message["id"]
                if views.equities_asked != asked:
                    answer["equities"] = views.equities_asked - asked
                self._line.send(pack(answer))

    def notice(self, message: Message) -> None:
        """The host's hello, a `fault`, or a type of message that this release does not know."""

    def blame(self, error: BaseException) -> Foul:
        """What to tell the host of an error in the bot. Raise to end the run instead."""
        if isinstance(error, KeyboardInterrupt):
            raise error
        return Foul(
            "exit" if isinstance(error, SystemExit) else "exception",
            "".join(traceback.format_exception_only(error)).rstrip(),
        )

    def _handle(self, kind: str, message: Message) -> Message | None:
        if kind == "setup":
            self._tables[message["table"]].views.set_up(message)
        elif kind == "start":
            return self._start(message)
        elif kind == "leave":
            self._tables.pop(message["table"], None)
        else:
            self.notice(message)
        if kind != "hello":
            return None
        if (version := message.get("protocol")) != PROTOCOL:
            raise Refusal(f"It speaks protocol {quote(version)}, and this release {PROTOCOL}.")
        return {
            "protocol": PROTOCOL,
            "game": self._game,
            "confirms": True,
            "brief": True,
            **self._hello,
        }

    def _start(self, message: Message) -> Message:
        if len(self._tables) >= MOST_TABLES:  # for a host that never sends `leave`
            del self._tables[next(iter(self._tables))]
        rng = random.Random()
        _seed(rng, message["seed"])
        try:
            bot = self._seat(rng)
        except InputError as error:
            return {"error": str(error), "kind": "refused"}
        except BaseException as error:
            return self._report_error(error)
        self._tables[message["table"]] = _Instance(bot, rng, ViewReader())
        base, news = BASES[self._game], NEWS[self._game]
        return {
            "hears": [kind for kind, method in news.items() if defines(bot, base, method)],
            "states": believed(bot) if self._game == "holdem" else [],
            "outdated": outdated(bot) if self._game == "holdem" else [],
        }

    def _call(self, kind: str, instance: _Instance, message: Message) -> Message:
        if "seed" in message:
            _seed(instance.rng, message["seed"])
        argument: Any = instance.views.read(message) if kind in _VIEWED else _READERS[kind](message)
        try:
            answer = getattr(instance.bot, _METHODS.get(kind, kind))(argument)
            if answer is CALL and kind == "act":
                return {"action": "call"}
            try:
                return _written(kind, answer, argument)
            except IllegalActionError as error:
                return {"error": str(error), "kind": "illegal"}
        except BaseException as error:
            return self._report_error(error)

    def _report_error(self, error: BaseException) -> Message:
        foul = error if isinstance(error, Foul) else self.blame(error)
        fatal = {"fatal": True} if foul.costly and foul.kind == "exit" else {}
        return {"error": foul.message, "kind": foul.kind, **fatal}


def _written(kind: str, answer: Any, view: Any) -> Message:
    if kind == "act":
        return answers.write_action(answer, view)
    if kind == "bet":
        return {kind: legal_bet(answer, view.min_stake, view.max_stake)}
    if kind == "agree":
        return {kind: legal_agreement(answer)}
    return answers.write_policy(kind, answer, view) if kind in POLICIES else {}


def _seed(rng: random.Random, seed: str) -> None:
    """The global generators too, so that a bot which uses them repeats its play."""
    rng.seed(int(seed))
    other = int.from_bytes(hashlib.blake2b(str(seed).encode(), digest_size=16).digest())
    seed_global_generators(other)
