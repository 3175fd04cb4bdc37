"""Ranges as players type them: `QQ+, AKs, A5s-A2s, 15%, AKo:0.5, [50]AQo,KJs[/50]`."""

import difflib
import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import RANKS, parse_cards, plain_text
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES, hole_index
from feltwork.cards.preflop import preflop_table
from feltwork.errors import InputError
from feltwork.text import quote

MAX_RANGE_CHARS = 100_000  # Room for every hole with a weight of its own.
CACHED_RANGES = 256
# "The top 15%" is by equity against this many random hands, which values suits and connectors.
PERCENT_OPPONENTS = 3
_EVERYTHING = ("random", "any", "all")

_RANKS = RANKS.lower()
_NUMBER = r"(\d+\.?\d*|\.\d+)"
_CLASS = re.compile(rf"([{_RANKS}])([{_RANKS}])([so]?)")
_PERCENT = re.compile(rf"(?:{_NUMBER}%?-)?{_NUMBER}%", re.ASCII)
_WEIGHT = re.compile(rf"({_NUMBER}(?:e-\d+)?)(%?)", re.ASCII)
_CARD = rf"(?:10|[{_RANKS}])[cdhs]"
_SPACED_HOLE = re.compile(rf"(?<![^ ,;])({_CARD}) ({_CARD})(?![^ ,;:])")
_SPACED_SIGN = re.compile(r" ?([-:]) ?| ([+%])")
_WEIGHT_TAG = re.compile(rf"\[ ?(/?){_NUMBER}%? ?\]", re.ASCII)  # GTO+ gives percentages so
_LONGEST_PIECE_CHARS = 60


def parse_range(text: str) -> NDArray[np.float64]:
    """The weight of each hole, read-only. Where pieces overlap, the last one counts."""
    if len(text) > MAX_RANGE_CHARS:
        raise InputError(f"A range can be at most {MAX_RANGE_CHARS:,} characters long.")
    return _parse(text)


@lru_cache(maxsize=CACHED_RANGES)
def _parse(text: str) -> NDArray[np.float64]:
    plain = " ".join(plain_text(text).replace("\N{EN DASH}", "-").split())
    plain = _SPACED_HOLE.sub(r"\1\2", _SPACED_SIGN.sub(r"\1\2", plain))
    plain = _WEIGHT_TAG.sub(r" [\1\2] ", plain)
    pieces = plain.replace(",", " ").replace(";", " ").split()
    if all(map(_WEIGHT_TAG.fullmatch, pieces)):
        raise InputError("A range is empty: write one like 'QQ+, AKs', 'AsKd' or '15%'.")
    weights = np.zeros(len(HOLES))
    tagged: float | None = None  # the weight between `[50]` and `[/50]`
    for piece in pieces:
        hands, colon, weight = piece.partition(":")
        try:
            if len(piece) > _LONGEST_PIECE_CHARS:
                raise InputError("Put commas between hands.")
            if tag := _WEIGHT_TAG.fullmatch(piece):
                tagged = _after_tag(tagged, float(tag[2]) / 100, closes=bool(tag[1]))
            elif colon:
                weights[_holes(hands)] = _weight(weight)
            else:
                weights[_holes(hands)] = 1.0 if tagged is None else tagged
        except InputError as error:
            place = f" in the range {quote(text)}" if len(pieces) > 1 else ""
            typed = re.search(re.escape(piece[:_LONGEST_PIECE_CHARS]), text, re.IGNORECASE)
            shown = quote(typed[0] if typed else piece)
            raise InputError(f"Cannot read {shown}{place}. {error}") from None
    if tagged is not None:
        raise InputError(f"The range {quote(text)} lacks its closing [/{100 * tagged:g}].")
    weights.flags.writeable = False
    return weights


def _after_tag(tagged: float | None, weight: float, closes: bool) -> float | None:
    if weight > 1:
        raise InputError("A weight in brackets is 0 to 100.")
    if tagged != (weight if closes else None):
        raise InputError("Weights in brackets come in pairs, like '[50]AQo,KJs[/50]'.")
    return None if closes else weight


def _weight(text: str) -> float:
    if match := _WEIGHT.fullmatch(text):
        weight = float(match[1]) / (100 if match[3] else 1)
        if weight <= 1:
            return weight
    raise InputError("A weight is 0 to 1, like 'AKo:0.5', or a percentage, like 'AKo:50%'.")


