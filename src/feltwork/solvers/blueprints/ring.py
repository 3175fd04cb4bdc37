"""A solved strategy for three or more seats, and its file."""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import CLASS_NAMES
from feltwork.solvers.abstraction import ring_cards
from feltwork.solvers.abstraction.betting_round import (
    POT_KIND_WEIGHTS,
    SPOT_WEIGHTS,
    STREET_START_WEIGHTS,
    PotKind,
    Spot,
    StreetStart,
)
from feltwork.solvers.abstraction.translation import translate
from feltwork.solvers.cfr.solver import Singles
from feltwork.solvers.cfr.tree import CALL_SIZE
from feltwork.solvers.strategy_file import Location, damaged, load_arrays, save_arrays

KIND = "ring blueprint"
FOLDER = Path(__file__).parent
SHIPPED_STACKS_BB = (10, 20, 40, 100)  # in no-limit; limit has the last alone
PREFLOP = 0  # the number of the pre-flop tree, and of its table
MOST_MOVES = 6
WHOLE = 240  # A chance is stored as so many parts.
SAME_SPOT = 1e-4  # of distance
# Parts go by the high bits of the part before them, which is the next weaker bucket's.
FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 1, "lc": 4, "lp": 0, "pb": 0}]

Ints = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class RingBlueprint:
    """Decisions are grouped in trees, one for each way into a street, and trees in tables.

    A table holds the chances of one street of one kind of pot, as rows x classes of board x
    buckets. It stays packed until a hand needs it. The rows of calls are blank, since a call gets
    the parts that are left. Tables 1 to 3 are the flop, turn and river of one kind, and so on.
    """

    limit: bool
    stack: float  # big blinds
    spots: Singles  # by decision: its `Spot`,
    faced: Singles  # the bet that it faces, in pots,
    sizes: Singles  # its moves' sizes, padded with NaN,
    rows: Ints  # and the first of its rows
    trees: Ints  # by tree: its table, its first decision, and one past its last
    starts: Singles  # by tree: its `StreetStart`
    kinds: Singles  # by kind of pot: its `PotKind` and log depth,
    flops: Ints  # and its flop's tree
    shapes: Ints  # by table: its shape,
    references: Singles  # the range by which its buckets rank a hand,
    ends: Ints  # and where its bytes end
    packed: NDArray[np.uint8]
    name: str = ""
    _tables: dict[int, NDArray[np.uint8]] = field(default_factory=dict)

    def nearest_flop(self, kind: PotKind, log_depth: float) -> tuple[float, int]:
        """The distance to the most alike kind of pot, and the tree of its flop."""
        distances = np.abs(self.kinds - np.float32([*kind, log_depth])) @ POT_KIND_WEIGHTS
        return float(distances.min()), int(self.flops[distances.argmin()])

    def nearest_tree(self, flop: int, street: int, start: StreetStart) -> int:
        """The most alike way into a turn or a river, in the kind of pot that had this flop."""
        found = np.flatnonzero(self.trees[:, 0] == self.trees[flop, 0] + street - 1)
        distances = np.abs(self.starts[found] - np.float32(start)) @ STREET_START_WEIGHTS
        return int(found[distances.argmin()])

    def nearest_decisions(self, tree: int, spot: Spot, faced: float) -> list[tuple[int, float]]:
        """The most alike decision, or the two between whose bets this one lies, with weights."""
        _, first, end = self.trees[tree].tolist()
        distances = (np.abs(self.spots[first:end] - np.float32(spot)) * SPOT_WEIGHTS).sum(axis=1)
        nearest = self.spots[first + distances.argmin()]
        close = first + np.flatnonzero(distances <= distances.min() + SAME_SPOT)
        alike = close[(self.spots[close] == nearest).all(axis=1)]
        alike = alike[self.faced[alike].argsort(kind="stable")]
        readings = translate(faced, self.faced[alike].tolist())
        return [(int(alike[place]), weight) for place, weight in readings]

    def moves(self, decision: int) -> list[float]:
        """In pots: a fold if chips are owed, a call, and raises up to all-in."""
        return [size for size in self.sizes[decision].tolist() if size == size]

    def chances(self, table: int, decision: int, board_class: int) -> NDArray[np.float64]:
        """Moves x buckets."""
        moves, row = self.moves(decision), self.rows[decision]
        parts = self._table(table)[row : row + len(moves), board_class].astype(float)
        parts[moves.index(CALL_SIZE)] = np.maximum(WHOLE - parts.sum(axis=0), 0)
        chances: NDArray[np.float64] = parts / parts.sum(axis=0)
        return chances

    def save(self, path: Location) -> None:
        save_arrays(path, KIND, {name: getattr(self, name) for name in STORED})

    def _table(self, number: int) -> NDArray[np.uint8]:
        if number not in self._tables:
            packed = self.packed[self.ends[number - 1] if number else 0 : self.ends[number]]
            unpacker, shape = (
                lzma.LZMADecompressor(lzma.FORMAT_RAW, None, FILTERS),
                self.shapes[number],
            )
            try:
                parts = unpacker.decompress(packed.tobytes(), int(shape.prod()))
                self._tables[number] = np.frombuffer(parts, np.uint8).reshape(shape)
            except (lzma.LZMAError, ValueError):
                raise damaged(self.name, KIND) from None
        return self._tables[number]


