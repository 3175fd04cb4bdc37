"""The process that runs one game for a browser.

The server hears only what the person's seat is told, so it has no hidden card to give away.
"""

import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

from feltwork.analysis.hint import hint
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.entrants.entrant import Entrant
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
from feltwork.live.roster import HUMAN, restore_entrant, with_memory
from feltwork.live.saved import SavedGame, claim
from feltwork.live.standings import standings
from feltwork.live.wording import fault_notes, title
from feltwork.store.store import Store, packed
from feltwork.web.scene import MOMENTS, Scene, line, scene
from feltwork.web.turn import HINT, LEAVE, NEXT, Turn, offer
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

    @property
    def file(self) -> Path:
        """Where the game is saved. If it exists, the game goes on from there."""
        return games_folder(self.store) / f"{self.id}.json"


def games_folder(store: Path) -> Path:
    """The folder, beside a store, of the unfinished games whose hands go into it."""
    return store.with_name(f"{store.name}-games")


@dataclass
class Page:
    """Where the person's page stands. It is saved with the game."""

    turn: int = 1
    last_move: str = ""
    hand: int = 0  # how many were finished before the one that it shows

    def advance(self, move: str) -> None:
        self.turn, self.last_move = self.turn + 1, move


class _Leaving(Exception):
    """The person leaves for good."""


class Visitor(Bot):
    """The person. Each message is answered with a Turn, a hint, or an InputError."""

    def __init__(self, pipe: "Connection[Any, Any]", game: HoldemGame, page: Page) -> None:
        self._pipe, self._game, self._page = pipe, game, page
        self._table_state = TableState(dict(zip(game.names, game.stacks, strict=True)))
        self._scenes: list[Scene] = []
        self.notes: list[str] = []
        self.stored: int | None = None  # the store's number for the last hand

    def sit_down(self) -> None:
        game = self._game
        if self._page.hand != game.hands:
            self._page.hand = game.hands
            self._page.advance(NEXT)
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
            text = self._receive()
            try:
                if text == HINT:
                    self._pipe.send(hint(view, keys=False))
                elif action := choices.read_choice(text):
                    self._page.advance(text)
                    return action
                else:
                    raise InputError(choices.limits())
            except InputError as error:
                self._pipe.send(error)

    def observe(self, hand: Hand) -> None:
        game = self._game
        self._table_state.close(hand)
        over = _is_over(game)
        self._tell(awards(hand), stored=self.stored, **_ending(game) if over else {})
        while self._receive() != NEXT or over:
            self._pipe.send(InputError(f"The {'game' if over else 'hand'} is over."))

    def _receive(self) -> str:
        if (text := self._pipe.recv()) is LEAVE:
            raise _Leaving
        return str(text)

    def _look(self, won: Sequence[Award] = ()) -> None:
        self._scenes.append(scene(self._table_state, big_blind=self._big_blind, awards=won))

    def _tell(self, won: Sequence[Award] = (), **more: Any) -> None:
        self._look(won)
        story = tuple(filter(None, map(line, self._table_state.events)))
        scenes, self._scenes = tuple(self._scenes), []
        self._pipe.send(
            Turn(
                number=self._page.turn,
                last_move=self._page.last_move,
                title=self._title,
                scenes=scenes,
                story=story,
                awards=won,
                notes=self.notes,
                **more,
            )
        )


def _is_over(game: HoldemGame) -> bool:
    return game.over or not game.stacks[0]


def _ending(game: HoldemGame) -> dict[str, Any]:
    stacks = zip(game.names, game.stacks, strict=True)
    playing = [] if game.over else [name for name, stack in stacks if stack]
    return {"standings": standings(game), "still_playing": playing}


def _saved_or_new(order: Order) -> SavedGame:
    if order.file.exists():
        return SavedGame.read(order.file)
    players = [Entrant(order.person, HUMAN), *map(restore_entrant, order.bots)]
    game = HoldemGame(order.rules, [player.name for player in players], order.seed)
    game.id = order.id
    return SavedGame(game, players)


def host(pipe: "Connection[Any, Any]", order: Order) -> None:
    """Play until the person leaves. A hand in progress is then folded, played out and recorded."""
    saved = _saved_or_new(order)
    game, page = cast(HoldemGame, saved.game), Page(**saved.page or {})
    visitor = Visitor(pipe, game, page)

    def keep() -> None:
        if _is_over(game):
            order.file.unlink(missing_ok=True)
            return
        try:
            replace(saved, page=asdict(page)).write(order.file)
        except InputError as error:
            if (note := f"This game would not survive a restart. {error}") not in visitor.notes:
                visitor.notes.append(note)

    def record(hand: Hand) -> None:
        try:
            with Store(order.store) as store:
                ready = next(packed([hand]))
                store.write([ready])
                visitor.stored = store.hand_id(ready[2])
        except InputError as error:
            visitor.stored = None
            visitor.notes.append(f"This hand was not kept. {error}")

    game.on_hand = record
    with ExitStack() as stack:
        bots = [
            stack.enter_context(
                closing(
                    BotSeat(with_memory(bot, order.store), game, MOVE_SECONDS, visitor.hear_fault)
                )
            )
            for bot in saved.players[1:]
        ]
        with suppress(_Leaving):
            while True:
                visitor.sit_down()
                keep()
                play_hand(game, [visitor, *bots], Bot(), keep)
        if game.hands == page.hand:
            game.concede()
            play_hand(game, [Bot(), *bots], Bot(), lambda: None)
        order.file.unlink(missing_ok=True)


def main(descriptor: int) -> None:
    """Ends when the person leaves, or when the server closes its end or is gone."""
    with Connection(descriptor) as pipe, suppress(EOFError, ConnectionError):
        try:
            order = pipe.recv()
            Store(order.store).close()  # scout reads it from the start
            with claim(order.file, make_folder=True):
                host(pipe, order)
            pipe.send(LEAVE)
        except InputError as error:
            pipe.send(error)