@lru_cache(maxsize=2 * len(HOLES))
def _holes(piece: str) -> NDArray[np.intp]:
    if piece in _EVERYTHING:
        return np.arange(len(HOLES))
    if match := _PERCENT.fullmatch(piece):
        low, high = sorted((float(match[1] or 0), float(match[2])))
        if high > 100:
            raise InputError("A percentage is at most 100%.")
        return _by_strength()[_count_top(low) : _count_top(high)]
    piece = piece.replace("10", "t")
    if names := _class_names(piece):
        return np.concatenate([_holes_by_class()[name] for name in names])
    if len(piece) == 4 and piece[0].isalnum() and piece[2] in _RANKS and piece[1] not in _RANKS:
        return np.array([hole_index(*parse_cards(piece[:2].capitalize() + piece[2:].capitalize()))])
    raise InputError(_hint(piece))


def _class_names(piece: str) -> list[str]:
    """The classes of `ak`, `a9s+` or `t9s-65s`, or none if the piece is not of that kind."""
    start, dash, end = piece.partition("-")
    plus = not dash and start.endswith("+")
    first = _read_class(start[:-1] if plus else start)
    last = _read_class(end) if dash else first
    if not first or not last:
        return []
    (high, low, kind), (last_high, last_low, last_kind) = first, last
    if plus:
        last_high, last_low = (12, 12) if high == low else (high, high - 1)
    lows = range(min(low, last_low), max(low, last_low) + 1)
    if kind == last_kind and high - low == last_high - last_low:
        ranks = [(each + high - low, each) for each in lows]
    elif kind == last_kind and high == last_high and high not in lows:
        ranks = [(high, each) for each in lows]
    else:
        top = last_low if high == low else high
        kicker = last_low if high == low or last_low < high else 0
        raise InputError(
            f"Did you mean '{RANKS[high]}{RANKS[low]}{kind}-{RANKS[top]}{RANKS[kicker]}{kind}'? "
            "The ends of a run are of one kind, and share their top card or their gap."
        )
    kinds = [""] if high == low else kind or "so"
    return [RANKS[a] + RANKS[b] + suffix for a, b in ranks for suffix in kinds]


def _read_class(text: str) -> tuple[int, int, str] | None:
    match = _CLASS.fullmatch(text)
    if not match or (match[1] == match[2] and match[3]):
        return None
    low, high = sorted(map(_RANKS.index, match.group(1, 2)))
    return high, low, match[3]


def _hint(piece: str) -> str:
    forms = "Write hands like QQ+, AKs, A5s-A2s, AsKd, 15% or random, with commas between."
    if re.fullmatch(_CARD, piece):
        return f"That is one card, and a hole has two. {forms}"
    if piece.replace(".", "", 1).isdecimal() and float(piece) <= 100:
        return f"Did you mean '{piece}%'? {forms}"
    names = [*CLASS_NAMES, *(name[:2] for name in CLASS_NAMES)]
    valid = {name.lower(): name for name in (*names, *(f"{n}+" for n in names), *_EVERYTHING)}
    ends = piece.split("-", 1) if "-" in piece.strip("-") else [piece]
    nearest = [difflib.get_close_matches(end, valid, n=1, cutoff=0.5) for end in ends]
    if not all(nearest):
        return forms
    return f"Did you mean '{'-'.join(valid[found[0]] for found in nearest)}'? {forms}"


@cache
def _holes_by_class() -> dict[str, NDArray[np.intp]]:
    return {name: np.flatnonzero(index == HOLE_CLASSES) for index, name in enumerate(CLASS_NAMES)}


@cache
def _by_strength() -> NDArray[np.intp]:
    """Every hole, strongest class first."""
    equities = np.array(preflop_table())[HOLE_CLASSES, PERCENT_OPPONENTS - 1]
    return np.lexsort((HOLE_CLASSES, -equities))


def _count_top(percent: float) -> int:
    """The number of holes in whole classes that is nearest to `percent`, and at least the aces."""
    if percent == 0:
        return 0
    ends = np.flatnonzero(np.diff(HOLE_CLASSES[_by_strength()], append=-1)) + 1
    return int(ends[np.abs(ends - percent / 100 * len(HOLES)).argmin()])


def format_range(weights: NDArray[np.float64]) -> str:
    """Text that reads back as these weights, by class where a class has one weight."""
    pieces: list[tuple[str, float]] = []
    for name, holes in _holes_by_class().items():
        shares = weights[holes].tolist()
        if len(set(shares)) == 1:
            pieces.append((name, shares[0]))
        else:
            pieces += zip(("{}{}".format(*HOLES[hole]) for hole in holes), shares, strict=True)
    text = ", ".join(name if share == 1 else f"{name}:{share}" for name, share in pieces if share)
    return text or "0%"