STORED = [each.name for each in fields(RingBlueprint)][:-2]


def pack(tables: Sequence[NDArray[np.uint8]]) -> dict[str, Any]:
    """The fields of a `RingBlueprint` that hold these tables."""
    packed = [lzma.compress(table.tobytes(), lzma.FORMAT_RAW, filters=FILTERS) for table in tables]
    return {
        "shapes": np.array([table.shape for table in tables], np.int32),
        "ends": np.cumsum([len(each) for each in packed], dtype=np.int32),
        "packed": np.frombuffer(b"".join(packed), np.uint8),
    }


def load_ring(path: Location) -> RingBlueprint:
    held: dict[str, Any] = load_arrays(path, KIND, STORED)
    try:
        held |= {"limit": bool(held["limit"]), "stack": float(held["stack"])}
        if _is_sound(blueprint := RingBlueprint(**held, name=str(path))):
            return blueprint
    except (ValueError, TypeError, IndexError):
        pass
    raise damaged(path, KIND)


@cache
def shipped_ring(limit: bool, stack: int) -> RingBlueprint:
    """`stack` is one of `SHIPPED_STACKS_BB`."""
    return load_ring(FOLDER / ("ring-limit.npz" if limit else f"ring{stack}.npz"))


def _is_sound(held: RingBlueprint) -> bool:
    decisions, tables = len(held.faced), len(held.shapes)
    table, first, end = held.trees.T
    classes = (ring_cards.FINE_CLASSES, ring_cards.COARSE_CLASSES)
    allowed = [[(each[s], ring_cards.BUCKETS[s]) for each in classes] for s in range(3)]
    shapes = [tuple(shape[1:]) for shape in held.shapes.tolist()]
    last_rows = held.rows + np.isfinite(held.sizes).sum(axis=1)
    return bool(
        held.stack > 0
        and held.spots.shape == (decisions, len(SPOT_WEIGHTS))
        and held.starts.shape == (len(table), len(STREET_START_WEIGHTS))
        and held.kinds.shape == (len(held.flops), len(POT_KIND_WEIGHTS))
        and held.references.shape == (tables, len(CLASS_NAMES))
        and held.references.dtype == np.float32
        and held.references.min() > 0
        and len(held.ends) == tables
        and shapes[PREFLOP] == (1, len(CLASS_NAMES))
        and all(shape in allowed[number % 3] for number, shape in enumerate(shapes[1:]))
        and set(table.tolist()) == set(range(tables))
        and (table[held.flops] % 3 == 1).all()
        and tables % 3 == 1
        and first[0] == 0
        and (first[1:] == end[:-1]).all()
        and (held.sizes == CALL_SIZE).any(axis=1).all()
        and held.rows.min() >= 0
        and (last_rows <= np.repeat(held.shapes[table, 0], end - first)).all()
    )
