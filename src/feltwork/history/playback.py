"""Plays the recorded steps of a hand through the engine. It knows no file format."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from feltwork._native import Betting, evaluate
from feltwork.cards.card import DECK, Cards, format_cards
from feltwork.errors import IllegalActionError
from feltwork.games.engine import choices, opening, raises_nobody
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.hand import Hand
from feltwork.games.setup import MAX_SEATS, Setup
from feltwork.games.showdown import Show
from feltwork.history.amounts import from_chips, in_words, to_chips
from feltwork.history.step import SeenCards, Step

if TYPE_CHECKING:
    from feltwork.games.table import Table

CARDS_IN_HOLE = 2
FULL_BOARD = BOARD_CARDS[-1]
NOT_SHOWN_RANK = -1  # below every hand, and above every muck


class Playback:
    """A hand that learns its cards as the steps come. Midway, `table().view()` is the spot."""

    def __init__(self, setup: Setup, names: tuple[str, ...], decimals: int = 0) -> None:
        self.setup, self.names, self.decimals = setup, names, decimals
        self.played = 0  # steps; after an error, the index of the one at fault
        self._states = [opening(setup)]
        self._reasons: dict[int, tuple[str, str]] = {}
        self._dealt: list[SeenCards] = [()] * len(names)
        self._board: SeenCards = ()
        self._seen = 0  # a bit for each card
        self._shows: dict[int, Cards] = {}  # in order; no cards is a muck
        self._hidden: set[int] = set()  # seats that had their turn to show, and kept cards back

    @property
    def state(self) -> Betting:
        """The betting after the steps so far."""
        return self._states[-1]

    def play(self, steps: Iterable[Step]) -> None:
        """Take all the steps of the hand, or raise IllegalActionError at the first wrong one."""
        states, dealt, seats = self._states, self._dealt, len(self.names)
        for self.played, step in enumerate(steps):
            kind, seat = step.kind, step.seat
            if seat >= seats:
                raise IllegalActionError(f"This hand has only {seats} players.")
            if kind == "hole":
                dealt[seat] = hole = dealt[seat] + step.cards
                if len(hole) > CARDS_IN_HOLE:
                    raise IllegalActionError("A player gets two cards in hold'em.")
                self._take(step)
            elif kind == "fold" or kind == "call" or kind == "raise":
                state = states[-1]
                if seat != state.turn or len(self._board) != BOARD_CARDS[state.street]:
                    self._decide_out_of_step(step)
                    continue
                if step.reason:
                    self._reasons[len(states)] = step.reason
                if kind == "raise":
                    states.append(self._raised(state, step))
                else:
                    states.append(state.fold() if kind == "fold" else state.call())
            elif kind == "board":
                self._deal_board(step)
            elif kind != "nothing":
                self._show_or_muck(step)
        self._pass_pointless_check()

    def _raised(self, state: Betting, step: Step) -> Betting:
        chips = to_chips(step.amount, self.decimals) if self.decimals else int(step.amount)
        if not state.can_raise:
            if raises_nobody(state, chips):
                return state.call()
            raise self._not_now("No raise is allowed here.")
        if not state.min_raise <= chips <= state.max_raise:
            size = "small" if chips < state.min_raise else "large"
            raise self._not_now(f"The raise is too {size}.")
        return state.raise_to(chips)

    def _decide_out_of_step(self, step: Step) -> None:
        self._pass_pointless_check()
        state = self.state
        if state.turn < 0:
            # Some writers let the one player with chips left check, with nobody to bet against.
            with_chips = [seat for seat in state.live if state.stacks[seat]]
            if step.kind != "call" or with_chips != [step.seat] or len(state.live) < 2:
                raise IllegalActionError("The betting is over.")
        elif len(self._board) < BOARD_CARDS[state.street]:
            raise IllegalActionError(f"The {STREETS[state.street].name.lower()} is not dealt yet.")
        else:
            raise self._not_now(f"It is not the turn of p{step.seat + 1}.")

    def _pass_pointless_check(self) -> None:
        """Some writers leave out the check of a player who has nobody left to bet against."""
        state = self._states[-1]
        if state.turn >= 0 and not state.to_call and not state.can_raise:
            self._states.append(state.call())

    def _not_now(self, problem: str) -> IllegalActionError:
        legal = choices(self.state, lambda chips: in_words(from_chips(chips, self.decimals)))
        player = self.state.turn + 1
        return IllegalActionError(f"{problem} The legal choices of p{player}: {legal}.")

    def _take(self, step: Step) -> None:
        if twice := self._seen & step.card_bits | step.repeated_bits:
            raise IllegalActionError(f"The card {DECK[twice.bit_length() - 1]} is dealt twice.")
        self._seen |= step.card_bits

    def _deal_board(self, step: Step) -> None:
        board = self._board + step.cards
        if len(board) > FULL_BOARD:
            raise IllegalActionError("A board has five cards; one that is run twice is not read.")
        if len(board) > BOARD_CARDS[self._states[-1].street]:
            self._pass_pointless_check()
            state = self.state
            if len(state.live) < 2:
                raise IllegalActionError("The hand is over.")
            if state.turn >= 0 and len(board) > BOARD_CARDS[state.street]:
                raise self._not_now("No more cards are due before the betting is done.")
        self._take(step)
        self._board = board

    def _show_or_muck(self, step: Step) -> None:
        self._pass_pointless_check()
        if self.state.turn >= 0:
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
        if len(step.cards) > CARDS_IN_HOLE or len(set(shown)) < len(shown):
            raise IllegalActionError("A player shows two different cards in hold'em.")
        if len(dealt + new) > CARDS_IN_HOLE:
            raise IllegalActionError(f"p{seat + 1} was dealt {format_cards(dealt)}.")
        self._take(Step("hole", seat, tuple(new)))
        self._dealt[seat] = hole = tuple(dealt + new)
        if len(shown) == CARDS_IN_HOLE:
            self._shows[seat] = hole
        else:
            self._hidden.add(seat)

    def _known_holes(self) -> list[Cards]:
        holes = [h if len(h) == CARDS_IN_HOLE and None not in h else () for h in self._dealt]
        return cast("list[Cards]", holes)

    def _known_board(self) -> Cards:
        """The streets before the first unknown card."""
        board = self._board
        known = board.index(None) if None in board else len(board)
        return cast(Cards, board[:known]) if known >= BOARD_CARDS[1] else ()

    def ranks(self) -> list[int] | None:
        """A rank for each seat, or None if the record does not tell who wins every pot."""
        state, shows = self.state, self._shows
        if state.turn >= 0:
            return None
        ranks = [NOT_SHOWN_RANK] * len(self.names)
        if len(state.live) == 1:
            return ranks
        holes, board = self._known_holes(), self._known_board()
        mucks = [seat for seat, cards in shows.items() if not cards]
        for order, seat in enumerate(mucks):  # a pot that all give up goes to the last of them
            ranks[seat] = NOT_SHOWN_RANK - MAX_SEATS + order
        for _, seats in state.pots():
            claims = [seat for seat in seats if seat not in mucks]
            if len(claims) < 2:
                continue
            known = [s for s in claims if s in shows or (holes[s] and s not in self._hidden)]
            # Unknown cards lose to a hand that was shown, but not to one that is only known.
            if len(board) < FULL_BOARD or (known != claims and shows.keys().isdisjoint(known)):
                return None
            for seat in known:
                ranks[seat] = evaluate(holes[seat] + board)
        return ranks

    def table(self) -> "Table":
        """The table as the steps left it. A hole is empty unless both its cards are known."""
        from feltwork.games.table import Table  # late: it loads NumPy, which stacks do not need

        table = Table(self.setup, self.names, self._known_holes(), self._known_board())
        table.resume(self._states, self._reasons)
        return table

    def record(self, ranks: list[int] | None = None, /, **about: Any) -> Hand:
        """The hand as far as it went. Where cards kept back lost a pot, they count as mucked.

        `ranks` gives a rank for each seat where the cards cannot, and `about` the fields of `Hand`
        that say where and when it was played.
        """
        unseen_winners = {seat for seat, rank in enumerate(ranks or ()) if rank > 0}
        ranks = ranks or self.ranks()
        shows = [Show(*show) for show in self._shows.items()]
        if ranks is not None and self._hidden:
            lost = self._hidden - self._shows.keys() - unseen_winners
            shows += [Show(seat, ()) for seat in sorted(lost)]
        return self.table().record_as(shows, ranks, decimals=self.decimals, **about)
