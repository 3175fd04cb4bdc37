"""Amounts, currencies and cards as poker sites write them."""

import re

from feltwork.cards.card import Cards, parse_cards
from feltwork.errors import InputError
from feltwork.history.amounts import CURRENCY_SYMBOLS
from feltwork.history.memo import Memo
from feltwork.text import quote

TOURNAMENT_CHIPS = "tournament chips"
PLAY_MONEY = "play money"
CENTS = 100
MAX_AMOUNT_CENTS = 10**13

# A symbol may also be one that a wrong code page has spoilt: the hand's first line has the code.
_SYMBOL = r"(?:[^\s\d.,+\-A-Za-z]{1,3}|[A-Z]{3}|usd|eur|gbp|[A-Z]{1,2}\$|Rs\.?)"
# No amount has three decimal places, so a mark before three digits sets off thousands.
_AMOUNT = re.compile(
    rf"(?:{_SYMBOL}\s?)?"
    r"(?P<whole>[0-9]{1,15}|[1-9][0-9]{0,2}(?P<mark>[,.'\s])(?:[0-9]{2,3}(?P=mark)){0,4}[0-9]{3})"
    r"(?:[.,](?P<part>[0-9]{1,2}))?"
    rf"(?:\s?{_SYMBOL}){{0,2}}"
)
# Finds an amount among other words.
NUMBER = r"[^\s\w()\[\],.+-]{0,3}\d(?:[\d.,' ]{0,24}\d)?[^\s\w()\[\],.+/-]{0,3}"
_UNSEEN_CARD = re.compile(r"[Xx?*]{1,2}")
_CODE = re.compile(r"\b(?:[A-Z]{3}|usd|eur|gbp)\b")


def _parse_cents(text: str) -> int:
    found = _AMOUNT.fullmatch(text.strip())
    if not found:
        raise InputError(f"{quote(text)} is not an amount.")
    whole = found["whole"].replace(found["mark"] or ",", "")
    amount = int(whole + (found["part"] or "").ljust(2, "0"))
    if amount > MAX_AMOUNT_CENTS:
        raise InputError(f"The amount {quote(text)} is too large.")
    return amount


_CENTS = Memo(_parse_cents)
_CARDS = Memo(parse_cards)
_KNOWN_CARDS = Memo(lambda text: parse_cards(_UNSEEN_CARD.sub("", text)))


def cents(text: str) -> int:
    """`$1,000`, `1 200`, `7,17$` or `3949.5`, in hundredths."""
    return _CENTS[text]


def cards(text: str) -> Cards:
    """The cards of `[Jc 8h 3d] [4s]` or `Jc, 8h`."""
    return _CARDS[text]


def known_cards(text: str) -> Cards:
    """As `cards`, without those that are written as unseen: `XX`, `??` or `**`."""
    return _KNOWN_CARDS[text]


def currency(stakes: str) -> str | None:
    """The code of the currency that these stakes name, or None if they are bare numbers."""
    if code := _CODE.search(stakes):
        return code[0].upper()
    if symbol := re.search(r"[A-Z]*[^\w\s.,'/]+", stakes):
        if symbol[0] not in CURRENCY_SYMBOLS:
            raise InputError(f"The stakes {quote(stakes)} are in no currency that is known.")
        return CURRENCY_SYMBOLS[symbol[0]]
    return None
