"""What a seat knows when it is its turn."""

from collections.abc import Sequence
from typing import Any

from feltwork._native import Betting
from feltwork.cards.card import Cards, format_cards
from feltwork.cards.versus_random import equity_vs_random
from feltwork.games import story
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance, choices, opening
from feltwork.games.event import STREETS, Event, Street
from feltwork.games.setup import Setup
from feltwork.games.stage import Stage

# What all the views of one hand share: its setup, the names, each betting state so far, the stage.
Context = tuple[Setup, tuple[str, ...], list[Betting], Stage | None]

# A measure of how hard bots work that, unlike a clock, is the same in every run.
equities_asked = 0


class View:
    """An immutable picture of the table from one seat. Get one from `act` or from `spot`.

    Most bots read few of its fields, so each is worked out only when asked for.
    """

    __slots__ = ("_board", "_context", "_hole", "_state")
    _board: Cards
    _context: Context
    _hole: Cards
    _state: Betting

    @property
    def hole(self) -> Cards:
        return self._hole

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

    def equity(self) -> float:
        """The share of the pot that these cards win against random holes for those still in."""
        if self._board:
            global equities_asked
            equities_asked += 1
        return equity_vs_random(self._hole, self._board, len(self._state.live) - 1)

    def fold(self) -> Action:
        """Fold, or check if nothing is owed."""
        return FOLD if self._state.to_call else CALL

    def call(self) -> Action:
        """Call, or check if nothing is owed."""
        return CALL

    def raise_to(self, total: int) -> Action:
        """Bet or raise to a total for this street, from `min_raise` to `max_raise`."""
        return Action("raise", total)

    def raise_pot(self, share: float = 1.0) -> Action:
        """Raise by a share of the pot, or the nearest legal size; call if no raise is allowed."""
        total = self._state.pot_raise(share)
        return Action("raise", total) if total else CALL

    def __repr__(self) -> str:
        board = f" on {format_cards(self._board)}" if self._board else ""
        return (
            f"<View of seat {self.seat}: {format_cards(self._hole)}{board}, "
            f"pot {self.pot}; may {choices(self._state)}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        kinds = {"fold": FOLD, "check": CALL, "call": CALL}
        actions = [kinds.get(event.kind) or Action("raise", event.to) for event in self.history]
        return rebuild, (self.setup, self.names, self._hole, self._board, actions, self.tournament)


def rebuild(
    setup: Setup,
    names: tuple[str, ...],
    hole: Cards,
    board: Cards,
    actions: Sequence[Action],
    stage: Stage | None = None,
) -> View:
    """The view of whoever is to act after `actions`."""
    states = [opening(setup)]
    for action in actions:
        states.append(advance(states[-1], action))
    view = View()
    view._context, view._state, view._hole, view._board = (
        (setup, names, states, stage),
        states[-1],
        hole,
        board,
    )
    return view


def betting_of(view: View) -> Betting:
    """The engine's state behind a view, for the layers that look ahead."""
    return view._state


def states_of(view: View) -> list[Betting]:
    """The engine's state after each move so far. It is quicker to read than `history`."""
    return view._context[2][1 : view._state.steps + 1]


def events_of(view: View) -> list[Event]:
    """Every event that the view's seat has seen in this hand."""
    setup, names, states, _ = view._context
    holes = [view.hole if seat == view.seat else () for seat in range(len(names))]
    events = list(story.dealing(setup, names, holes))
    for state in states[1 : view._state.steps + 1]:
        move = story.decision(state, names)
        events += [move, *story.aftermath(state, move.street, names, view.board)]
    return events
