"""A bot in a process of its own, so that nothing it does can end a game that people are in."""

from collections.abc import Callable
from typing import Any

from feltwork.arena.hand_loop import COSTLY_FAULTS_TO_BENCH
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.bitpoker import BitRules, BitView, legal_agreement, legal_bet
from feltwork.games.bot import BitBot, Bot, Player, defines
from feltwork.games.engine import advance
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.situation import betting_of
from feltwork.games.view import View
from feltwork.live.bitpoker import BitGame
from feltwork.live.holdem import HoldemGame
from feltwork.seeds import BotRng, derive, reseed
from feltwork.text import printable
from feltwork.workers.fault import Fault, Foul
from feltwork.workers.pool import WATCH_SECONDS
from feltwork.workers.referee import Referee
from feltwork.workers.worker import Worker

_START = ""  # in place of a method's name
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
        self._entrant, self._game, self._on_fault = entrant, game, on_fault
        self._lodger = _Lodger(entrant, Bot if isinstance(game, HoldemGame) else BitBot, timeout)
        self._worker: Worker | None = None
        self._costly = 0
        try:
            self._methods: set[str] = self._send(_START, None)
        except BaseException as error:
            self.close()
            if isinstance(error, Foul):
                why = error.message.splitlines()[-1]
                raise InputError(f"Cannot start {printable(entrant.name)}. {why}") from None
            raise

    @property
    def benched(self) -> bool:
        return self._costly >= COSTLY_FAULTS_TO_BENCH

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()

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
        if self.benched or method not in self._methods:
            return default
        try:
            if self._worker is None:
                self._restart()
            return self._send(method, argument)
        except Foul as foul:
            self._costly += foul.costly
            fault = foul.fault(self._entrant.name, self._game.hands + 1, f"in {method}")
            self._on_fault(fault, self.benched)
            return default

    def _restart(self) -> None:
        try:
            self._send(_START, None)
        except (Foul, InputError) as error:
            self.close()
            why = error.message if isinstance(error, Foul) else str(error)
            raise Foul(0, "exit", why, costly=True) from None

    def _send(self, method: str, argument: object) -> Any:
        game = self._game
        # Fresh dice at each step, so that a resumed game goes on as it would have.
        seed = derive(game.seed, "bot", self._entrant.name, game.hands, game.steps)
        worker = self._worker = self._worker or Worker(self._lodger)
        worker.start((method, argument, seed), [])
        try:
            while not worker.pipe.poll(WATCH_SECONDS):
                if not worker.watch():
                    raise EOFError
            outcome = worker.pipe.recv()
        except (EOFError, OSError):
            self._worker = None
            death = worker.kill()
            kind, why = (death.kind, death.message) if death else ("exit", "Its process ended.")
            raise Foul(0, kind, why, costly=True) from None
        if isinstance(outcome, InputError):
            raise outcome
        if isinstance(outcome, Fault):
            raise Foul(0, outcome.kind, outcome.message)
        if isinstance(outcome, BaseException):
            raise Foul(0, "exception", str(outcome))
        return outcome


class _Lodger:
    """The far side of a BotSeat: it holds the bot, and sends back only plain, legal answers."""

    def __init__(self, entrant: Entrant, base: type[Player], timeout: float) -> None:
        self._entrant, self._base, self._timeout = entrant, base, timeout
        self._rng = BotRng()

    def __call__(self, job: tuple[str, Any, int], referee: Referee) -> object:
        method, argument, seed = job
        if method == _START:
            self._referee = referee.successor()
        referee = self._referee
        if method in (_START, *_QUESTIONS):
            reseed([self._rng], seed)
        try:
            if method == _START:
                return self._start(referee)
            referee.allow(self._timeout)
            return _checked(method, argument, referee.call(0, getattr(self._bot, method), argument))
        except IllegalActionError as error:
            return Foul.illegal(0, error).fault("", 0)
        except Foul as foul:
            return foul.fault("", 0)

    def _start(self, referee: Referee) -> set[str]:
        """The methods that the bot has: the others need no trip to its process."""
        referee.allow(max(LOAD_SECONDS, self._timeout))
        base = self._base
        self._bot = bot = self._entrant.seat(base, self._rng, 0, referee)
        methods = (name for name in vars(base) if not name.startswith("_"))
        return {name for name in methods if defines(bot, base, name)}


def _checked(method: str, view: Any, answer: Any) -> object:
    if method == "bet":
        return legal_bet(answer, view.min_stake, view.max_stake)
    if method == "agree":
        return legal_agreement(answer)
    if method != "act":
        return None
    advance(betting_of(view), answer)
    plain = FOLD if answer.kind == "fold" else CALL
    if answer.kind == "raise":
        plain = Action("raise", int(answer.amount))
    return plain.because(answer.label, answer.detail)
