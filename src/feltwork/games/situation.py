"""What the whole table knows when a seat is to act."""

from collections.abc import Sequence
from typing import Self

from feltwork._native import Betting, SituationBase
from feltwork.cards.card import Cards
from feltwork.games.event import BOARD_CARDS, STREETS, Event, Street, decision_event
from feltwork.games.setup import Setup, Stage, position_names

# What all the views of one hand share: its setup, the names, each betting state so far, the stage.
Context = tuple[Setup, tuple[str, ...], list[Betting], Stage | None]


class Situation(SituationBase):
    """What the whole table knows when a seat is to act: a `View` without the hole.

    A model is given one. It cannot be changed, and each field is worked out when it is read.
    """

    # The board and the fields about chips, such as `pot` and `to_call`, are in native/view.cpp.
    __slots__ = ()
    _context: Context

    @property
    def street(self) -> Street:
        """The betting round."""
        return STREETS[self._state.street]

    @property
    def button(self) -> int:
        """The button's seat, which is the last."""
        return len(self.names) - 1

    @property
    def position(self) -> str:
        """This seat's position: `UTG`, `UTG+1` and so on, `LJ`, `HJ`, `CO`, `BTN`, `SB` or `BB`."""
        return position_names(self.setup)[self.seat]

    @property
    def positions(self) -> tuple[str, ...]:
        """The position of each seat."""
        return position_names(self.setup)

    @property
    def names(self) -> tuple[str, ...]:
        """The player in each seat."""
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
        """The big blind, in chips."""
        return self._context[0].big_blind

    @property
    def history(self) -> tuple[Event, ...]:
        """Each fold, check, call, bet and raise of this hand so far."""
        names = self.names
        return tuple(decision_event(state, names) for state in states_of(self))

    def __copy__(self) -> Self:
        return self


def betting_of(situation: Situation) -> Betting:
    """The engine's state behind a situation, for the layers that look ahead."""
    return situation._state


def states_of(situation: Situation) -> list[Betting]:
    """The engine's state after each move so far. It is quicker to read than `history`."""
    return situation._context[2][1 : situation._state.steps + 1]


def all_states_of(situation: Situation) -> list[Betting]:
    """The same, after the state in which the hand opened."""
    return situation._context[2][: situation._state.steps + 1]


def moves_of(situation: Situation, start: int = 0, stop: int | None = None) -> list[Event]:
    """`history[start:stop]`, without the work of making the rest."""
    names = situation.names
    return [decision_event(state, names) for state in states_of(situation)[start:stop]]


def situation_after(
    setup: Setup, names: tuple[str, ...], states: Sequence[Betting], board: Cards
) -> Situation:
    """The situation at the last of a hand's states."""
    return _situation((setup, names, list(states), None), states[-1], board)


def situation_at(later: Situation, step: int) -> Situation:
    """The same hand as it stood before the move at this place of `history`."""
    return _situation(later._context, later._context[2][step], later.board)


def same_hand(one: Situation, other: Situation) -> bool:
    """True only if both are known to come from one hand."""
    return one._context is other._context


def _situation(context: Context, state: Betting, board: Cards) -> Situation:
    return Situation(context, state, board[: BOARD_CARDS[state.street]])
