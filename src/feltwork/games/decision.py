"""The decisions of a recorded hand, found by playing its moves through the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.errors import FeltworkError
from feltwork.games.action import Action, action_of
from feltwork.games.engine import opening, raises_nobody
from feltwork.games.event import BOARD_CARDS, DECISIONS, RAISES, Event
from feltwork.games.setup import Setup
from feltwork.games.view import View


@dataclass(frozen=True, slots=True)
class Decision:
    """One move of a recorded hand.

    Attributes:
        view: what the player knew. Its `hole` is empty where the record does not have the cards.
        action: what the player did, with the reason if a bot gave one.
        net: the chips that the player won or lost in the whole hand; None if it stops midway.
    """

    view: View
    action: Action
    net: int | None

    @property
    def player(self) -> str:
        """The name of who decided."""
        return self.view.names[self.view.seat]

    @property
    def hole_known(self) -> bool:
        """Whether the record has the player's cards."""
        return bool(self.view.hole)


def decisions_of(
    setup: Setup,
    names: tuple[str, ...],
    holes: Sequence[Cards],
    board: Cards,
    events: Sequence[Event],
    nets: Sequence[int] | None,
) -> list[Decision]:
    """`Hand.decisions`, from the parts of a hand."""
    states, moves = follow(setup, [event for event in events if event.kind in DECISIONS], board)
    context, made = (setup, names, states, None), []
    for state, move in zip(states, moves, strict=False):
        view = View(context, state, board[: BOARD_CARDS[state.street]], holes[move.seat])
        action = action_of(move).because(move.label, move.detail)
        made.append(Decision(view, action, None if nets is None else nets[move.seat]))
    return made


def follow(setup: Setup, moves: Sequence[Event], board: Cards) -> tuple[list[Betting], list[Event]]:
    """The opening state and the one after each move, and the moves as the engine took them.

    Both stop before the first move that breaks the rules.
    """
    try:
        states, taken = [opening(setup)], []
    except FeltworkError:
        return [], []
    for move in moves:
        state = states[-1]
        if move.seat != state.turn or len(board) < BOARD_CARDS[state.street]:
            break
        if move.kind == "raise" and raises_nobody(state, move.to):
            to = state.bets[move.seat] + state.to_call
            move = move._replace(kind="call", amount=state.to_call, to=to, all_in=False)
        if move.kind not in RAISES:
            states.append(state.fold() if move.kind == "fold" else state.call())
        elif state.min_raise <= move.to <= state.max_raise:
            states.append(state.raise_to(move.to))
        else:
            break
        taken.append(move)
    return states, taken
