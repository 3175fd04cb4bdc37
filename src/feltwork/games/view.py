"""What a seat knows when it is its turn."""

from collections.abc import Sequence
from typing import Any

from feltwork._native import ViewBase
from feltwork.cards.card import Cards, format_cards
from feltwork.cards.versus_random import equity_vs_random
from feltwork.games.action import ACTIONS, CALL, FOLD, Action, action_of
from feltwork.games.engine import advance, choices, opening
from feltwork.games.event import Event, dealer_events, decision_event, opening_events
from feltwork.games.setup import Setup, Stage
from feltwork.games.situation import Situation, states_of

# A measure of how hard bots work that, unlike a clock, is the same in every run.
equities_asked = 0


class View(Situation, ViewBase):
    """What one seat knows when it is to act: its `hole`, and all that a `Situation` has.

    `Bot.act` is given one, and `spot` makes one. It cannot be changed, so it is safe to keep.
    `fold`, `call`, `raise_to` and `raise_pot` only make the action: return it to play it.
    """

    __slots__ = ()

    def equity(self) -> float:
        """The share of the pot that these cards win against random holes for those still in."""
        if self.board:
            global equities_asked
            equities_asked += 1
        return equity_vs_random(self.hole, self.board, len(self._state.live) - 1)

    def fold(self) -> Action:
        """Fold, or check if nothing is owed."""
        return FOLD if self.to_call else CALL

    def call(self) -> Action:
        """Call, or check if nothing is owed."""
        return CALL

    def raise_to(self, total: int) -> Action:
        """Bet or raise to a total for this street, from `min_raise` to `max_raise`."""
        return ACTIONS.make("raise", total, "", "")

    def raise_pot(self, share: float = 1.0) -> Action:
        """Raise by a share of the pot, or the nearest legal size; call if no raise is allowed."""
        total = self._state.pot_raise(share)
        return ACTIONS.make("raise", total, "", "") if total else CALL

    def __repr__(self) -> str:
        board = f" on {format_cards(self.board)}" if self.board else ""
        return (
            f"<View of seat {self.seat}: {format_cards(self.hole)}{board}, "
            f"pot {self.pot}; may {choices(self._state)}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        actions = list(map(action_of, self.history))
        return rebuild, (self.setup, self.names, self.hole, self.board, actions, self.tournament)


def rebuild(
    setup: Setup,
    names: tuple[str, ...],
    hole: Cards,
    board: Cards,
    actions: Sequence[Action],
    stage: Stage | None = None,
) -> View:
    """The view of whoever is to act after `actions`, with this hole and the board so far."""
    states = [opening(setup)]
    for action in actions:
        states.append(advance(states[-1], action))
    return View((setup, names, states, stage), states[-1], board, hole)


def holding(situation: Situation, hole: Cards) -> View:
    """The view that the seat to act would have with this hole."""
    return View(situation._context, situation._state, situation.board, hole)


def events_of(view: View) -> list[Event]:
    """Every event that the view's seat has seen in this hand."""
    setup, names = view.setup, view.names
    holes = [view.hole if seat == view.seat else () for seat in range(len(names))]
    events = list(opening_events(setup, names, holes))
    for state in states_of(view):
        move = decision_event(state, names)
        events += [move, *dealer_events(state, move.street, names, view.board)]
    return events
