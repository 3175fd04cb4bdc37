"""Rounds a solver's sums into a blueprint that packs small."""

import numpy as np
from numpy.typing import NDArray

from feltwork.solvers.blueprints.heads_up import Blueprint
from feltwork.solvers.blueprints.parts import whole_parts
from feltwork.solvers.cfr.solver import Singles, Solver
from feltwork.solvers.cfr.tree import CALL_SIZE, COUNT, FIRST, ROW, STREET

# On each street, a chance is a whole number of so many parts. No-limit has fewer, to pack small.
LIMIT_LEVELS, NO_LIMIT_LEVELS = (200, 24, 16, 16), (200, 16, 10, 6)
UNREACHED = 1e-6  # of the weight of the street's most visited bucket


def rounded(solver: Solver, limit: bool, stack: float) -> Blueprint:
    """A solver's average strategy."""
    nodes, tables = solver.tree.nodes, []
    levels = LIMIT_LEVELS if limit else NO_LIMIT_LEVELS
    for street, sums in enumerate(solver.cumulative_strategy):
        parts, least = np.zeros(sums.shape, np.uint8), UNREACHED * sums.max(initial=0)
        here = nodes[(nodes[:, STREET] == street) & (nodes[:, COUNT] > 0)]
        for count in np.unique(here[:, COUNT]):
            alike = here[here[:, COUNT] == count]
            rows = alike[:, ROW, None] + np.arange(count)
            calls = solver.tree.sizes[alike[:, FIRST, None] + np.arange(count)] == CALL_SIZE
            for kept, table in zip(parts, sums, strict=True):
                chances = filled_chances(table[rows], least, calls)
                kept[rows] = whole_parts(chances, levels[street]) * ~calls[..., None]
        tables.append(parts)
    return Blueprint(limit, stack, solver.tree, levels, tables)


def filled_chances(sums: Singles, least: float, calls: NDArray[np.bool_]) -> Singles:
    """Nodes x moves x buckets. A bucket that never gets there plays as the nearest that does.

    Where none does, the weaker half check or fold, and the rest call.
    """
    places = np.arange(sums.shape[2])
    reached = sums.sum(axis=1) > least
    below = np.maximum.accumulate(np.where(reached, places, -2 * len(places)), axis=1)
    above = np.minimum.accumulate(np.where(reached, places, 3 * len(places))[:, ::-1], axis=1)
    source = np.where(places - below <= above[:, ::-1] - places, below, above[:, ::-1])
    filled = np.take_along_axis(sums, source.clip(0, len(places) - 1)[:, None], axis=2)
    first = np.arange(sums.shape[1])[:, None] == 0
    plain = np.where(places < len(places) / 2, first, calls[..., None])
    filled = np.where(reached.any(axis=1)[:, None, None], filled, plain)
    chances: Singles = filled / filled.sum(axis=1, keepdims=True)
    return chances
