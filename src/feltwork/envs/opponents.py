"""The bots at an environment's tables. They run in this process, with no clock."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

import numpy as np
from numpy.typing import NDArray

from feltwork._native import EnvTables, RingPlayer
from feltwork.arena.batch_loop import is_stateless
from feltwork.bots.nash import Nash
from feltwork.entrants.ask import seat_here
from feltwork.entrants.entrant import Entrant
from feltwork.envs.records import Records
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.bot import Bot, defines
from feltwork.games.event import Event
from feltwork.games.learning.batch_bot import BatchBot, chosen_moves, is_batched, menu_of
from feltwork.games.learning.features import CALL_MOVE, FOLD_MOVE, MASKED, empty_rows, observer
from feltwork.games.setup import Setup
from feltwork.games.table import Table
from feltwork.seeds import derive
from feltwork.text import printable

Numbers = NDArray[np.int64]

OVER = -1  # as the player to act: the hand has ended, and waits for the bots to be told


class Opponents:
    """Plays for the bots. Each has an instance for each table, unless it is stateless.

    The learners are the first players, and `entrants` the rest. `blueprints` is for `EnvTables`,
    which then makes those players' moves itself.
    """

    def __init__(self, entrants: Sequence[Entrant], setup: Setup, tables: int, seed: int) -> None:
        seats = len(setup.stacks)
        self._learners = seats - len(entrants)
        self._entrants = dict(enumerate(entrants, self._learners))
        self._dice = np.random.default_rng(derive(seed, "dice"))
        self.blueprints: dict[int, tuple[RingPlayer, int]] = {}
        self._batched: dict[int, BatchBot] = {}
        self._bots: dict[int, list[Bot]] = {}  # by player and table
        self._listeners: list[int] = []
        self._observers: list[int] = []
        for player, entrant in self._entrants.items():
            rngs = (random.Random(derive(seed, "bot", table, player)) for table in range(tables))
            bot = _seat(entrant, next(rngs))
            if is_batched(type(bot)):
                self._batched[player] = cast(BatchBot, bot)
                continue
            if type(bot) is Nash and seats > 2:
                self.blueprints[player] = bot.ring_player(setup)
            self._listeners += [player] * defines(bot, Bot, "on_event")
            self._observers += [player] * defines(bot, Bot, "observe")
            if is_stateless(entrant, bot) and player not in self._listeners + self._observers:
                self._bots[player] = [bot] * tables
            else:
                self._bots[player] = [bot, *(_seat(entrant, rng) for rng in rngs)]
        self._hands: dict[int, tuple[int, Table, int]] = {}  # by table: a deal's number, its record
        self._told = [0] * tables  # how many events of its hand each table's bots have heard

    @property
    def listen(self) -> bool:
        """Whether any bot hears how hands end. The tables must then wait there."""
        return bool(self._listeners or self._observers)

    def play(self, tables: EnvTables, records: Records) -> Numbers:
        """Play on until a learner is to act at every table. Returns who that is."""
        turns = np.empty(len(self._told), np.int64)
        while True:
            tables.list_turns(turns)
            if not self._entrants or 0 <= turns.min() <= turns.max() < self._learners:
                return turns
            for player, bot in self._batched.items():
                if len(at := np.flatnonzero(turns == player)):
                    tables.play(at, self._decide(tables, player, bot, at))
            for player in self._bots:
                if len(at := np.flatnonzero(turns == player)):
                    moves = [self._act(records, player, number) for number in at.tolist()]
                    tables.play(at, np.array(moves))
            ended = np.flatnonzero(turns == OVER)
            for number in ended.tolist():
                self._finish(records, number)
            tables.next_hands(ended)

    def _decide(self, tables: EnvTables, player: int, bot: BatchBot, at: Numbers) -> Numbers:
        menu = menu_of(bot)
        observations, moves = empty_rows(len(at), len(menu))
        tables.observe(observer(), at, menu.shares, observations, moves)
        with self._blaming(player, f"{len(at):,} tables from table {at[0]}"):
            answer = bot.decide(observations, moves != MASKED)
            return chosen_moves(menu, answer, moves, lambda: self._dice.random(len(at)))

    def _act(self, records: Records, player: int, number: int) -> int:
        table, shift = self._hand(records, number)
        if self._listeners:
            self._announce(number, table.events(), shift, len(table.names))
        with self._blaming(player, f"table {number}"):
            table.apply(self._bots[player][number].act(table.view()))
        move = table.state.last
        return {"fold": FOLD_MOVE, "check": CALL_MOVE, "call": CALL_MOVE}.get(move.kind, move.to)

    def _finish(self, records: Records, number: int) -> None:
        table, shift = self._hand(records, number)
        hand, seats = table.record(), len(table.names)
        self._announce(number, hand.events, shift, seats)
        for player in self._observers:
            with self._blaming(player, f"table {number}"):
                self._bots[player][number].observe(hand.seen_by((player - shift) % seats))

    def _hand(self, records: Records, number: int) -> tuple[Table, int]:
        deals, known = records.deals(number), self._hands.get(number)
        if known and known[0] == deals:
            records.catch_up(number, known[1])
        else:
            known = self._hands[number] = deals, *cast(tuple[Table, int], records.table(number))
            self._told[number] = 0
        return known[1:]

    def _announce(self, number: int, events: Sequence[Event], shift: int, seats: int) -> None:
        news, self._told[number] = events[self._told[number] :], len(events)
        for player in self._listeners:
            with self._blaming(player, f"table {number}"):
                for event in news:
                    self._bots[player][number].on_event(event.seen_by((player - shift) % seats))

    @contextmanager
    def _blaming(self, player: int, place: str) -> Iterator[None]:
        """A bot's own error passes through, with a note of whose it is."""
        try:
            yield
        except Exception as error:
            who = f"{printable(self._entrants[player].name)}, at {place}"
            if isinstance(error, IllegalActionError):
                raise IllegalActionError(f"{who}: {error}") from None
            error.add_note(f"It came from the bot {who}.")
            raise


def _seat(entrant: Entrant, rng: random.Random) -> Bot:
    if entrant.apart:
        raise InputError(
            f"{printable(entrant.name)} is a program, which would need a process for each table. "
            "An environment seats only bots in Python."
        )
    return seat_here(entrant, Bot, rng)
