"""Lays solved trees out as the arrays of a `RingBlueprint`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.solvers.abstraction.betting_round import StreetStart
from feltwork.solvers.abstraction.ring_preflop import Decision
from feltwork.solvers.blueprints.parts import whole_parts
from feltwork.solvers.blueprints.ring import MOST_MOVES, WHOLE
from feltwork.solvers.cfr.preflop import PreflopSolver
from feltwork.solvers.cfr.tree import CALL_SIZE

NO_START = StreetStart(0, 0, 0, 0, 0, 0, 0)  # of the pre-flop tree
PREFLOP_LEVELS, RARE_PREFLOP_LEVELS = 20, 4  # parts of a chance, on the main lines and off them


def preflop_table(
    decisions: Sequence[Decision], solver: PreflopSolver
) -> tuple[list[tuple[Decision, int]], NDArray[np.uint8]]:
    """The decisions that the table can tell apart, each with its first row, and the rows.

    Of two that look alike, the one on the commoner line stays. Off-book sizes are left out, but for
    all-in, and each decision gets a call, if only one that is never made.
    """
    distinct: dict[object, Decision] = {}
    for decision in sorted(decisions, key=lambda each: each.rarity):
        distinct.setdefault((decision.spot, round(decision.faced, 2)), decision)
    kept: list[tuple[Decision, int]] = []
    rows: list[NDArray[np.uint8]] = []
    for decision in distinct.values():
        levels = RARE_PREFLOP_LEVELS if decision.rarity else PREFLOP_LEVELS
        [parts] = whole_parts(solver.strategy(decision.node)[None], levels) * (WHOLE // levels)
        moves = {
            size: row
            for size, row in zip(decision.sizes, parts, strict=True)
            if row.any() or size < CALL_SIZE or size == decision.sizes[-1]
        }
        moves[CALL_SIZE] = np.zeros_like(parts[0])
        kept.append((decision._replace(sizes=sorted(moves)), len(rows)))
        rows += [moves[size] for size in sorted(moves)]
    return kept, np.array(rows)[:, None]


def index_arrays(
    trees: Sequence[tuple[int, Sequence[float], Sequence[tuple[Decision, int]]]],
) -> dict[str, Any]:
    """Each tree is given as its table, its `StreetStart`, and its decisions with their rows."""
    trees = [(table, start, _like_spots_together(rows)) for table, start, rows in trees]
    decisions = [decision for _, _, rows in trees for decision, _ in rows]
    ends = np.cumsum([len(rows) for _, _, rows in trees])
    padded = [each.sizes + [np.nan] * (MOST_MOVES - len(each.sizes)) for each in decisions]
    tables = [table for table, _, _ in trees]
    return {
        "spots": np.array([decision.spot for decision in decisions], np.float32),
        "faced": np.array([decision.faced for decision in decisions], np.float32),
        "sizes": np.array(padded, np.float32),
        "rows": np.array([row for _, _, rows in trees for _, row in rows], np.int32),
        "trees": np.array([tables, [0, *ends[:-1]], ends], np.int32).T,
        "starts": np.array([start for _, start, _ in trees], np.float32),
    }


def _like_spots_together(rows: Sequence[tuple[Decision, int]]) -> list[tuple[Decision, int]]:
    """Spots keep the order in which they first come, and like ones go by the bet that they face."""
    firsts: dict[tuple[float, ...], int] = {}
    for decision, _ in rows:
        firsts.setdefault(decision.spot, len(firsts))
    return sorted(rows, key=lambda row: (firsts[row[0].spot], row[0].faced))
