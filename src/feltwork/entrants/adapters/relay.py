"""The base of the adapters, which retell each hand to a bot in another engine's words."""

import sys
from collections.abc import Sequence

from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.games.view import View, events_of
from feltwork.text import quote


class Relay(Bot):
    """Calls `begin`, `tell` for each event, `answer` at each turn, and `end`.

    Events lack the starting stacks, so they are not passed on as they happen. They are passed
    on, in order, before each of the bot's turns and when the hand ends.
    """

    _hand: tuple[Setup, tuple[str, ...], int] | None = None  # the one in play, with the bot's seat
    _told: Sequence[Event] = ()
    _warned = False

    def begin(self, setup: Setup, names: tuple[str, ...], seat: int) -> None:
        """A hand starts, with this bot in `seat`."""
        raise NotImplementedError

    def tell(self, event: Event) -> None:
        """Its next event."""
        raise NotImplementedError

    def answer(self, view: View) -> Action:
        """The bot's move, once it has been told all that came before."""
        raise NotImplementedError

    def end(self, hand: Hand) -> None:
        """The hand is over, and all its events have been told."""
        raise NotImplementedError

    def overrule(self, answer: object, view: View) -> Action:
        """Check or fold for an invalid answer, as both engines do. An instance is told once."""
        if not self._warned:
            self._warned = True
            print(f"{quote(answer)} is not valid here, so it checks or folds.", file=sys.stderr)
        return view.fold().because("invalid", quote(answer))

    def act(self, view: View) -> Action:
        self._catch_up(view.setup, view.names, view.seat, events_of(view))
        return self.answer(view)

    def observe(self, hand: Hand) -> None:
        seat = next(event.seat for event in hand.events if event.kind == "hole" and event.cards)
        events = [event._replace(label="", detail="") for event in hand.events]
        self._catch_up(hand.setup, hand.players, seat, events)
        self._hand = None
        self.end(hand)

    def _catch_up(
        self, setup: Setup, names: tuple[str, ...], seat: int, events: list[Event]
    ) -> None:
        # `ask` and the probe show a bot spots of unrelated hands, and never a hand's end.
        if self._hand != (setup, names, seat) or events[: len(self._told)] != self._told:
            self.begin(setup, names, seat)
            self._hand, self._told = (setup, names, seat), []
        for event in events[len(self._told) :]:
            self._told = [*self._told, event]
            self.tell(event)
