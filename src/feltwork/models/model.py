"""The one interface of opponent models."""

import sys
import traceback
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork._native import Betting
from feltwork.cards.holes import HOLES
from feltwork.errors import InputError
from feltwork.games.event import Event
from feltwork.games.situation import Situation, betting_of

Floats: TypeAlias = NDArray[np.float64]

# The columns of a prediction. A raise is classed by what it adds, in pots after the call.
FOLD, CALL, SMALL, MEDIUM, LARGE = range(5)
MOVES = 5
RAISE_BOUNDS_POTS = (0.6, 1.5)
RAISE_SIZES_POTS = (0.5, 1.0, 3.0)  # what each class raises in a rollout
# No action counts as less likely than this, so one that a model rules out wipes no range out.
LEAST_LIKELIHOOD = 1e-6


class Model:
    """Says how a player acts with each hole. Only `predict` is needed."""

    def predict(self, situation: Situation) -> ArrayLike:
        """P(action | hole) for the seat to act: a row for each hole of `HOLES`.

        The columns are fold, call and raise; or fold, call, and a small, medium and large raise.
        """
        raise NotImplementedError(f"{type(self).__name__} has no predict method")


class Sound(Model):
    """A model whose predictions need no checking. Built-in models are; users' are wrapped."""

    def predict(self, situation: Situation) -> Floats:
        raise NotImplementedError

    def for_rollouts(self) -> "Sound":
        """The model to tabulate. Equal models share a table, so it must not change."""
        return self


class Checked(Sound):
    """A user's model. Those with one `key` are taken to be alike."""

    def __init__(self, model: Model, key: object) -> None:
        self._model, self._key = model, key

    def predict(self, situation: Situation) -> Floats:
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
            rows = rows[:, [FOLD, CALL, SMALL, SMALL, SMALL]] / (1, 1, 3, 3, 3)
        rows[rows.sum(axis=1) == 0, CALL] = 1  # as for holes that the board blocks
        rows /= rows.sum(axis=1, keepdims=True)
        return rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Checked) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def failure(error: Exception) -> str:
    """What went wrong in a user's code, and where."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not frame.filename.startswith(("<", sys.prefix))]
    place = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {error}"


def raise_class(state: Betting, total: int) -> int:
    added = min(total, state.cover) - state.bets[state.turn] - state.to_call
    pots = added / (state.pot + state.to_call)
    return SMALL + sum(pots > bound for bound in RAISE_BOUNDS_POTS)


def legal_columns(state: Betting) -> list[int]:
    """What each column counts as here: itself, or the nearest move that the rules allow."""
    passive = [FOLD if state.to_call else CALL, CALL]
    if not state.can_raise:
        return [*passive, CALL, CALL, CALL]
    low, high = raise_class(state, state.min_raise), raise_class(state, state.max_raise)
    return [*passive, low, min(max(MEDIUM, low), high), high]


def column_of(state: Betting, event: Event) -> int:
    if event.kind in ("bet", "raise"):
        return raise_class(state, event.to)
    return FOLD if event.kind == "fold" else CALL


def likelihood(prediction: Floats, situation: Situation, event: Event) -> Floats:
    """The chance, by hole, of the move that was made. It is never quite zero."""
    state = betting_of(situation)
    made = column_of(state, event)
    chance = prediction @ [float(column == made) for column in legal_columns(state)]
    return np.maximum(chance, LEAST_LIKELIHOOD)
