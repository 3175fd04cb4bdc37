"""Whether a bot's moves come as often as its policy says.

Each test scores a move from 0 to 1, and adds up the score less its stated mean, and its variance.
"""

import numpy as np

from feltwork.cards.versus_random import equity_vs_random
from feltwork.cards.weights import Floats
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.table import Table
from feltwork.stats.aivat.choice import StatedMove

# An honest sum strays this far in under one run in 100,000, however often it is looked at.
MAX_STANDARD_ERRORS, SLACK_MOVES = 5, 5
# The sums and their variances, by street, by weak or strong hole, and by test.
DRIFT_SHAPE = (2, len(STREETS), 2, 5)
WEAK, STRONG = range(2)


def strays(excess: Floats, variance: Floats, largest_step: float = 1.0) -> bool:
    """Whether any sum in `excess` is further from zero than its `variance` allows.

    `largest_step` is the most that one move can add, for slack in small samples.
    """
    allowed = MAX_STANDARD_ERRORS * abs(variance) ** 0.5 + SLACK_MOVES * largest_step
    return bool((abs(excess) > allowed).any())


def note_drift(sums: Floats, table: Table, step: int, choice: StatedMove) -> None:
    """Add to `sums` the stated move `choice`, made at `step` of `table`.

    The tests are for a fold, a call, a raise, the raise's size, and the move's own probability.
    """
    actions, chances, state = choice.actions, choice.chances, table.states[step]
    if chances[choice.taken] == 1:
        return
    kinds = [[action.kind == kind for action in actions] for kind in ("fold", "call", "raise")]
    amounts = np.array([action.amount for action in actions])
    scores = np.array([*kinds, amounts / max(amounts.max(), 1), chances])
    scores -= (scores @ chances)[:, None]
    equity = equity_vs_random(table.holes[state.turn], table.board[: BOARD_CARDS[state.street]])
    strength = STRONG if equity > 0.5 else WEAK
    sums[:, state.street, strength] += scores[:, choice.taken], scores * scores @ chances


def drifts(sums: Floats) -> bool:
    """Whether `sums` fail a test: by street and strength, or pooled, which shows a slight drift."""
    return any(strays(*sums.sum(axis=axes)) for axes in ((), (1,), (2,), (1, 2)))
