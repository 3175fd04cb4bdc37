"""Boards that play alike: exactly, but for the names of the suits, or roughly, by their texture."""

from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLE_CARDS

CLASSES = (1, 22, 14, 5)  # on each street
TEN, QUEEN, ACE = 8, 10, 12


def board_class(board: Cards) -> int:
    if not board:
        return 0
    ranks = sorted(card >> 2 for card in board)
    suits = [card & 3 for card in board]
    suited, paired = max(map(suits.count, range(4))), len(set(ranks)) < len(ranks)
    run = most_of_a_straight(ranks)
    height = (ranks[-1] >= TEN) + (ranks[-1] >= QUEEN) + (ranks[-1] == ACE)
    if len(board) == 3:
        if paired:
            return 16 + 2 * (suited == 2) + (ranks[1] >= TEN)
        return 20 + (height > 1) if suited == 3 else 8 * (suited == 2) + 4 * (run == 3) + height
    if len(board) == 4:
        if suited == 4 or run == 4:
            return 12 + (suited == 4)
        return 6 * paired + 3 * (suited == 3) + max(height - 1, 0)
    return 4 if suited > 3 or run > 3 else 2 * paired + (suited == 3)


def most_of_a_straight(ranks: list[int]) -> int:
    bits = sum(2 << rank for rank in set(ranks)) | (ACE in ranks)
    return max((bits >> low & 31).bit_count() for low in range(10))


def renamed(board: Cards) -> tuple[Cards, NDArray[np.intp]]:
    """One board for all that differ only in their suits' names, and each hole's place on it."""
    masks = [0] * 4
    for card in board:
        masks[card & 3] |= 1 << (card >> 2)
    order = sorted(range(4), key=masks.__getitem__)
    names = tuple(map(order.index, range(4)))
    return tuple(sorted(DECK[card & ~3 | names[card & 3]] for card in board)), _places()[names]


@cache
def distinct_flops() -> dict[Cards, int]:
    """The 1,755 flops that `renamed` gives, each with its number."""
    flops = np.array(list(combinations(range(len(DECK)), 3)))
    masks = ((flops[..., None] & 3 == np.arange(4)) << (flops[..., None] >> 2)).sum(axis=1)
    kept = flops[(np.diff(masks) >= 0).all(axis=1)].tolist()
    return {tuple(DECK[card] for card in flop): number for number, flop in enumerate(kept)}


@cache
def _places() -> dict[tuple[int, ...], NDArray[np.intp]]:
    cards, places = HOLE_CARDS.astype(np.intp), {}
    for names in permutations(range(4)):
        low, high = np.sort(cards & ~3 | np.take(names, cards & 3)).T
        places[names] = high * (high - 1) // 2 + low
    return places
