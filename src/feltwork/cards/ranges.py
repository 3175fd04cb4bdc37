"""A range: the holes that a player may hold, each with a weight."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import Card, CardsLike, format_cards, parse_hole
from feltwork.cards.holes import HOLES, hole_index
from feltwork.cards.notation import format_range, parse_range
from feltwork.cards.range_html import grid_html
from feltwork.errors import InputError
from feltwork.text import quote

RangeLike: TypeAlias = "Range | str | Sequence[Any] | NDArray[Any]"


class Range:
    """An immutable range, from text like `"QQ+, AKs"`, from two cards, or from 1,326 weights."""

    __slots__ = ("_text", "_weights")
    _text: str | None
    _weights: NDArray[np.float64]

    def __init__(self, hands: RangeLike) -> None:
        if isinstance(hands, Range):
            self._text, self._weights = hands._text, hands._weights
        elif isinstance(hands, str):
            self._text, self._weights = hands, parse_range(hands)
        elif isinstance(hands, (tuple, list)) and len(hands) == 2:
            self._text = format_cards(parse_hole(hands))
            self._weights = parse_range(self._text)
        else:
            self._text, self._weights = None, _checked_weights(hands)

    @property
    def weights(self) -> NDArray[np.float64]:
        """A weight from 0 to 1 for each hole of `HOLES`. Read-only."""
        return self._weights

    def __len__(self) -> int:
        return int(np.count_nonzero(self._weights))

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        return (HOLES[index] for index in np.flatnonzero(self._weights))

    def __contains__(self, hole: CardsLike) -> bool:
        return bool(self._weights[hole_index(*parse_hole(hole))])

    def __or__(self, other: RangeLike) -> "Range":
        """Both ranges joined: each hole has the larger of its two weights."""
        return Range(np.maximum(self._weights, Range(other)._weights))

    def __and__(self, other: RangeLike) -> "Range":
        """What they share: each hole has the smaller of its two weights."""
        return Range(np.minimum(self._weights, Range(other)._weights))

    def __sub__(self, other: RangeLike) -> "Range":
        """What is left: each hole's weight less the other's, and at least 0."""
        return Range(np.maximum(self._weights - Range(other)._weights, 0))

    def _repr_html_(self) -> str:
        return grid_html(self._weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self._weights, other._weights)

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __reduce__(self) -> tuple[type["Range"], tuple[RangeLike]]:
        return Range, (self._weights if self._text is None else self._text,)

    def __str__(self) -> str:
        return format_range(self._weights) if self._text is None else self._text

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"


def _checked_weights(given: object) -> NDArray[np.float64]:
    try:
        weights = np.array(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        weights = np.empty(0)
    if weights.shape != (len(HOLES),):
        raise InputError(
            f"{quote(given)} is not a range: give text like 'QQ+, AKs', two cards or 1,326 weights."
        )
    allowed = (weights >= 0) & (weights <= 1)
    if not allowed.all():
        at = allowed.argmin()
        raise InputError(f"The weight of {format_cards(HOLES[at])} is {weights[at]}, not 0 to 1.")
    weights += 0.0  # Turns -0.0 into 0.0, so that equal ranges hash alike.
    weights.flags.writeable = False
    return weights
