"""Bots that stand in for the far end of a Link. Their methods raise Foul for what it does."""

import random
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from feltwork.errors import IllegalActionError
from feltwork.games import view as views
from feltwork.games.action import Action
from feltwork.games.bitpoker import BitView, legal_agreement, legal_bet
from feltwork.games.bot import BitBot, Bot
from feltwork.games.view import View
from feltwork.net import answers, records
from feltwork.net.link import Link
from feltwork.net.messages import NEWS, POLICIES, Message
from feltwork.net.views import ViewWriter
from feltwork.seeds import BotRng
from feltwork.text import quote
from feltwork.workers.clock import Clock
from feltwork.workers.fault import Foul

START_SECONDS = 20.0
SEED_BITS = 128
MOST_EQUITIES = 10**6  # that one answer may claim

_WRITERS: dict[str, Any] = {
    "event": records.write_event,
    "hand": records.write_hand,
    "introduce": lambda rules: {"rules": records.write_record(rules)},
    "showdown": lambda card: {"opponent_card": card},
    "end_of_round": lambda score: {"score": score},
    "end_of_duel": lambda total: {"total": total},
}


class RemoteBot:
    """One instance of the remote bot. A Link can carry several, each at a `table` of its own.

    It has `on_event`, `observe`, `policy` and the like only if the remote bot asked for them.
    """

    def __init__(
        self, link: Link, rng: random.Random, clock: Clock, seconds: float = START_SECONDS
    ) -> None:
        """Start the instance, within `seconds`. It draws the numbers that a BotRng would."""
        self.clock = clock
        self._rng = rng if isinstance(rng, BotRng) else BotRng()
        self._spare = rng
        self._start(link, seconds)

    def _start(self, link: Link, seconds: float) -> None:
        self.link, self._table = link, next(link.tables)
        self._views = self._new_writer()
        if self._rng.unsent is None:
            self._rng.unsent = self._spare.getrandbits(SEED_BITS)
        start = self._add_seed({"type": "start", "table": self._table})
        options = {**link.hello, **link.tell(start, seconds)}
        news = NEWS[link.game]
        for kind in _listed(options, "hears"):
            if kind in news:
                setattr(self, news[kind], partial(self._hear, kind))
        self.outdated = [kind for kind in _listed(options, "outdated") if kind in POLICIES]
        for kind in _listed(options, "states"):
            if kind in POLICIES and isinstance(self, RemoteHoldemBot):
                setattr(self, kind, partial(self._state, kind))

    def _new_writer(self) -> ViewWriter:
        return ViewWriter(self._table, self.link.hello.get("brief") is True)

    def leave(self) -> None:
        """Let the far end drop this instance."""
        self.link.notify("leave", table=self._table)

    def _add_seed(self, message: Message) -> Message:
        # As text, since many languages would round so large a number.
        message["seed"], self._rng.unsent = str(self._rng.unsent), None
        return message

    def _exchange(self, message: Message, setup_line: bytes | None) -> Message:
        """A question after its opener, or with None, news."""
        clock, message["table"] = self.clock, self._table
        if self._rng.unsent is not None:
            self._add_seed(message)
        seconds = clock.seconds
        if clock.bank != inf:
            clock.spend(0)
            seconds, message["bank_left"] = clock.allowance(), round(clock.left, 3)
        if seconds != inf:
            message["time_left"] = seconds
        started = monotonic()
        try:
            if setup_line is None:
                answer = self.link.tell(message, seconds)
            else:
                answer = self.link.ask(message, seconds, setup_line)
        finally:
            clock.spend(monotonic() - started)
        # Whether luck is worth removing depends on how hard the bots work, wherever they are.
        if "equities" in answer and type(equities := answer["equities"]) is int:
            views.equities_asked += min(max(equities, 0), MOST_EQUITIES)
        return answer

    def _hear(self, kind: str, news: object) -> None:
        self._exchange({"type": kind, **_WRITERS[kind](news)}, None)

    def _show(self, kind: str, view: View) -> Message:
        if self.link.line.closed:
            self._revive()  # first, since a new far end needs the hand's setup
        setup_line, question = self._views.write(kind, view)
        try:
            return self._exchange(question, setup_line)
        except Foul:
            self._views = self._new_writer()  # the opener may not have gone out
            raise

    def _revive(self) -> None:
        """A subclass may replace a Link that has closed, and `_start` again."""

    def _state(self, kind: str, view: View) -> dict[Action, Any] | None:
        return answers.read_policy(kind, self._show(kind, view), view)


class RemoteHoldemBot(RemoteBot, Bot):
    def act(self, view: View) -> Action:
        return answers.read_action(self._show("act", view), view)


class RemoteBitBot(RemoteBot, BitBot):
    def bet(self, view: BitView) -> int:
        legal = partial(legal_bet, low=view.min_stake, high=view.max_stake)
        return int(self._choice("bet", view, legal, view.min_stake))

    def agree(self, view: BitView) -> bool:
        return bool(self._choice("agree", view, legal_agreement, "true"))

    def _choice(self, kind: str, view: BitView, legal: Any, example: object) -> int:
        answer = self._exchange({"type": kind, **records.write_bit_view(view)}, b"")
        if kind not in answer:
            raise Foul("illegal", f'{quote(answer)} is not like {{"{kind}":{example}}}.')
        try:
            return int(legal(answer[kind]))
        except IllegalActionError as error:
            raise Foul("illegal", str(error)) from None


def stand_in(
    link: Link, rng: random.Random, clock: Clock, seconds: float = START_SECONDS
) -> RemoteHoldemBot | RemoteBitBot:
    """A fresh instance of the bot behind a Link that has been greeted."""
    return (RemoteHoldemBot if link.game == "holdem" else RemoteBitBot)(link, rng, clock, seconds)


def _listed(options: Message, key: str) -> list[str]:
    names = options.get(key, [])
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise Foul("illegal", f'"{key}" must be a list of names, not {quote(names)}.')
    return names
