"""Plays the recorded steps of a hand through the engine. It knows no file format."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, cast

from feltwork._native import evaluate
from feltwork.cards.card import Card, Cards, format_cards
from feltwork.errors import IllegalActionError
from feltwork.games.action import CALL, Action
from feltwork.games.engine import choices
from feltwork.games.event import BOARD_CARDS, DEALER, STREETS
from feltwork.games.hand import Hand
from feltwork.games.setup import MAX_SEATS, Setup
from feltwork.games.showdown import Show
from feltwork.games.table import Table
from feltwork.history.amounts import Amount, from_chips, in_words, to_chips

HOLE_CARDS = 2
FULL_BOARD = BOARD_CARDS[-1]
NOT_SHOWN_RANK = -1  # below every hand, and above every muck

SeenCards: TypeAlias = tuple[Card | None, ...]  # None is a card that the record does not know


class Step(NamedTuple):
    """One recorded thing. A `show` without cards shows the ones that were dealt."""

    kind: Literal["hole", "board", "fold", "call", "raise", "show", "muck", "nothing"]
    seat: int = DEALER
    amount: Amount = 0  # a raise's total for the street, as the record gives it
    cards: SeenCards = ()
    label: str = ""
    detail: str = ""


class Playback:
    """A table that learns its cards as the steps come. Midway, `table.view()` is the spot."""

    def __init__(self, setup: Setup, names: tuple[str, ...], decimals: int = 0) -> None:
        self.decimals = decimals
        self.played = 0  # steps; after an error, the index of the one at fault
        self._holes: list[Cards] = [()] * len(names)  # empty unless both cards are known
        self._dealt: list[SeenCards] = [()] * len(names)
        self._board: SeenCards = ()
        self._seen: set[Card | None] = set()
        self._shows: dict[int, Cards] = {}  # in order; no cards is a muck
        self._hidden: set[int] = set()  # seats that had their turn to show, and kept cards back
        self.table = Table(setup, names, self._holes, ())

    def play(self, steps: Iterable[Step]) -> None:
        """Take all the steps of the hand, or raise IllegalActionError at the first wrong one."""
        table, seats = self.table, len(self._holes)
        for self.played, step in enumerate(steps):
            kind, seat, _, cards, _, _ = step
            if seat >= seats:
                raise IllegalActionError(f"This hand has only {seats} players.")
            if kind == "hole":
                self._deal_hole(seat, cards)
            elif kind == "fold" or kind == "call" or kind == "raise":
                if seat == table.turn and len(self._board) == BOARD_CARDS[table.state.street]:
                    self._decide(step)
                else:
                    self._decide_out_of_step(step)
            elif kind == "board":
                self._deal_board(cards)
            elif kind != "nothing":
                self._show_or_muck(step)
        self._pass_pointless_check()

    def _decide(self, step: Step) -> None:
        kind, _, amount, _, label, detail = step
        table = self.table
        if kind == "call":
            table.apply(CALL.because(label, detail) if label or detail else CALL)
        elif kind == "fold":
            if (label or detail) and table.state.to_call:
                table.apply(Action("fold", 0, label, detail))
            else:
                table.concede()
        else:
            chips = to_chips(amount, self.decimals) if self.decimals else int(amount)
            try:
                table.apply(Action("raise", chips, label, detail))
            except IllegalActionError:
                size = "too small" if chips < table.state.min_raise else "too large"
                problem = f"The raise is {size if table.state.can_raise else 'not allowed'}."
                raise self._not_now(problem) from None

    def _decide_out_of_step(self, step: Step) -> None:
        table = self.table
        self._pass_pointless_check()
        state = table.state
        if table.turn < 0:
            # Some writers let the one player with chips left check, with nobody to bet against.
            with_chips = [seat for seat in state.live if state.stacks[seat]]
            if step.kind != "call" or with_chips != [step.seat] or len(state.live) < 2:
                raise IllegalActionError("The betting is over.")
        elif len(self._board) < BOARD_CARDS[state.street]:
            raise IllegalActionError(f"The {STREETS[state.street].name.lower()} is not dealt yet.")
        else:
            raise self._not_now(f"It is not the turn of p{step.seat + 1}.")

    def _pass_pointless_check(self) -> None:
        """Some writers leave out the check of a player who can neither bet nor be bet into."""
        state = self.table.state
        if state.turn >= 0 and not state.to_call and not state.can_raise:
            self.table.apply(CALL)

    def _not_now(self, problem: str) -> IllegalActionError:
        legal = choices(self.table.state, lambda chips: in_words(from_chips(chips, self.decimals)))
        return IllegalActionError(
            f"{problem} The legal choices of p{self.table.turn + 1}: {legal}."
        )

    def _take(self, cards: Iterable[Card | None]) -> None:
        seen = self._seen
        for card in cards:
            if card in seen and card is not None:
                raise IllegalActionError(f"The card {card} is dealt twice.")
            seen.add(card)

    def _deal_hole(self, seat: int, cards: SeenCards) -> None:
        hole = self._dealt[seat] = self._dealt[seat] + cards
        if len(hole) > HOLE_CARDS:
            raise IllegalActionError("A player gets two cards in hold'em.")
        self._take(cards)
        if len(hole) == HOLE_CARDS and None not in hole:
            self._holes[seat] = hole  # type: ignore[assignment]

    def _deal_board(self, cards: SeenCards) -> None:
        table, board = self.table, self._board + cards
        if len(board) > FULL_BOARD:
            raise IllegalActionError("A board has five cards; one that is run twice is not read.")
        if len(board) > BOARD_CARDS[table.state.street]:
            self._pass_pointless_check()
            if table.turn < 0 and len(table.state.live) < 2:
                raise IllegalActionError("The hand is over.")
            if table.turn >= 0 and len(board) > BOARD_CARDS[table.state.street]:
                raise self._not_now("No more cards are due before the betting is done.")
        self._take(cards)
        self._board = board
        known = board.index(None) if None in board else len(board)
        table.board = cast(Cards, board[:known]) if known >= BOARD_CARDS[1] else ()

    def _show_or_muck(self, step: Step) -> None:
        self._pass_pointless_check()
        if self.table.turn >= 0:
            raise self._not_now("No cards are shown before the betting is over.")
        seat = step.seat
        if step.kind == "muck":
            self._shows.setdefault(seat, ())  # a hand that was shown stays shown
            return
        if self._shows.get(seat) == ():
            raise IllegalActionError(f"p{seat + 1} has mucked.")
        dealt = [card for card in self._dealt[seat] if card is not None]
        shown = [card for card in step.cards or dealt if card is not None]
        new = [card for card in shown if card not in dealt]
        if len(step.cards) > HOLE_CARDS or len(set(shown)) < len(shown):
            raise IllegalActionError("A player shows two different cards in hold'em.")
        if len(dealt + new) > HOLE_CARDS:
            raise IllegalActionError(f"p{seat + 1} was dealt {format_cards(dealt)}.")
        self._dealt[seat] = tuple(dealt)
        self._deal_hole(seat, tuple(new))
        if len(shown) == HOLE_CARDS:
            self._shows[seat] = self._holes[seat]
        else:
            self._hidden.add(seat)

    def ranks(self) -> list[int] | None:
        """A rank for each seat, or None if the record does not tell who wins every pot."""
        table, shows = self.table, self._shows
        if table.turn >= 0:
            return None
        ranks = [NOT_SHOWN_RANK] * len(self._holes)
        if len(table.state.live) == 1:
            return ranks
        mucks = [seat for seat, cards in shows.items() if not cards]
        for order, seat in enumerate(mucks):  # a pot that all give up goes to the last of them
            ranks[seat] = NOT_SHOWN_RANK - MAX_SEATS + order
        for _, seats in table.state.pots():
            claims = [seat for seat in seats if seat not in mucks]
            if len(claims) < 2:
                continue
            known = [s for s in claims if s in shows or (self._holes[s] and s not in self._hidden)]
            # Unknown cards lose to a hand that was shown, but not to one that is only known.
            if len(table.board) < FULL_BOARD or (
                known != claims and shows.keys().isdisjoint(known)
            ):
                return None
            for seat in known:
                ranks[seat] = evaluate(self._holes[seat] + table.board)
        return ranks

    def record(self) -> Hand:
        """The hand as far as it went. Where cards kept back lost a pot, they count as mucked."""
        ranks = self.ranks()
        shows = [Show(*show) for show in self._shows.items()]
        if ranks is not None:
            shows += [Show(seat, ()) for seat in sorted(self._hidden - self._shows.keys())]
        return self.table.record_as(shows, ranks)
