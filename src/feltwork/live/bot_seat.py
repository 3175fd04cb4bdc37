"""A bot in a process of its own, so that nothing it does can end a game that people are in."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from feltwork.arena.hand_loop import COSTLY_FAULTS_TO_BENCH
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, seat_or_refuse
from feltwork.entrants.isolation.limits import unlimited
from feltwork.games.action import FOLD, Action
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.bot import BitBot, Bot, Player
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.view import View
from feltwork.live.bitpoker import BitGame
from feltwork.live.holdem import HoldemGame
from feltwork.seeds import BotRng, derive
from feltwork.workers.fault import Fault, Foul
from feltwork.workers.referee import Referee

_QUESTIONS = ("act", "bet", "agree")


class BotSeat(Bot, BitBot):
    """Stands in for the bot. At a fault it tells `on_fault`, and gives the cheapest answer.

    A bot whose process ended is started again. One that keeps hanging or ending it is `benched`.
    """

    def __init__(
        self,
        entrant: Entrant,
        game: HoldemGame | BitGame,
        timeout: float,
        on_fault: Callable[[Fault, bool], None],
    ) -> None:
        """Raises InputError if the bot cannot start. `on_fault` also learns if it is benched."""
        self._name, self._game, self._on_fault = entrant.name, game, on_fault
        self._rng, self._referee, self._costly = BotRng(), Referee(None), 0
        self._referee.times_proxies = True
        self._referee.allow(max(LOAD_SECONDS, timeout))
        self._reseed()
        base: type[Player] = Bot if isinstance(game, HoldemGame) else BitBot
        try:
            isolated = replace(entrant, limits=unlimited())
            self._bot = seat_or_refuse(isolated, base, self._rng, self._referee)
        except BaseException:
            self.close()
            raise
        self._referee.allow(timeout)

    @property
    def benched(self) -> bool:
        return self._costly >= COSTLY_FAULTS_TO_BENCH

    def close(self) -> None:
        self._referee.dismiss()

    def act(self, view: View) -> Action:
        action: Action = self._ask("act", view, FOLD.because("fault"))
        return action

    def bet(self, view: BitView) -> int:
        return int(self._ask("bet", view, view.min_stake))

    def agree(self, view: BitView) -> bool:
        return bool(self._ask("agree", view, False))

    def on_event(self, event: Event) -> None:
        self._ask("on_event", event)

    def observe(self, hand: Hand) -> None:
        self._ask("observe", hand)

    def introduce(self, rules: BitRules) -> None:
        self._ask("introduce", rules)

    def showdown(self, opponent_card: int) -> None:
        self._ask("showdown", opponent_card)

    def end_of_round(self, score: int) -> None:
        self._ask("end_of_round", score)

    def end_of_duel(self, total: int) -> None:
        self._ask("end_of_duel", total)

    def _ask(self, method: str, argument: object, default: object = None) -> Any:
        if self.benched:
            return default
        if method in _QUESTIONS:
            self._reseed()
        try:
            return self._referee.call(0, getattr(self._bot, method), argument)
        except Foul as foul:
            self._costly += foul.costly
            self._on_fault(
                foul.fault(self._name, self._game.hands + 1, f"in {method}"), self.benched
            )
            return default

    def _reseed(self) -> None:
        """Afresh at each step, so that a resumed game goes on as it would have."""
        game = self._game
        self._rng.seed(derive(derive(game.seed, "bot", self._name, game.hands, game.steps), 0))
