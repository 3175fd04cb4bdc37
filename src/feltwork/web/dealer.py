"""The process that runs one game for a browser.

Bots are forked, which is safe only from a process with one thread, and the server has many. The
server hears only what the person's seat is told, so it has no hidden card to give away.
"""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from feltwork.analysis.hint import hint
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.rules import Rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.games.view import View
from feltwork.history.awards import Award, awards
from feltwork.history.table_state import TableState
from feltwork.live.bot_seat import BotSeat
from feltwork.live.choices import Choices
from feltwork.live.holdem import HoldemGame
from feltwork.live.host import play_hand
from feltwork.live.roster import restore_entrant, with_memory
from feltwork.live.standings import standings
from feltwork.live.wording import fault_notes, title
from feltwork.store.store import Store, packed
from feltwork.web.scene import MOMENTS, Scene, line, scene
from feltwork.web.turn import HINT, NEXT, Turn, offer
from feltwork.workers.fault import Fault


@dataclass(frozen=True, kw_only=True)
class Order:
    """The game that the server asks for. The person has the first chair."""

    id: str
    rules: Rules | TournamentRules
    person: str
    bots: Sequence[Mapping[str, Any]]  # each as `entrant_state` gives it
    seed: int
    store: Path


class Visitor(Bot):
    """The person. Each message is answered with a Turn, a hint, or an InputError."""

    def __init__(self, pipe: "Connection[Any, Any]", game: HoldemGame) -> None:
        self._pipe, self._game = pipe, game
        self._table_state = TableState(dict(zip(game.names, game.stacks, strict=True)))
        self._scenes: list[Scene] = []
        self.notes: list[str] = []
        self.stored: int | None = None  # the store's number for the last hand

    def sit_down(self) -> None:
        game = self._game
        self._title, self._big_blind = title(game), game.table.setup.big_blind
        self.notes.clear()

    def hear_fault(self, fault: Fault, benched: bool) -> None:
        # A bot's message may hold its cards.
        hushed = replace(fault, message=f"{fault.kind} (the server's terminal has the details).")
        print(*fault_notes(fault, benched), sep="\n", file=sys.stderr)
        self.notes += [note for note in fault_notes(hushed, benched) if note not in self.notes]

    def on_event(self, event: Event) -> None:
        self._table_state.hear(event)
        dealt = event.kind == "hole" and all(
            place.stack == 0 or place.seat is not None
            for place in self._table_state.places.values()
            for place in self._table_state.places.values()
        )
        if event.kind == "hole":
            self._scenes.clear()
        if dealt or event.kind in MOMENTS:
            self._look()

    def act(self, view: View) -> Action:
        choices = Choices(view)
        self._table_state.look(view)
        self._scenes[-1:] = []
        self._tell(offer=offer(choices))
        while True:
            text = self._pipe.recv()
            try:
                if text == HINT:
                    self._pipe.send(hint(view, keys=False))
                elif action := choices.read_choice(text):
                    return action
                else:
                    raise InputError(choices.limits())
            except InputError as error:
                self._pipe.send(error)

    def observe(self, hand: Hand) -> None:
        game = self._game
        self._table_state.close(hand)
        over = game.over or not game.stacks[0]
        self._tell(awards(hand), stored=self.stored, standings=standings(game) if over else ())
        while self._pipe.recv() != NEXT or over:
            self._pipe.send(InputError(f"The {'game' if over else 'hand'} is over."))

    def _look(self, won: Sequence[Award] = ()) -> None:
        self._scenes.append(scene(self._table_state, big_blind=self._big_blind, awards=won))

    def _tell(self, won: Sequence[Award] = (), **more: Any) -> None:
        self._look(won)
        story = tuple(filter(None, map(line, self._table_state.events)))
        scenes, self._scenes = tuple(self._scenes), []
        self._pipe.send(
            Turn(
                title=self._title, scenes=scenes, story=story, awards=won, notes=self.notes, **more
            )
        )


def host(pipe: "Connection[Any, Any]", order: Order) -> None:
    bots = [with_memory(restore_entrant(bot), order.store) for bot in order.bots]
    game = HoldemGame(order.rules, [order.person, *(bot.name for bot in bots)], order.seed)
    visitor = Visitor(pipe, game)

    def record(hand: Hand) -> None:
        try:
            with Store(order.store) as store:
                ready = next(packed([hand]))
                store.write([ready])
                visitor.stored = store.hand_id(ready[2])
        except InputError as error:
            visitor.stored = None
            visitor.notes.append(f"This hand was not kept. {error}")

    game.id, game.on_hand = order.id, record
    Store(order.store).close()  # scout reads it from the start
    with ExitStack() as stack:
        guests = [
            stack.enter_context(closing(BotSeat(bot, game, MOVE_SECONDS, visitor.hear_fault)))
            for bot in bots
        ]
        while True:
            visitor.sit_down()
            play_hand(game, [visitor, *guests], Bot(), lambda: None)


def main(descriptor: int) -> None:
    """Ends when the server closes its end, or is gone."""
    with Connection(descriptor) as pipe, suppress(EOFError, ConnectionError):
        try:
            host(pipe, pipe.recv())
        except InputError as error:
            pipe.send(error)
