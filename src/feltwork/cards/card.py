"""One card, and cards as people type them."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import TypeAlias

from feltwork.errors import InputError
from feltwork.text import quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"


class Card(int):
    """A card. As a number it is 0 (2c) to 51 (As): four times the rank's index plus the suit's."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> "Card":
        if isinstance(card, str):
            found = parse_cards(card)
            if len(found) == 1:
                return found[0]
        elif isinstance(card, Integral) and 0 <= card < len(DECK):
            return DECK[card]
        raise InputError(f"{quote(card)} is not one card: write it like 'As', or as 0 to 51.")

    @property
    def rank(self) -> int:
        """2 to 14, where 14 is the ace."""
        return (self >> 2) + 2

    @property
    def suit(self) -> str:
        """`c`, `d`, `h` or `s`."""
        return SUITS[self & 3]

    def __repr__(self) -> str:
        return RANKS[self >> 2] + SUITS[self & 3]

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __bool__(self) -> bool:
        return True


DECK: tuple[Card, ...] = tuple(int.__new__(Card, index) for index in range(52))
Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Iterable[int | str]

_BY_NAME = {str(card).lower(): card for card in DECK}


def parse_cards(cards: CardsLike) -> Cards:
    """Read `"AsKd"`, `"as 10h"` or a sequence of cards. No card may come twice."""
    if not isinstance(cards, str):
        return tuple(Card(card) for card in cards)
    return tuple(_BY_NAME[name] for name in re.findall(r"\w\w", cards.lower()))


def format_cards(cards: Iterable[Card]) -> str:
    """`AsKd`."""
    return "".join(map(repr, cards))
