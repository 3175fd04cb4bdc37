"""A solved strategy for three or more seats, and its file."""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork._native import RingIndex
from feltwork.solvers.cfr.solver import Singles
from feltwork.solvers.strategy_file import Location, damaged, load_arrays, save_arrays

KIND = "ring blueprint"
FOLDER = Path(__file__).parent
SHIPPED_STACKS_BB = (10, 20, 40, 100)  # in no-limit; limit has the last alone
PREFLOP = 0  # the number of the pre-flop tree, and of its table
MOST_MOVES = 6
WHOLE = 240  # A chance is stored as so many parts.
# Parts go by the high bits of the part before them, which is the next weaker bucket's.
FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 2**20, "lc": 4, "lp": 0, "pb": 0}]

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
    spots: Singles  # by decision: its `Spot` (native/ring_round.hpp),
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

    @cached_property
    def index(self) -> RingIndex:
        """The blueprint as `RingPlayer` searches it. Raises ValueError if it is not sound."""
        arrays = [np.ascontiguousarray(getattr(self, name)) for name in INDEXED]
        return RingIndex(self.stack, *arrays, _Tables(self).__getitem__)

    def save(self, path: Location) -> None:
        save_arrays(path, KIND, {name: getattr(self, name) for name in STORED})


STORED = [each.name for each in fields(RingBlueprint) if each.name != "name"]
INDEXED = STORED[STORED.index("spots") : STORED.index("ends")]


class _Tables(dict[int, NDArray[np.uint8]]):
    """Unpacks a table when it is first asked for, and keeps it, as the index points into it."""

    def __init__(self, blueprint: RingBlueprint) -> None:
        self._packed = np.split(blueprint.packed, blueprint.ends[:-1])
        self._sizes, self._name = blueprint.shapes.prod(axis=1).tolist(), blueprint.name

    def __missing__(self, number: int) -> NDArray[np.uint8]:
        unpacker, size = lzma.LZMADecompressor(lzma.FORMAT_RAW, None, FILTERS), self._sizes[number]
        try:
            parts = unpacker.decompress(self._packed[number].tobytes(), size)
            self[number] = np.frombuffer(parts, np.uint8, size)
        except (lzma.LZMAError, ValueError, IndexError):
            raise damaged(self._name, KIND) from None
        return self[number]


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
        blueprint = RingBlueprint(**held, name=str(path))
        if len(blueprint.flops) and blueprint.index:
            return blueprint
    except (ValueError, TypeError, IndexError):
        pass
    raise damaged(path, KIND)


@cache
def shipped_ring(limit: bool, stack: int) -> RingBlueprint:
    """`stack` is one of `SHIPPED_STACKS_BB`."""
    return load_ring(FOLDER / ("ring-limit.npz" if limit else f"ring{stack}.npz"))
