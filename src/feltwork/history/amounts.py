"""Amounts as files give them, and as the whole chips that the engine counts. Never floats."""

from decimal import Context, Decimal
from typing import TypeAlias

from feltwork.games.setup import UNLIMITED

Amount: TypeAlias = int | Decimal

MIN_DECIMALS = 2  # money splits to the cent, even where a file writes 0.5 for 0.50
MAX_DECIMALS = 8
CURRENCY_SYMBOLS = {
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "¥": "CNY",
    "₽": "RUB",
    "₮": "USDT",
    "US$": "USD",
    "C$": "CAD",
    "A$": "AUD",
    "R$": "BRL",
}
_EXACT = Context(prec=40)  # a caller's own decimal context must not round our amounts


def decimals_of(amount: Amount) -> int:
    """How many decimal places to keep so that `amount` is a whole number of chips."""
    exponent = 0 if isinstance(amount, int) else amount.as_tuple().exponent
    return max(-exponent, MIN_DECIMALS) if isinstance(exponent, int) and exponent < 0 else 0


def to_chips(amount: Amount, decimals: int) -> int:
    """`amount` in units of its last decimal place: 12.34 with 2 `decimals` is 1234."""
    return int(_EXACT.scaleb(amount, decimals))


def from_chips(chips: int, decimals: int) -> Amount:
    """The inverse of `to_chips`: an `int` with no `decimals`, else a `Decimal`."""
    return _EXACT.scaleb(chips, -decimals) if decimals else chips


def is_unlimited(chips: int) -> bool:
    """Whether this is an unlimited stack, before or after a hand's wins and losses."""
    return chips > UNLIMITED // 2


def in_words(amount: Amount | None) -> str:
    """`1,250`, `12.50`, or `unknown`."""
    if amount is None:
        return "unknown"
    return f"{amount:,}" if isinstance(amount, int) else f"{amount:,f}"
