"""Rounds a ring solve's average strategy into a blueprint that packs small."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.solvers.abstraction.ring_preflop import Decision
from feltwork.solvers.blueprints.parts import whole_parts
from feltwork.solvers.blueprints.ring import PREFLOP, WHOLE, RingBlueprint, pack
from feltwork.solvers.blueprints.ring_builder import NO_START, index_arrays, preflop_table
from feltwork.solvers.cfr.solver import Singles
from feltwork.solvers.cfr.tree import CALL_SIZE
from feltwork.solvers.training.ring import RingJob
from feltwork.solvers.training.ring_answers import with_safe_answers
from feltwork.solvers.training.rounding import filled_chances

LEVELS = (10, 6, 5)  # On the flop, turn and river, a chance is a whole number of so many parts.
POOLED = 0.003  # Each class of board gets this share of all classes' play, to steady rare ones.
RARE_VISITS = 9  # an iteration. A decision with fewer has one strategy for all classes of board.


def rounded_ring(job: RingJob) -> RingBlueprint:
    preflop = with_safe_answers(job.tree, job.preflop, job.iterations)
    kept, table = preflop_table(job.tree.decisions, preflop)
    trees: list[tuple[int, Sequence[float], list[tuple[Decision, int]]]] = [
        (PREFLOP, NO_START, kept)
    ]
    tables, references = [table], [np.ones(table.shape[2], np.float32)]
    flops: dict[int, int] = {}
    rare = RARE_VISITS * sum(age * age for age in range(job.iterations + 1))
    for pot in job.pots:
        for root, tree in pot.graph.trees.items():
            flops |= {kind: len(trees) for kind in pot.roots if pot.roots[kind] == root}
            rows = [(each, int(pot.nodes["row"][each.node])) for each in tree.decisions]
            trees.append((len(tables) + tree.street - 1, tree.start, rows))
        for cumulative, levels in zip(pot.cumulative, LEVELS, strict=True):
            here = [each for number, _, rows in trees if number == len(tables) for each in rows]
            tables.append(_parts(cumulative, here, levels, rare))
            references.append(job.reference(pot))
    kinds: dict[str, Any] = {
        "kinds": np.array([(*kind, job.tree.depths[kind]) for kind in job.kinds], np.float32),
        "flops": np.array([flops[kind] for kind in range(len(job.kinds))], np.int32),
        "references": np.array(references),
    }
    return RingBlueprint(job.limit, job.stack, **index_arrays(trees), **kinds, **pack(tables))


def _parts(
    cumulative: Singles, decisions: list[tuple[Decision, int]], levels: int, rare: float
) -> NDArray[np.uint8]:
    """Rows x classes of board x buckets. A decision whose sums are under `rare` is pooled."""
    classes, count, buckets = cumulative.shape
    parts = np.zeros((count, classes, buckets), np.uint8)
    pooled = POOLED * cumulative.sum(axis=0)
    for moves in sorted({len(decision.sizes) for decision, _ in decisions}):
        alike = [(decision, row) for decision, row in decisions if len(decision.sizes) == moves]
        rows = np.array([range(row, row + moves) for _, row in alike])
        calls = np.array([decision.sizes for decision, _ in alike]) == CALL_SIZE
        common = pooled[rows].sum(axis=(1, 2), keepdims=True) >= POOLED * rare
        for board_class, table in enumerate(cumulative):
            chances = filled_chances(common * table[rows] + pooled[rows], 0, calls)
            scaled = whole_parts(chances, levels) * (WHOLE // levels)
            parts[rows, board_class] = np.where(calls[..., None], 0, scaled)
    return parts
