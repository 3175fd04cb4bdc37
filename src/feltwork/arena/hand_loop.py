"""Hold'em bots at one table: asks each for its moves, tells it what it may see, notes faults."""

from collections import Counter
from collections.abc import Callable, Sequence

from feltwork.cards.card import format_cards
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, check_table
from feltwork.errors import IllegalActionError
from feltwork.games.action import FOLD
from feltwork.games.bot import Bot, defines
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.seeds import BotRng
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee

MAX_LISTED_FAULTS = 1_000
# A bot that always hangs would otherwise cost the whole clock on every move of a long run.
COSTLY_FAULTS_TO_BENCH = 3


class Disqualified(Exception):
    """The run ends here. The fault is in the book."""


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
    """A fresh instance of each entrant. They keep their memory from hand to hand."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        seeds: Sequence[int],
        timeout: float,
        referee: Referee,
        book: FaultLog,
    ) -> None:
        check_table(entrants)
        self._referee, self._book = referee, book
        self.generators = [BotRng(seed) for seed in seeds]
        referee.allow(max(LOAD_SECONDS, timeout))
        try:
            bots = [
                e.seat(Bot, self.generators[player], player, referee)
                for player, e in enumerate(entrants)
            ]
        except Foul as foul:
            book.note(foul, "starting up", fatal=True)
        referee.allow(timeout)
        self.bots = bots
        self._acts = [bot.act for bot in bots]
        self._listeners = {p: b.on_event for p, b in enumerate(bots) if defines(b, Bot, "on_event")}
        self._observers = {p: b.observe for p, b in enumerate(bots) if defines(b, Bot, "observe")}

    def play(self, table: Table, players: Sequence[int], remembered: Hand | None = None) -> None:
        """Play one hand to its end. `players` says who is in each seat.

        `observe` is given `remembered`, if there is one, in place of the hand.
        """
        call, acts, benched = self._referee.call, self._acts, self._book.benched
        listeners, told = self._listeners, 0
        while (seat := table.turn) >= 0:
            if listeners:
                told = self._announce(table.events(), told, players)
            player = players[seat]
            try:
                table.apply(FOLD if player in benched else call(player, acts[player], table.view()))
            except IllegalActionError as error:
                self._fold_for(Foul.illegal(player, error), table)
            except Foul as foul:
                self._fold_for(foul, table)
        if listeners or self._observers:
            hand = table.record()
            self._announce(hand.events, told, players)
            self._show(remembered or hand, players)

    @property
    def listens(self) -> bool:
        """Whether any bot is told more than its own views."""
        return bool(self._listeners or self._observers)

    def watch(self, hand: Hand, players: Sequence[int]) -> None:
        """Tell the bots of a hand as if they had played it."""
        self._announce(hand.events, 0, players)
        self._show(hand, players)

    def _show(self, hand: Hand, players: Sequence[int]) -> None:
        for player, observe in self._observers.items():
            self._tell(player, observe, hand.seen_by(players.index(player)), "observe")

    def _fold_for(self, foul: Foul, table: Table) -> None:
        refuse_if_unfit(foul)
        self._book.note(foul, describe_spot(table.view()))
        table.apply(FOLD.because("fault", foul.kind))

    def _announce(self, events: Sequence[Event], told: int, players: Sequence[int]) -> int:
        for player, on_event in self._listeners.items():
            seat = players.index(player)
            for event in events[told:]:
                self._tell(player, on_event, event.seen_by(seat), "on_event")
        return len(events)

    def _tell(self, player: int, hook: Callable[..., None], news: object, name: str) -> None:
        if player not in self._book.benched:
            try:
                self._referee.call(player, hook, news)
            except Foul as foul:
                self._book.note(foul, f"in {name}")


def describe_spot(view: View) -> str:
    """`AsKd on Qs7h2d, after raise 300, call, check`: the words that `spot` reads."""
    board = f" on {format_cards(view.board)}" if view.board else ""
    moves = [f"{e.kind} {e.to}" if e.kind in ("bet", "raise") else e.kind for e in view.history]
    after = f"after {', '.join(moves)}" if moves else "first to act"
    return f"holding {format_cards(view.hole)}{board}, {after}"
