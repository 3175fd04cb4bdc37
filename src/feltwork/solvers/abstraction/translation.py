"""Between the sizes of bet in a blueprint and those at the table."""

from bisect import bisect_left
from collections.abc import Sequence

from feltwork._native import Betting
from feltwork.games.action import CALL, FOLD, Action
from feltwork.solvers.abstraction.betting import largest, pots
from feltwork.solvers.cfr.tree import CALL_SIZE

# The blueprint's all-in is a real one unless the real stacks are this much deeper, in pots.
DEEPER = 1.7
NEARLY_ALL = 0.75  # of what is behind


def translate(size: float, known: Sequence[float]) -> list[tuple[int, float]]:
    """The places in `known`, which rises, that a size is taken for, each with its chance.

    This is the pseudo-harmonic mapping of Ganzfried and Sandholm (2013).
    """
    above = bisect_left(known, size)
    if above in (0, len(known)):
        return [(min(above, len(known) - 1), 1.0)]
    low, high = known[above - 1], known[above]
    chance = (high - size) * (1 + low) / ((high - low) * (1 + size))
    return [(above - 1, chance), (above, 1 - chance)]


def to_legal_actions(state: Betting, sizes: Sequence[float]) -> list[Action]:
    """The legal action that stands for each move of a blueprint's node. Its last raise is all-in."""
    passive = [size for size in sizes if size <= CALL_SIZE]
    actions = [FOLD if size < CALL_SIZE and state.to_call else CALL for size in passive]
    if len(passive) == len(sizes) or not state.can_raise:
        return actions + [CALL] * (len(sizes) - len(passive))
    most, level = largest(state), max(state.bets)
    totals = [state.pot_raise(size) for size in sizes[len(passive) :]]
    if pots(state, most) < DEEPER * sizes[-1]:
        totals[-1] = most
    nearly_all = level + NEARLY_ALL * (most - level)
    return actions + [Action("raise", most if total > nearly_all else total) for total in totals]
