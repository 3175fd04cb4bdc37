"""Between the sizes of bet in a blueprint and those at the table."""

from bisect import bisect_left
from collections.abc import Sequence

from feltwork._native import Betting, legal_moves, pseudo_harmonic
from feltwork.games.action import CALL, FOLD, Action


def translate(size: float, known: Sequence[float]) -> list[tuple[int, float]]:
    """The places in `known`, which rises, that a size is taken for, each with its chance.

    This is the pseudo-harmonic mapping of Ganzfried and Sandholm (2013).
    """
    above = bisect_left(known, size)
    if above in (0, len(known)):
        return [(min(above, len(known) - 1), 1.0)]
    chance = pseudo_harmonic(size, known[above - 1], known[above])
    return [(above - 1, chance), (above, 1 - chance)]


def to_legal_actions(state: Betting, sizes: Sequence[float]) -> list[Action]:
    """The legal action for each move of a blueprint's node, whose last raise is all-in."""
    return [to_action(move) for move in legal_moves(state, sizes)]


def to_action(move: int) -> Action:
    """The action for a move as the native code numbers it."""
    return Action("raise", move) if move > 0 else FOLD if move else CALL
