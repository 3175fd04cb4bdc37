"""The heads-up Nash push and call strategies, solved ahead of time for use at the table."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.weights import Floats
from feltwork.checks import number
from feltwork.solvers.pushfold.game import PushFoldGame
from feltwork.solvers.tables import load_table

STEPS_PER_BB = 10
DEEPEST_BB = 25
STACKS_BB = np.arange(1, DEEPEST_BB * STEPS_PER_BB + 1) / STEPS_PER_BB
ANTE_STEP_BB = 0.025
ANTE_STEPS = 10
CERTAIN = 255  # A probability is stored as one byte.
MAX_AMOUNT_BB = 10**18


def nash_ranges(stack: float, *, ante: float = 0.0) -> tuple[Floats, Floats]:
    """The Nash `(push, call)` probabilities heads-up, in a few microseconds.

    Each is a read-only array in the order of `CLASS_NAMES`: `push[class_index(*view.hole)]`. The
    small blind pushes or folds, and the big blind calls or folds. `stack` is the shorter of the
    two stacks before blinds and antes, and `ante` is what each player pays, both in big blinds.

    The answer is that of the nearest game in a shipped table: stacks to 25 in steps of 0.1, antes
    to 0.25 in steps of 0.025. Larger ones get its last entry. `solve_pushfold` solves any game.
    """
    stack = min(number("The stack", stack, 0, MAX_AMOUNT_BB), DEEPEST_BB)
    ante_step = min(round(number("The ante", ante, 0, MAX_AMOUNT_BB) / ANTE_STEP_BB), ANTE_STEPS)
    return _entry(ante_step, max(round(stack * STEPS_PER_BB) - 1, 0))


@cache
def _entry(ante_step: int, stack_step: int) -> tuple[Floats, Floats]:
    both = load_table("pushfold")[ante_step, :, stack_step] / CERTAIN
    both.flags.writeable = False
    return both[0], both[1]


def derive_table() -> NDArray[np.uint8]:
    """By ante, then push or call, then stack, then class."""
    games = [PushFoldGame(STACKS_BB, step * ANTE_STEP_BB) for step in range(ANTE_STEPS + 1)]
    return (np.array([game.solve() for game in games]) * CERTAIN).round().astype(np.uint8)
