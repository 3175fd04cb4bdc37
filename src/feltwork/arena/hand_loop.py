"""Hold'em bots at one table: asks each for its moves, tells it what it may see, notes faults."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from feltwork.cards.card import format_cards
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, check_table
from feltwork.errors import IllegalActionError
from feltwork.games.action import FOLD, Action
from feltwork.games.bot import Bot, defines
from feltwork.games.engine import advance
from feltwork.games.event import RAISES, Event
from feltwork.games.hand import Hand
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.seeds import BotRng
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee

MAX_LISTED_FAULTS = 1_000
# A bot that always hangs would otherwise cost the whole clock on every move of a long run.
COSTLY_FAULTS_TO_BENCH = 3

Override: TypeAlias = Callable[[Action], Action]  # from a bot's action to the one that is played


class Disqualified(Exception):
    """The run ends here. The fault is in the log."""


class FaultLog:
    """The faults of one sitting, and what follows from them."""

    def __init__(self, names: Sequence[str], forgiving: bool) -> None:
        self.hand = 0
        self.faults: list[Fault] = []
        self.counts = [0] * len(names)
        self.benched: set[int] = set()  # these check or fold, unasked, until the sitting ends
        self.disqualified = False
        self._names, self._forgiving = names, forgiving
        self._costly: Counter[int] = Counter()

    def note(self, foul: Foul, spot: str = "", fatal: bool = False) -> None:
        self.counts[foul.player] += 1
        if len(self.faults) < MAX_LISTED_FAULTS:
            self.faults.append(foul.fault(self._names[foul.player], self.hand, spot))
        if fatal or not self._forgiving:
            self.disqualified = True
            raise Disqualified
        self._costly[foul.player] += foul.costly
        if self._costly[foul.player] >= COSTLY_FAULTS_TO_BENCH:
            self.benched.add(foul.player)


class HandLoop:
    """Runs `Table.play` for a fresh instance of each entrant, on the clock.

    The bots keep their memory from hand to hand. One that makes a fault checks or folds.
    """

    def __init__(
        self,
        entrants: Sequence[Entrant],
        seeds: Sequence[int],
        timeout: float,
        referee: Referee,
        fault_log: FaultLog,
    ) -> None:
        check_table(entrants)
        self._referee, self._fault_log = referee, fault_log
        self.generators = [BotRng(seed) for seed in seeds]
        referee.allow(max(LOAD_SECONDS, timeout))
        try:
            bots = [
                e.seat(Bot, self.generators[player], player, referee)
                for player, e in enumerate(entrants)
            ]
        except Foul as foul:
            fault_log.note(foul, "starting up", fatal=True)
        referee.allow(timeout)
        self.bots = bots
        self.acts = [referee.timed(player, bot.act) for player, bot in enumerate(bots)]
        self._listeners = {p: b.on_event for p, b in enumerate(bots) if defines(b, Bot, "on_event")}
        self._observers = {p: b.observe for p, b in enumerate(bots) if defines(b, Bot, "observe")}
        self._told = 0  # how many events of the hand the listeners have heard

    @property
    def listens(self) -> bool:
        """Whether any bot is told more than its own views."""
        return bool(self._listeners or self._observers)

    def play(
        self,
        table: Table,
        players: Sequence[int],
        override: Override | None = None,
        after_step: Callable[[], object] | None = None,
        finish: bool = True,
    ) -> None:
        """Play one hand to its end. `players` says who is in each seat.

        `override` may replace each action before it is played, and `after_step` is called once
        it has been. Without `finish`, the bots are not told how the hand ended until that method
        is called.
        """
        careful = bool(self._listeners or self._fault_log.benched or override or after_step)
        if not careful:  # nothing but the clock stands between the loop and the bots
            try:
                table.play(self.acts, players)
            except (Foul, IllegalActionError) as error:
                table.apply(self.fold_for(error, players[table.turn], table.view()))
                careful = True
        if careful:
            decide = partial(self.decide, table, players, override)
            table.play([decide] * len(self.bots), players, after_step)
        if finish and (self._listeners or self._observers):
            self.finish(table.record(), players)

    def decide(
        self, table: Table, players: Sequence[int], override: Override | None, view: View
    ) -> Action:
        """Tell the bots what is new, and get a legal action for the seat to act."""
        if self._listeners:
            self.announce(table.events(), players)
        player = players[view.seat]
        try:
            action = FOLD if player in self._fault_log.benched else self.acts[player](view)
            action = override(action) if override else action
            advance(table.state, action)
        except (Foul, IllegalActionError) as error:
            action = self.fold_for(error, player, view)
            return override(action) if override else action
        return action

    def announce(self, events: Sequence[Event], players: Sequence[int]) -> None:
        """Of a hand's events so far, pass those that are new to each bot's `on_event`."""
        news, self._told = events[self._told :], len(events)
        for player, on_event in self._listeners.items():
            seat = players.index(player)
            for event in news:
                self._tell(player, on_event, event.seen_by(seat), "on_event")

    def finish(self, hand: Hand, players: Sequence[int], remembered: Hand | None = None) -> None:
        """Tell the bots the rest of a hand, or all of one that they did not play.

        `observe` is given `remembered`, if there is one, in place of the hand.
        """
        self.announce(hand.events, players)
        self.new_hand()
        for player, observe in self._observers.items():
            seen = (remembered or hand).seen_by(players.index(player))
            self._tell(player, observe, seen, "observe")

    def new_hand(self) -> None:
        """The next events are those of another hand."""
        self._told = 0

    def leave(self, player: int) -> None:
        """A player that is out of a tournament hears no more."""
        self._listeners.pop(player, None)
        self._observers.pop(player, None)

    def fold_for(self, error: Foul | IllegalActionError, player: int, view: View) -> Action:
        """Note a fault in this view. Returns the fold that stands in, if the run goes on."""
        foul = Foul.illegal(player, error) if isinstance(error, IllegalActionError) else error
        refuse_if_unfit(foul)
        self._fault_log.note(foul, describe_spot(view))
        return FOLD.because("fault", foul.kind)

    def _tell(self, player: int, hook: Callable[..., None], news: object, name: str) -> None:
        if player not in self._fault_log.benched:
            try:
                self._referee.call(player, hook, news)
            except Foul as foul:
                self._fault_log.note(foul, f"in {name}")


def describe_spot(view: View) -> str:
    """`AsKd on Qs7h2d, after raise 300, call, check`: the words that `spot` reads."""
    board = f" on {format_cards(view.board)}" if view.board else ""
    moves = [f"{e.kind} {e.to}" if e.kind in RAISES else e.kind for e in view.history]
    after = f"after {', '.join(moves)}" if moves else "first to act"
    return f"holding {format_cards(view.hole)}{board}, {after}"
