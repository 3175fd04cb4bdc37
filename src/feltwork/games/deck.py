"""The deal: the cards that a seed gives."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

import numpy as np

from feltwork._native import deal_cards
from feltwork.cards.card import DECK, Cards

BLOCK_DEALS = 100  # shuffled at once; the cards do not depend on it

Deal: TypeAlias = tuple[tuple[Cards, ...], Cards]  # a hole for each seat, and the board


def shuffled(seed: int, deals: int, seats: int) -> Iterator[Deal]:
    """So many deals for so many seats, each from a fresh deck. A seed always gives the same."""
    # NumPy promises that the raw stream never changes, which it does not for its shuffles.
    stream = np.random.PCG64DXSM(seed)
    sizes = (min(BLOCK_DEALS, deals - dealt) for dealt in range(0, deals, BLOCK_DEALS))
    blocks = (deal_cards(stream.random_raw((size, len(DECK))), seats, DECK) for size in sizes)
    return chain.from_iterable(blocks)
