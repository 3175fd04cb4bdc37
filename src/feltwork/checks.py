"""Checks of the values that users give, with errors that name the value."""

import math
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import TypeGuard

from feltwork.errors import InputError
from feltwork.text import quote, suggest


def is_whole(value: object) -> TypeGuard[int]:
    """True for Python's and NumPy's integers, but not for booleans or floats."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def whole(name: str, value: object, low: int, high: int) -> int:
    if not is_whole(value) or not low <= value <= high:
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}."
        )
    return int(value)


def number(name: str, value: object, low: float, high: float) -> float:
    # The plain types come first: bots call this at the table, and `Real` is slow to check.
    if isinstance(value, (int, float, Real, Decimal)) and not isinstance(value, bool):
        try:
            if low <= (plain := float(value)) <= high:
                return plain
        except (OverflowError, ValueError):
            pass
    raise InputError(f"{name} must be a number from {low:,} to {high:,}, not {quote(value)}.")


def positive(name: str, value: object) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            if 0 < (plain := float(value)) < math.inf:
                return plain
    raise InputError(f"{name} must be a number above 0, not {quote(value)}.")


def one_of(name: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise InputError(f"There is no {name} {quote(value)}. {suggest(str(value), known)}")


def writable(path: object, suffixes: Sequence[str]) -> Path:
    """A path that a result can be saved to later. A file that is there stays as it is."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A path is text or a Path, not {quote(path)}.")
    file = Path(path)
    if file.suffix.lower() not in suffixes:
        raise InputError(f"Cannot save to {file}: the name must end in {' or '.join(suffixes)}.")
    try:
        existed = os.path.lexists(file)
        os.close(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o666))
        if not existed:
            file.unlink()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot save to {file}: {getattr(error, 'strerror', error)}.") from None
    if file.is_file() and not os.access(file.resolve().parent, os.W_OK):
        raise InputError(f"Cannot save to {file}: to replace it, its folder must be writable.")
    return file
