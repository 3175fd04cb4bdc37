"""A person whose table is elsewhere, and does not wait for them between moves."""

import random
import select
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from typing import cast

from feltwork.entrants.entrant import Entrant, Seated
from feltwork.games.action import Action
from feltwork.games.bot import Bot, Player
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.view import View
from feltwork.live.roster import HUMAN
from feltwork.remote.seats import Notice
from feltwork.terminal.bit_person import BitPerson
from feltwork.terminal.person import Person
from feltwork.terminal.screen import Screen
from feltwork.workers.referee import Referee

RESULT_SECONDS = 3.0  # for reading how a hand ended, while the next may be on the clock already


class RemoteTerminal:
    """One person plays every instance that the server starts."""

    def __init__(self, name: str, notice: Notice | None) -> None:
        self.entrant = _Human(name, HUMAN, terminal=self)
        self._screen, self._notice = _RemoteScreen(), notice
        self._person: Player | None = None
        self._cleanup = ExitStack()

    def close(self) -> None:
        """Put the terminal back as it was."""
        self._cleanup.close()

    def person(self, base: type[Player]) -> Player:
        """The person, as a bot of the game whose class is `base`."""
        screen = self._screen
        if self._person is None and base is Bot:
            self._person = _FarPerson(screen, self._cleanup)
        elif self._person is None:
            screen.live = False  # a round is a few lines, which read best one after another
            self._person = BitPerson(screen, self.entrant.name)
        return self._person

    def notice(self, text: str) -> None:
        """Show the server's `text`: on the table if one is drawn, else as a notice."""
        if self._person and self._screen.live:
            self._screen.alert = text
        elif self._notice:
            self._notice(text)


@dataclass(frozen=True, kw_only=True)
class _Human(Entrant):
    terminal: RemoteTerminal

    def load(self, base: type[Player], player: int, referee: Referee) -> type[Player]:
        return base

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        return cast(Seated, self.terminal.person(base))


class _RemoteScreen(Screen):
    def wait(self, purpose: str) -> None:
        if purpose != "to go on":
            super().wait(purpose)
        elif self.keyboard and select.select([sys.stdin], [], [], RESULT_SECONDS)[0]:
            self.ask("")


class _FarPerson(Person):
    def __init__(self, screen: Screen, cleanup: ExitStack) -> None:
        super().__init__(screen)
        self._cleanup = cleanup
        self._hands = self._net = 0
        self._in_tournament = False
        screen.title = "Hand 1"

    def on_event(self, event: Event) -> None:
        if not (self._hands or self.table_state.events):  # not before, or it would hide any error
            self._cleanup.enter_context(self.screen.full_screen())
        super().on_event(event)

    def act(self, view: View) -> Action:
        self._in_tournament = view.tournament is not None
        return super().act(view)

    def observe(self, hand: Hand) -> None:
        super().observe(hand)
        self._hands += 1
        self.screen.title = f"Hand {self._hands + 1:,}"
        if not self._in_tournament:  # the stacks start afresh, so only the sum tells the score
            self._net += (self.own and self.own.net) or 0
            self.screen.title += f", {self._net:+,} so far"
            for name, stack in zip(hand.players, hand.setup.stacks, strict=True):
                self.table_state.places[name].stack = stack
