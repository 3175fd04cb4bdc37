"""A menu: the few numbered actions from which a learner picks."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork._native import MenuShares
from feltwork.checks import is_whole, positive
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import ACTIONS, CALL, FOLD, Action
from feltwork.games.learning.features import (
    CALL_MOVE,
    FOLD_MOVE,
    MASKED,
    Moves,
    Observations,
    observe,
)
from feltwork.games.policy import as_played
from feltwork.games.view import View
from feltwork.text import count, quote

Masks: TypeAlias = NDArray[np.bool_]
MenuLike: TypeAlias = "Menu | Iterable[float | str]"

DEFAULT_RAISES = ("min", 0.5, 1, "allin")
MOST_RAISES = 62
FOLD_ACTION, CALL_ACTION = 0, 1
_NAMED_SHARES = {"min": 0.0, "allin": math.inf}


class MaskedActionError(IllegalActionError):
    """One `row` of an array of actions is not open."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class Menu:
    """Numbered actions: 0 folds, 1 checks or calls, and the rest raise.

    A raise is brought within the legal sizes. A mask closes a fold when nothing is owed, every
    raise when none is allowed, and all but one of the raises that come to the same total.

    Args:
        raises: each a share of the pot as for `view.raise_pot`, `"min"` for the smallest raise, or
            `"allin"` for the largest.
    """

    def __init__(self, raises: MenuLike = DEFAULT_RAISES) -> None:
        if isinstance(raises, str) or not isinstance(raises, Menu | Iterable):
            raise InputError(f"A menu is a list like {DEFAULT_RAISES}, not {quote(raises)}.")
        given = raises.raises if isinstance(raises, Menu) else raises
        self.raises: tuple[float | str, ...] = tuple(map(_checked_size, given))
        if len(self.raises) > MOST_RAISES:
            raise InputError(f"A menu has at most {MOST_RAISES} raises, not {len(self.raises)}.")
        self.shares = MenuShares(
            [_NAMED_SHARES[size] if isinstance(size, str) else size for size in self.raises]
        )

    @property
    def names(self) -> tuple[str, ...]:
        """A word for each action, like `fold` or `0.5 pot`."""
        sizes = (size if isinstance(size, str) else f"{size:g} pot" for size in self.raises)
        return ("fold", "call", *sizes)

    def mask(self, view: View) -> Masks:
        """Which actions are open in this view."""
        open_actions: Masks = self.observe([view])[1][0] != MASKED
        return open_actions

    def action(self, view: View, number: int) -> Action:
        """The `Action` that a number stands for. Raises IllegalActionError if it is masked."""
        moves = self.observe([view])[1][0]
        if problem := self.problem(number, moves):
            raise IllegalActionError(problem)
        return action_for(int(moves[number]))

    def nearest(self, view: View, action: Action) -> int:
        """The number of the open action that is most like this legal one."""
        return nearest_action(as_played(action, view), self.observe([view])[1][0].tolist())

    def observe(self, views: Sequence[View]) -> tuple[Observations, Moves]:
        """For each view, its observation and the move behind each action."""
        return observe(views, self.shares, len(self))

    def problem(self, number: object, moves: Moves) -> str:
        """Why `number` is not an open action among one table's `moves`; empty if it is."""
        if not is_whole(number):
            problem = f"The action {quote(number)} is not an int"
        elif not 0 <= number < len(self):
            problem = f"There is no action {quote(int(number))}"
        elif moves[number] == MASKED:
            problem = f"Action {number} ({self.names[number]}) is masked"
        else:
            return ""
        names = [f"{at} ({self.names[at]})" for at in np.flatnonzero(moves != MASKED)]
        return f"{problem}. Open: {', '.join(names)}."

    def picked(self, actions: Any, moves: Moves, unit: str = "table") -> Moves:
        """The move that each row's action stands for. An error names the first `unit` at fault."""
        rows = len(moves)
        try:
            numbers = np.asarray(actions)
        except ValueError:  # its items differ in length
            numbers = np.fromiter(actions, object)
        if numbers.shape != (rows,):
            raise InputError(_wrong_shape(numbers.shape, rows, unit))
        if numbers.dtype.kind in "iu" and numbers.min() >= 0 and numbers.max() < len(self):
            chosen: Moves = moves.take(np.arange(0, moves.size, len(self)) + numbers.astype(int))
            if chosen.min() > MASKED:
                return chosen
        given = actions if isinstance(actions, list | tuple) else numbers.tolist()
        for row, number in enumerate(given):
            if problem := self.problem(number, moves[row]):
                problem = f"{unit.capitalize()} {row}: {problem}"
                raise MaskedActionError(problem, row) if is_whole(number) else InputError(problem)
        return self.picked(np.array(given, np.int64), moves)  # ints in an array of objects

    def __len__(self) -> int:
        return 2 + len(self.raises)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Menu) and self.raises == other.raises

    def __hash__(self) -> int:
        return hash(self.raises)

    def __reduce__(self) -> tuple[Any, ...]:
        return Menu, (self.raises,)

    def __repr__(self) -> str:
        return f"Menu({list(self.raises)})"


def action_for(move: int) -> Action:
    if move > CALL_MOVE:
        return ACTIONS.make("raise", move, "", "")
    return FOLD if move == FOLD_MOVE else CALL


def nearest_action(action: Action, moves: Sequence[int]) -> int:
    """Raises are compared by the ratio of their totals. With none on the menu, a raise calls."""
    totals = {at: move for at, move in enumerate(moves) if move > CALL_MOVE}
    if action.kind == "raise" and totals:
        return min(totals, key=lambda at: abs(math.log(totals[at] / action.amount)))
    return FOLD_ACTION if action.kind == "fold" and moves[FOLD_ACTION] != MASKED else CALL_ACTION


def _checked_size(size: object) -> float | str:
    if isinstance(size, str):
        with suppress(ValueError):  # as a command line or a saved array gives it
            size = float(size)
    if not isinstance(size, str):
        return positive("A raise's share of the pot", size)
    if (word := size.lower().replace("-", "")) not in _NAMED_SHARES:
        raise InputError(
            f"A raise on a menu is a share of the pot, 'min' or 'allin', not {quote(size)}. "
            "Fold and call are on every menu."
        )
    return word


def _wrong_shape(shape: tuple[int, ...], rows: int, unit: str) -> str:
    if len(shape) != 1:
        fault = f"{unit} 0 has {'several' if shape else 'none'}"
    else:
        fault = f"{unit} {shape[0]} has none" if shape[0] < rows else f"there is no {unit} {rows}"
    wanted = f"Give one int for each of {count(rows, unit)}"
    return f"{wanted}, not an array of shape {shape}: {fault}."
