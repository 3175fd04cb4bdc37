"""A view as a row of numbers, for a learner. native/observation.hpp works them out."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from types import MappingProxyType
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork._native import FEATURES, MenuShares, Observer
from feltwork.cards.holes import HOLE_CLASSES
from feltwork.cards.preflop import preflop_table
from feltwork.errors import InputError
from feltwork.games.view import View
from feltwork.text import quote

Observations: TypeAlias = NDArray[np.float32]
Moves: TypeAlias = NDArray[np.int64]  # each the total that it raises to, or one of these:
MASKED, FOLD_MOVE, CALL_MOVE = -2, -1, 0

FEATURES_VERSION = 1
_WIDTHS = {
    "hole": 52,
    "board": 52,
    "street": 4,
    "high_rank": 1,
    "low_rank": 1,
    "pair": 1,
    "suited": 1,
    "strength": 1,
    "category": 9,
    "flush_draw": 1,
    "straight_draw": 1,
    "board_rank": 1,
    "board_pairs": 1,
    "board_suited": 1,
    "pot": 1,
    "to_call": 1,
    "min_raise": 1,
    "max_raise": 1,
    "effective_stack": 1,
    "pot_odds": 1,
    "depth": 1,
    "opponents": 1,
    "position": 1,
    "raises": 4,
    "seats": 100,
}
LAYOUT = MappingProxyType(
    {
        name: slice(end - width, end)
        for (name, width), end in zip(_WIDTHS.items(), accumulate(_WIDTHS.values()), strict=True)
    }
)
"""Where each part lies in an observation."""

_NO_RAISES = MenuShares([])


def features(view: View) -> Observations:
    """The observation that a `VectorEnv` gives for this view: 240 float32 values from 0 to 1.

    `LAYOUT` says where each part lies. If the view's hole is unknown, the parts on it are 0.
    """
    if not isinstance(view, View):
        raise InputError(f"features needs a View, not {quote(view)}.")
    row: Observations = observe([view], _NO_RAISES, 2)[0][0]
    return row


def observe(views: Sequence[View], menu: MenuShares, actions: int) -> tuple[Observations, Moves]:
    """For each view, its observation and the move behind each of a menu's actions."""
    observations, moves = empty_rows(len(views), actions)
    observer().observe(list(views), menu, observations, moves)
    return observations, moves


def empty_rows(rows: int, actions: int) -> tuple[Observations, Moves]:
    return np.empty((rows, FEATURES), np.float32), np.empty((rows, actions), np.int64)


@cache
def observer() -> Observer:
    """Before the flop, a hole's strength is the share of holes with no more equity heads-up."""
    by_class = np.array(preflop_table())[:, 0]
    return Observer((by_class[HOLE_CLASSES] <= by_class[:, None]).mean(axis=1).tolist())
