"""Deals from a seed."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from feltwork.cards.card import DECK, Cards

_SHUFFLE_BLOCK_DEALS = 1_000

Deal: TypeAlias = tuple[tuple[Cards, ...], Cards]  # a hole for each seat, and the board


def shuffled(seed: int, deals: int, seats: int) -> Iterator[Deal]:
    # NumPy promises that the raw stream never changes, which it does not for its shuffles.
    stream = np.random.PCG64DXSM(seed)
    deck = np.array(DECK, dtype=object)
    for dealt in range(0, deals, _SHUFFLE_BLOCK_DEALS):
        keys = stream.random_raw((min(_SHUFFLE_BLOCK_DEALS, deals - dealt), len(DECK)))
        # Sorting random keys shuffles the cards that ride in their low bits.
        order = np.sort(keys << 6 | np.arange(len(DECK), dtype=np.uint64))[:, : 5 + 2 * seats] & 63
        columns = deck[order.T].tolist()
        holes = (zip(*columns[5 + 2 * s : 7 + 2 * s], strict=True) for s in range(seats))
        yield from zip(zip(*holes, strict=True), zip(*columns[:5], strict=True), strict=True)
