"""The shipped tables: compressed arrays with a version, made by scripts/solver_tables.py."""

from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from feltwork.solvers.strategy_file import load_arrays, save_arrays

FOLDER = Path(__file__).parent
KIND = "solver table"


@cache
def load_table(name: str) -> NDArray[Any]:
    """A shipped array, read-only since every caller shares it."""
    table = load_arrays(FOLDER / f"{name}.npz", KIND, ["table"])["table"]
    table.flags.writeable = False
    return table


def save_table(name: str, table: NDArray[Any]) -> None:
    """Replace the shipped array of this `name`."""
    save_arrays(FOLDER / f"{name}.npz", KIND, {"table": table})
