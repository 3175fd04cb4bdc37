"""The one interface of opponent models."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork._native import Betting
from feltwork.cards.holes import HOLES
from feltwork.errors import InputError
from feltwork.games.situation import Situation, betting_of

Floats: TypeAlias = NDArray[np.float64]

# The columns of a prediction. A raise is classed by what it adds, in pots after the call.
FOLD, CALL, SMALL, MEDIUM, LARGE = range(5)
MOVES = 5
RAISE_BOUNDS_POTS = (0.6, 1.5)
RAISE_SIZES_POTS = (0.5, 1.0, 3.0)  # what each class raises in a rollout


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
        given, name = self._model.predict(situation), type(self._model).__name__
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


def raise_class(state: Betting, total: int) -> int:
    added = total - state.bets[state.turn] - state.to_call
    pots = added / (state.pot + state.to_call)
    return SMALL + sum(pots > bound for bound in RAISE_BOUNDS_POTS)


def likelihood(prediction: Floats, situation: Situation, kind: str, total: int) -> Floats:
    """The chance, by hole, of the move that was made.

    A move that the model predicts but the rules forbid counts as the nearest legal one.
    """
    state, picked = betting_of(situation), np.zeros(MOVES)
    if kind == "fold":
        picked[FOLD] = 1
    elif kind in ("check", "call"):
        picked[CALL if state.to_call else FOLD : SMALL if state.can_raise else MOVES] = 1
    else:
        made = raise_class(state, total)
        first = SMALL if made == raise_class(state, state.min_raise) else made
        last = LARGE if made == raise_class(state, state.max_raise) else made
        picked[first : last + 1] = 1
    return prediction @ picked
