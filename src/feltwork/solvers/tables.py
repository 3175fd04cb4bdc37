"""The shipped tables: compressed arrays with a version, made by scripts/solver_tables.py."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.errors import FeltworkError
from feltwork.files import atomic_write

FOLDER = Path(__file__).parent
VERSION = 1


@cache
def load_table(name: str) -> NDArray[Any]:
    """A shipped array, read-only since every caller shares it."""
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as file:
        if file["version"] != VERSION:
            raise FeltworkError(f"The table {name} is not version {VERSION}: reinstall feltwork.")
        table: NDArray[Any] = file["table"]
    table.flags.writeable = False
    return table


def save_table(name: str, table: NDArray[Any]) -> None:
    with atomic_write(FOLDER / f"{name}.npz") as file:
        np.savez_compressed(file, version=VERSION, table=table)
