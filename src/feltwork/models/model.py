"""The one interface of opponent models."""

import sys
import traceback
from bisect import bisect_left

import numpy as np
from numpy.typing import ArrayLike

from feltwork._native import Betting
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Floats as Floats
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.event import Event
from feltwork.games.situation import Situation, betting_of

# The columns of a prediction. A raise is classed by what it adds, in pots after the call.
FOLD_COLUMN, CALL_COLUMN, SMALL, MEDIUM, LARGE = range(5)
MOVES = 5
RAISE_BOUNDS_POTS = (0.6, 1.5)
RAISE_SIZES_POTS = (0.5, 1.0, 3.0)  # what each class raises in a rollout
# No action counts as less likely than this, so one that a model rules out wipes no range out.
LEAST_LIKELIHOOD = 1e-6


class Model:
    """An opponent model: says how a player acts with each hole.

    Extend it and define `predict`. An instance can be given as the `model`, `preflop` or `postflop`
    of `advise` and the Bullion bots.
    """

    def predict(self, situation: Situation) -> ArrayLike:
        """P(action | hole) for the seat to act: a row for each hole of `HOLES`.

        The columns are fold, call and raise; or fold, call, and a small, medium and large raise.
        """
        raise NotImplementedError(f"{type(self).__name__} has no predict method")


class ValidModel(Model):
    """A model whose predictions need no checking: a built-in one, or a wrapped `UserModel`."""

    def predict(self, situation: Situation) -> Floats:
        """A 1,326 x 5 array whose rows each add up to 1."""
        raise NotImplementedError

    def for_rollouts(self) -> "ValidModel":
        """The model to tabulate. Equal models share a table, so it must not change."""
        return self


class UserModel(ValidModel):
    """Wraps a user's `model`, and checks its predictions. Those with one `key` count as equal."""

    def __init__(self, model: Model, key: object) -> None:
        self._model, self._key = model, key

    def predict(self, situation: Situation) -> Floats:
        """The user's rows, scaled and in five columns. Raises InputError if they are invalid."""
        name = type(self._model).__name__
        try:
            given = self._model.predict(situation)
        except Exception as error:
            raise InputError(f"{name}.predict failed. {failure(error)}") from error
        try:
            rows = np.array(given, dtype=np.float64)
        except (TypeError, ValueError):
            rows = np.empty(0)
        if rows.shape not in ((len(HOLES), 3), (len(HOLES), MOVES)):
            raise InputError(f"{name}.predict must return 1,326 x 3 or 1,326 x 5 probabilities.")
        if not (np.isfinite(rows).all() and rows.min() >= 0):
            raise InputError(f"{name}.predict returned a negative or undefined probability.")
        if rows.shape[1] == 3:
            rows = rows.repeat((1, 1, 3), axis=1) / (1, 1, 3, 3, 3)  # the sizes share the raise
        rows[rows.sum(axis=1) == 0, CALL_COLUMN] = 1  # as for holes that the board blocks
        rows /= rows.sum(axis=1, keepdims=True)
        return rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UserModel) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def failure(error: Exception) -> str:
    """What went wrong in a user's code, and where."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not frame.filename.startswith(("<", sys.prefix))]
    place = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {error}"


def raise_class(state: Betting, total: int) -> int:
    """`SMALL`, `MEDIUM` or `LARGE`, for a raise to `total` by the seat to act in `state`."""
    added = min(total, state.cover) - state.bets[state.turn] - state.to_call
    pots = added / (state.pot + state.to_call)
    return SMALL + bisect_left(RAISE_BOUNDS_POTS, pots)


def legal_columns(state: Betting) -> list[int]:
    """What each column counts as in `state`: itself, or the nearest move that the rules allow."""
    passive = [FOLD_COLUMN if state.to_call else CALL_COLUMN, CALL_COLUMN]
    if not state.can_raise:
        return [*passive, CALL_COLUMN, CALL_COLUMN, CALL_COLUMN]
    low, high = raise_class(state, state.min_raise), raise_class(state, state.max_raise)
    return [*passive, low, min(max(MEDIUM, low), high), high]


def column_of_action(state: Betting, action: Action) -> int:
    """The column of a prediction for an action of the seat to act in `state`."""
    if action.kind == "raise":
        return raise_class(state, action.amount)
    return FOLD_COLUMN if action.kind == "fold" else CALL_COLUMN


def column_of(state: Betting, event: Event) -> int:
    """The column of a prediction for the decision `event`, which was made in `state`."""
    if event.kind in ("bet", "raise"):
        return raise_class(state, event.to)
    return FOLD_COLUMN if event.kind == "fold" else CALL_COLUMN


def likelihood(prediction: Floats, situation: Situation, event: Event) -> Floats:
    """P(event | hole) for each hole, from a model's `prediction` for `situation`. Never quite 0."""
    state = betting_of(situation)
    made = column_of(state, event)
    chance = prediction @ [float(column == made) for column in legal_columns(state)]
    return np.maximum(chance, LEAST_LIKELIHOOD)
