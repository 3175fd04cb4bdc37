"""A view in the terms that rules of thumb use."""

from feltwork.cards.texture import Made, fit
from feltwork.errors import InputError
from feltwork.games.event import RAISES
from feltwork.games.situation import betting_of, states_of
from feltwork.games.view import View
from feltwork.text import quote

SCARE_CARDS = 3  # on the board, of a flush or a straight: two hole cards can complete it


class Texture:
    """`Texture(view)` reads the table. Beyond the first few, a field is worked out on demand."""

    __slots__ = ("big_blind", "opponents", "raises", "seat", "street", "to_call", "view")

    def __init__(self, view: View) -> None:
        if not isinstance(view, View):
            raise InputError(f"A texture is made from a View, not {quote(view)}.")
        state = betting_of(view)
        self.view = view
        self.street = view.street
        self.big_blind = view.setup.big_blind
        self.seat = state.turn
        self.to_call = state.to_call
        self.raises = state.raises
        self.opponents = len(state.live) - 1

    # The chips

    @property
    def stack(self) -> int:
        """This seat's chips, with those that it has bet on this street: the total of an all-in."""
        state = betting_of(self.view)
        return state.stacks[self.seat] + state.bets[self.seat]

    @property
    def effective_stack(self) -> int:
        """`stack`, or that of the richest opponent if it is smaller."""
        return min(self.stack, betting_of(self.view).cover)

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even, without the chips that this seat cannot win."""
        return betting_of(self.view).call_odds

    # The players

    @property
    def to_act(self) -> int:
        """The opponents who still have a turn on this street if this seat checks or calls."""
        state, turns = betting_of(self.view).call(), 0
        while state.turn >= 0 and state.street == self.street:
            state, turns = state.call(), turns + 1
        return turns

    @property
    def behind(self) -> int:
        """The opponents who act after this seat from the flop on; 0 is the best position."""
        live = betting_of(self.view).live
        return len(live) - 1 - live.index(self.seat)

    @property
    def callers(self) -> int:
        """The calls since the last bet or raise of this street; with no raise, the limps."""
        calls = 0
        for state in reversed(states_of(self.view)):
            move = state.last
            if move.street != self.street or move.kind in RAISES:
                break
            if move.kind == "call":
                calls += 1
        return calls

    @property
    def aggressor(self) -> int | None:
        """The seat that made the last bet or raise of this hand, on any street."""
        for state in reversed(states_of(self.view)):
            if state.last.kind in RAISES:
                return state.last.seat
        return None

    @property
    def is_aggressor(self) -> bool:
        """Whether this seat made the last bet or raise of the hand."""
        return self.aggressor == self.seat

    @property
    def has_checked(self) -> bool:
        """Whether this seat has checked on this street, so that a raise is a check-raise."""
        moves = (state.last for state in states_of(self.view))
        check = ("check", self.seat, self.street)
        return any((move.kind, move.seat, move.street) == check for move in moves)

    # The hand

    @property
    def made(self) -> Made:
        """The made hand that the hole gives on this board, such as top pair."""
        return fit(self.view.hole, self.view.board).made

    @property
    def kicker(self) -> int:
        """The rank of the other hole card, when one makes a pair or trips; else 0."""
        return fit(self.view.hole, self.view.board).kicker

    @property
    def flush_draw(self) -> bool:
        """One more card of a suit makes a flush."""
        return fit(self.view.hole, self.view.board).flush_draw

    @property
    def open_ended(self) -> bool:
        """Two ranks make a straight. A double inside draw is as good, and counts."""
        return fit(self.view.hole, self.view.board).straight_ranks >= 2

    @property
    def inside_draw(self) -> bool:
        """Just one rank makes a straight: a gutshot."""
        return fit(self.view.hole, self.view.board).straight_ranks == 1

    @property
    def outs(self) -> int:
        """The unseen cards that complete a draw to a flush or a straight."""
        return fit(self.view.hole, self.view.board).outs

    @property
    def higher_flush_cards(self) -> int:
        """With a flush or a draw to one, the unseen cards of its suit above this hole's best."""
        return fit(self.view.hole, self.view.board).higher_flush_cards

    @property
    def overcards(self) -> int:
        """The hole cards above every card of the board."""
        return fit(self.view.hole, self.view.board).overcards

    # The board

    @property
    def board_overcards(self) -> int:
        """The board's ranks above this hole's pair, or else above its higher card."""
        return fit(self.view.hole, self.view.board).board_overcards

    @property
    def paired_board(self) -> bool:
        """A rank is on the board at least twice."""
        return fit(self.view.hole, self.view.board).paired_board

    @property
    def board_suited(self) -> int:
        """The most cards of one suit on the board."""
        return fit(self.view.hole, self.view.board).board_suited

    @property
    def board_connected(self) -> int:
        """The most cards of any one straight on the board."""
        return fit(self.view.hole, self.view.board).board_connected

    @property
    def flush_scare(self) -> bool:
        """The board has enough of a suit for an opponent to hold a flush."""
        return self.board_suited >= SCARE_CARDS

    @property
    def straight_scare(self) -> bool:
        """The board is connected enough for an opponent to hold a straight."""
        return self.board_connected >= SCARE_CARDS
