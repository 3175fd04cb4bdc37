"""Plays many hands side by side, so that a `BatchBot` is asked about them all in one call."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from feltwork.arena.hand_loop import FaultLog, HandLoop
from feltwork.entrants.entrant import Entrant
from feltwork.errors import IllegalActionError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.learning.batch_bot import BatchBot, chosen_moves, is_batched, menu_of
from feltwork.games.learning.features import MASKED
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

BATCH_DEALS = 1_000
_BITS_64 = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15


class Dealt(NamedTuple):
    """Hands to be played together: for each its table, who sits where, and its number."""

    tables: Sequence[Table]
    seatings: Sequence[Sequence[int]]
    numbers: Sequence[int]


def can_batch(entrants: Sequence[Entrant], loop: HandLoop) -> bool:
    """Whether a bot wants its hands in batches, and none would notice that they overlap."""
    if loop.listens or not any(is_batched(type(bot)) for bot in loop.bots):
        return False
    return all(map(is_stateless, entrants, loop.bots))


def is_stateless(entrant: Entrant, bot: Bot) -> bool:
    """For a bot that hears no events and no hands. A subclass must say so again for itself."""
    declared = vars(bot).get("stateless", vars(type(bot)).get("stateless"))
    return not entrant.apart and (entrant.built_in or is_batched(type(bot)) or declared is True)


def _mixed(key: Any) -> Any:
    """SplitMix64's output function, of an int or an array of them."""
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & _BITS_64
    key = (key ^ key >> 27) * 0x94D049BB133111EB & _BITS_64
    return key ^ key >> 31


class _Dice(random.Random):
    """A generator that is seeded by setting `key`. Seeding Python's own takes as long as a hand."""

    key = 0

    def random(self) -> float:
        return self.getrandbits(53) * 2.0**-53

    def getrandbits(self, count: int, /) -> int:
        bits = 0
        for _ in range(-(-count // 64)):
            self.key = self.key + _STEP & _BITS_64
            bits = bits << 64 | _mixed(self.key)
        return bits >> -count % 64


class BatchLoop:
    """Takes over the bots of a `HandLoop`.

    Each hand has its own random numbers, so its play does not depend on the others in its batch,
    and two versions in a `compare` meet the same dice.
    """

    def __init__(self, loop: HandLoop, seed: int, referee: Referee, fault_log: FaultLog) -> None:
        self._loop, self._seed, self._dice = loop, seed & _BITS_64, _Dice()
        self._referee, self._fault_log = referee, fault_log
        for bot in loop.bots:
            object.__setattr__(bot, "rng", self._dice)
        self._acts: list[Callable[[View], Action] | None] = [
            None if is_batched(type(bot)) else act
            for bot, act in zip(loop.bots, loop.acts, strict=True)
        ]

    def play(self, dealt: Dealt) -> None:
        """Play each hand to its end. A round gives each hand one move of a batched bot."""
        keys = np.array(dealt.numbers, np.uint64) + np.uint64(self._seed)
        moves: dict[int, int | None] = dict.fromkeys(range(len(dealt.tables)))
        while moves:
            keys = _mixed(keys + _STEP)
            waiting = self._play_on(dealt, moves, keys.tolist())
            moves = {}
            for player, views in enumerate(waiting):
                if views:
                    chosen = self._decide(dealt, player, views, keys)
                    moves.update(zip(views, chosen, strict=True))

    def _play_on(
        self, dealt: Dealt, moves: dict[int, int | None], keys: list[int]
    ) -> list[dict[int, View]]:
        """Play these moves, and then the other bots'. Returns by player the views that wait."""
        tables, seatings, acts, dice = dealt.tables, dealt.seatings, self._acts, self._dice
        waiting: list[dict[int, View]] = [{} for _ in acts]
        for at, move in moves.items():
            table, players, dice.key = tables[at], seatings[at], keys[at]
            while True:
                try:
                    view = table.play_on(move, acts, players)
                    break
                except (Foul, IllegalActionError) as error:
                    self._fault_log.hand, move = dealt.numbers[at], None
                    table.apply(self._loop.fold_for(error, players[table.turn], table.view()))
                    self._bench()
            if view:
                waiting[players[view.seat]][at] = view
        return waiting

    def _decide(
        self, dealt: Dealt, player: int, views: dict[int, View], keys: Any
    ) -> Sequence[int | None]:
        bot, places = cast(BatchBot, self._loop.bots[player]), list(views)
        menu = menu_of(bot)
        observations, moves = menu.observe(list(views.values()))
        try:
            answer = self._referee.call(player, partial(bot.decide, observations), moves != MASKED)
            chosen = chosen_moves(menu, answer, moves, lambda: (keys[places] >> 11) * 2.0**-53)
        except (Foul, IllegalActionError) as error:
            at = places[getattr(error, "row", 0)]
            self._fault_log.hand = dealt.numbers[at]
            fold = self._loop.fold_for(error, player, views[at])
            for place in places:
                dealt.tables[place].apply(fold)
            self._bench()
            return [None] * len(places)
        return cast(list[int], chosen.tolist())

    def _bench(self) -> None:
        for player in self._fault_log.benched:
            self._acts[player] = View.fold
