"""What the whole table knows when a seat is to act."""

from collections.abc import Sequence

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.games import story
from feltwork.games.event import BOARD_CARDS, STREETS, Event, Street
from feltwork.games.setup import Setup
from feltwork.games.stage import Stage

# What all the views of one hand share: its setup, the names, each betting state so far, the stage.
Context = tuple[Setup, tuple[str, ...], list[Betting], Stage | None]


class Situation:
    """A view without the hole. Few fields get read, so each is worked out only when asked for."""

    __slots__ = ("_board", "_context", "_state")
    _board: Cards
    _context: Context
    _state: Betting

    @property
    def board(self) -> Cards:
        return self._board

    @property
    def street(self) -> Street:
        return STREETS[self._state.street]

    @property
    def seat(self) -> int:
        """Seats count from the button's left, so a player's seat changes each hand."""
        return self._state.turn

    @property
    def button(self) -> int:
        return len(self.names) - 1

    @property
    def names(self) -> tuple[str, ...]:
        return self._context[1]

    @property
    def setup(self) -> Setup:
        """This hand's rules, forced bets and starting stacks."""
        return self._context[0]

    @property
    def tournament(self) -> Stage | None:
        """The level, the prizes and the players left; None in a match."""
        return self._context[3]

    @property
    def big_blind(self) -> int:
        return self.setup.big_blind

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has not put in yet."""
        return self._state.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in on this street."""
        return self._state.bets

    @property
    def pot(self) -> int:
        """Every chip put in, this street's bets included."""
        return self._state.pot

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats that have not folded."""
        seat = self._state.turn
        return tuple(other for other in self._state.live if other != seat)

    @property
    def raises(self) -> int:
        """The bets and raises on this street, without the blinds."""
        return self._state.raises

    @property
    def to_call(self) -> int:
        """What a call costs; at most the stack."""
        return self._state.to_call

    @property
    def pot_odds(self) -> float:
        """`to_call / (pot + to_call)`: the equity at which a call breaks even."""
        owed = self._state.to_call
        return owed / (self._state.pot + owed) if owed else 0.0

    @property
    def can_raise(self) -> bool:
        return self._state.can_raise

    @property
    def min_raise(self) -> int:
        """The smallest total to raise to; 0 if no raise is allowed."""
        return self._state.min_raise

    @property
    def max_raise(self) -> int:
        """The largest total to raise to; 0 if no raise is allowed."""
        return self._state.max_raise

    @property
    def history(self) -> tuple[Event, ...]:
        """Each fold, check, call, bet and raise of this hand so far."""
        _, names, states, _ = self._context
        return tuple(story.decision(state, names) for state in states[1 : self._state.steps + 1])


def betting_of(situation: Situation) -> Betting:
    """The engine's state behind a situation, for the layers that look ahead."""
    return situation._state


def states_of(situation: Situation) -> list[Betting]:
    """The engine's state after each move so far. It is quicker to read than `history`."""
    return situation._context[2][1 : situation._state.steps + 1]


def situation_after(
    setup: Setup, names: tuple[str, ...], states: Sequence[Betting], board: Cards
) -> Situation:
    """The situation at the last of a hand's states."""
    return _situation((setup, names, list(states), None), states[-1], board)


def situation_at(later: Situation, step: int) -> Situation:
    """The same hand as it stood before the move at this place of `history`."""
    return _situation(later._context, later._context[2][step], later._board)


def same_hand(one: Situation, other: Situation) -> bool:
    """True only if both are known to come from one hand."""
    return one._context is other._context


def _situation(context: Context, state: Betting, board: Cards) -> Situation:
    situation = Situation()
    situation._context, situation._state = context, state
    situation._board = board[: BOARD_CARDS[state.street]]
    return situation
