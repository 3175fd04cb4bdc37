"""The hot loops, built from native/."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

def evaluate(cards: Sequence[int], /) -> int: ...
def evaluate_many(rows: NDArray[np.integer[Any]], ranks: NDArray[np.int32]) -> bool:
    """Fill `ranks`. False if a row has a number that is no card, or a card twice."""

def equity_vs_random(
    hole: Sequence[int], board: Sequence[int], opponents: int, rounds: int = ...
) -> float: ...
def use_avx2(wanted: bool, /) -> bool:
    """Choose the tuned or the portable path. True if the tuned one is now in use."""
