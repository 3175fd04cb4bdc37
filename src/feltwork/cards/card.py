"""One card, and cards as people type them."""

import re
from collections.abc import Iterable
from itertools import islice
from numbers import Integral
from typing import TypeAlias

from feltwork.errors import InputError
from feltwork.text import quote

RANKS = "23456789TJQKA"
SUITS = "cdhs"
MAX_TEXT_CHARS = 1_000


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

_BY_NAME = {name: card for card in DECK for name in (repr(card), repr(card).lower())}
# Suit symbols become letters, and the selectors that make them emoji vanish.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b")
_PIECE = re.compile(r"[^\s,;|/\-\[\]()'\"]{1,2}")


def plain_text(text: str) -> str:
    """Cards or a range in lower case, with letters for suit symbols."""
    return text.translate(_PLAIN).lower()


def parse_cards(cards: CardsLike) -> Cards:
    """Read `"AsKd"`, `"as 10h"`, `"A♠, K♦"` or a sequence of cards. No card may come twice."""
    if isinstance(cards, str):
        if len(cards) > MAX_TEXT_CHARS:
            raise InputError(f"{quote(cards)} is too long to be cards.")
        try:
            found = tuple([_BY_NAME[cards[at : at + 2]] for at in range(0, len(cards), 2)])
        except KeyError:
            pieces = _PIECE.findall(plain_text(cards).replace("10", "t"))
            found = tuple(_read_card(piece, cards) for piece in pieces)
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
        # One more than a deck is sure to hold a card twice, so the rest need not be read.
        found = tuple(map(Card, islice(cards, len(DECK) + 1)))
    else:
        raise InputError(f"{quote(cards)} is not cards: write them like 'AsKd', or as a list.")
    if len(set(found)) < len(found):
        twice = next(card for at, card in enumerate(found) if card in found[:at])
        raise InputError(f"{twice} comes twice in {quote(format_cards(found))}.")
    return found


def parse_hole(cards: CardsLike) -> Cards:
    """Read a player's two cards."""
    hole = parse_cards(cards)
    if len(hole) != 2:
        raise InputError(f"A hole has 2 cards, and {quote(format_cards(hole))} has {len(hole)}.")
    return hole


def parse_board(cards: CardsLike) -> Cards:
    """Read a hold'em board: none, three, four or five cards."""
    board = parse_cards(cards)
    if len(board) not in (0, 3, 4, 5):
        text = quote(format_cards(board))
        raise InputError(f"A board has 0, 3, 4 or 5 cards, and {text} has {len(board)}.")
    return board


def _read_card(piece: str, text: str) -> Card:
    if piece in _BY_NAME:
        return _BY_NAME[piece]
    place = "" if piece == text.lower() else f" in {quote(text)}"
    nearest = nearest_card(piece)
    hint = f"Did you mean '{nearest}'? " if nearest else ""
    raise InputError(
        f"{quote(piece.capitalize())}{place} is not a card. "
        f"{hint}A card is a rank ({RANKS}) and a suit ({SUITS})."
    )


def nearest_card(piece: str) -> Card | None:
    """The card that keeps the most of a misspelt one, if it has a rank or a suit to keep."""
    rank = next((c for c in piece.upper().replace("1", "A") if c in RANKS), "")
    suit = next((c for c in piece.lower() if c in SUITS), "")
    return _BY_NAME[(rank or "A") + (suit or "s")] if rank or suit else None


def format_cards(cards: Iterable[Card]) -> str:
    """The `cards` as text without spaces, like `AsKd`."""
    return "".join(map(repr, cards))
