"""The check of the solvers' numbers, which need not be whole."""

from decimal import Decimal
from numbers import Real

from feltwork.errors import InputError
from feltwork.text import quote


def number(name: str, value: object, low: float, high: float) -> float:
    # The plain types come first: bots call this at the table, and `Real` is slow to check.
    if isinstance(value, (int, float, Real, Decimal)) and not isinstance(value, bool):
        try:
            if low <= (plain := float(value)) <= high:
                return plain
        except (OverflowError, ValueError):
            pass
    raise InputError(f"{name} must be a number from {low:,} to {high:,}, not {quote(value)}.")
