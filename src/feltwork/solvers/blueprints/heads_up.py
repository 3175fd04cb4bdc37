"""A solved strategy for heads-up hold'em, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import log
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.errors import InputError
from feltwork.solvers.abstraction import buckets
from feltwork.solvers.cfr.tree import CALL_SIZE, COUNT, FIRST, FOLD_SIZE, STREET, Tree
from feltwork.solvers.strategy_file import Location, damaged, load_arrays, save_arrays

KIND = "hold'em blueprint"
FOLDER = Path(__file__).parent
SHIPPED_STACKS_BB = (12, 25, 50, 100)  # in no-limit; limit has the last alone
STREETS = tuple(f"street{street}" for street in range(4))


@dataclass(frozen=True, eq=False)
class Blueprint:
    """`parts` has a table of classes x rows x buckets for each street.

    The rows of calls are blank, since a call gets the parts that are left. That packs smaller.
    """

    limit: bool
    stack: float  # big blinds
    tree: Tree
    levels: Sequence[int]
    parts: Sequence[NDArray[np.uint8]]

    def chances(self, node: int, board_class: int) -> NDArray[np.float64]:
        """Moves x buckets."""
        _, street, first, count, row = self.tree.nodes[node].tolist()
        parts = self.parts[street][board_class, row : row + count].astype(float)
        call = int(self.tree.sizes[first] != CALL_SIZE)
        parts[call] = np.maximum(self.levels[street] - parts.sum(axis=0), 0)
        chances: NDArray[np.float64] = parts / parts.sum(axis=0)
        return chances

    def bucket_chances(self, node: int, board_class: int, bucket: int) -> list[float]:
        """One column of `chances`."""
        _, street, first, count, row = self.tree.nodes[node].tolist()
        parts: list[int] = self.parts[street][board_class, row : row + count, bucket].tolist()
        parts[int(self.tree.sizes[first] != CALL_SIZE)] = max(self.levels[street] - sum(parts), 0)
        total = sum(parts)
        return [each / total for each in parts]

    def opening_like(self, street: int, behind_pots: float) -> int:
        """The node that opens this street with the stacks nearest to these, in pots."""
        nodes, behind = self._openings[street]
        return int(nodes[np.abs(np.log(behind / behind_pots)).argmin()])

    @cached_property
    def _openings(self) -> list[tuple[NDArray[np.intp], NDArray[np.float64]]]:
        nodes = self.tree.nodes
        parents = np.zeros(len(nodes), np.intp)
        parents[nodes[nodes[:, COUNT] > 0, FIRST]] = np.flatnonzero(nodes[:, COUNT])
        parents = parents[np.maximum.accumulate(np.arange(len(nodes)) * (parents > 0))]
        opens = (nodes[:, COUNT] > 1) & (nodes[:, STREET] > nodes[parents, STREET])
        found = [np.flatnonzero(opens & (nodes[:, STREET] == street)) for street in range(4)]
        return [(at, self.tree.sizes[nodes[at, FIRST] + nodes[at, COUNT] - 1]) for at in found]

    def save(self, path: Location) -> None:
        steps = np.diff(self.tree.nodes.T, prepend=0).astype(np.int32)  # small numbers pack well
        about: dict[str, Any] = {
            "limit": self.limit,
            "stack": self.stack,
            "buckets": buckets.digest(),
        }
        tree: dict[str, Any] = {
            "levels": self.levels,
            "nodes": steps,
            "sizes": self.tree.sizes.astype(np.float32),
        }
        save_arrays(path, KIND, about | tree | dict(zip(STREETS, self.parts, strict=True)))


def load_blueprint(path: Location) -> Blueprint:
    names = ("limit", "stack", "buckets", "levels", "nodes", "sizes", *STREETS)
    held = load_arrays(path, KIND, names)
    try:
        if int(held["buckets"]) != buckets.digest():
            raise InputError(f"{path} was solved with other buckets than this release has.")
        nodes = np.ascontiguousarray(held["nodes"].cumsum(axis=1, dtype=np.int32).T)
        tree = Tree(nodes, np.zeros(0, np.float32), held["sizes"].astype(float))
        parts, levels = [held[name] for name in STREETS], list(map(int, held["levels"]))
        if _fits(tree, parts) and len(levels) == len(STREETS) and min(levels) > 0:
            return Blueprint(bool(held["limit"]), float(held["stack"]), tree, levels, parts)
    except InputError:
        raise
    except (ValueError, TypeError, IndexError, OverflowError):
        pass
    raise damaged(path, KIND)


def shipped(limit: bool, stack: float) -> Blueprint:
    """The one for the nearest stack, in big blinds."""
    if limit:
        return _shipped("limit")
    return _shipped(f"nolimit{min(SHIPPED_STACKS_BB, key=lambda bb: abs(log(stack / bb)))}")


@cache
def _shipped(name: str) -> Blueprint:
    return load_blueprint(FOLDER / f"{name}.npz")


def _fits(tree: Tree, parts: Sequence[NDArray[np.uint8]]) -> bool:
    _, street, first, count, row = tree.nodes.T
    rows = np.array([tree.rows(each) for each in range(len(parts))])
    shapes = [(c, r, b) for (c, b), r in zip(buckets.SHAPES, rows, strict=True)]
    return (
        [table.shape for table in parts] == shapes
        and all(table.dtype == np.uint8 for table in parts)
        and tree.sizes.shape == first.shape
        and tree.nodes[:, STREET:].min() >= 0
        and bool(((first + count <= len(first)) & (row + count <= rows[street])).all())
        and _every_node_calls(tree)
    )


def _every_node_calls(tree: Tree) -> bool:
    first = tree.nodes[tree.nodes[:, COUNT] > 0, FIRST]
    calls = tree.sizes[first + (tree.sizes[first] == FOLD_SIZE)]
    return bool(np.isfinite(tree.sizes).all() and (calls == CALL_SIZE).all())
