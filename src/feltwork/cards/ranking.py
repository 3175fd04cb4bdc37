"""The rank of a hand: one integer, and the higher one wins."""

from enum import IntEnum
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork import _native
from feltwork.cards.card import CardsLike, parse_cards
from feltwork.errors import InputError
from feltwork.text import quote

HAND_SIZES = (5, 6, 7)
# Below its category, a rank has a bit for each card rank that makes the hand, then for each kicker.
CATEGORY_SHIFT_BITS = 26


class Category(IntEnum):
    """The kinds of hand, from the weakest."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


_CATEGORIES = tuple(Category)


def evaluate(cards: CardsLike) -> int:
    """The rank of the best five of 5 to 7 `cards`, given as text or as a sequence.

    The higher rank wins, and equal ranks split. `category` says what kind of hand it is.
    """
    if isinstance(cards, (tuple, list)):
        try:
            return _native.evaluate(cards)
        except (TypeError, ValueError):
            pass  # Cards written as text, or a mistake that is put in words below.
    hand = parse_cards(cards)
    if len(hand) not in HAND_SIZES:
        raise InputError(f"A hand has 5 to 7 cards, and {quote(list(hand))} has {len(hand)}.")
    return _native.evaluate(hand)


def evaluate_many(hands: ArrayLike) -> NDArray[np.int32]:
    """The rank of each row of an n x 5, 6 or 7 array of card numbers, of any integer type."""
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise InputError("Every hand of a batch must have the same number of cards.") from None
    if rows.ndim != 2 or rows.shape[1] not in HAND_SIZES or rows.dtype.kind not in "iu":
        raise InputError(
            "A batch is an array of integers with 5 to 7 cards in each row, "
            f"not of {rows.dtype} with the shape {rows.shape}."
        )
    if not (rows.dtype.isnative and rows.flags.aligned):
        rows = rows.astype(rows.dtype.newbyteorder("="))
    ranks = np.empty(len(rows), np.int32)
    if len(rows) and not _native.evaluate_many(rows, ranks):
        ordered = np.sort(rows)
        twice = (ordered[:, 1:] == ordered[:, :-1]).any(axis=1)
        row = (twice | (ordered[:, 0] < 0) | (ordered[:, -1] > 51)).argmax()
        raise InputError(
            f"Row {row}, {rows[row].tolist()}, must hold different cards, numbered 0 to 51."
        )
    return ranks


def category(rank: int) -> Category:
    """The kind of hand that a rank from `evaluate` stands for."""
    if isinstance(rank, (int, Integral)) and 0 < rank < len(_CATEGORIES) << CATEGORY_SHIFT_BITS:
        return _CATEGORIES[int(rank) >> CATEGORY_SHIFT_BITS]
    raise InputError(f"{quote(rank)} is not a rank: pass what evaluate() returns.")
