"""Node locks as people write them: `check, bet 5: raise=0, fold=30% with 22-99`."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES, unblocked
from feltwork.cards.ranges import Range
from feltwork.cards.weights import Floats
from feltwork.checks import number
from feltwork.errors import InputError
from feltwork.solvers.postflop.places import TreePlace
from feltwork.solvers.postflop.sizes import PLAYERS
from feltwork.text import quote

MAX_LOCKS = 2_000
SUM_TOLERANCE = 0.011  # so that three chances of 33% will do
FORM = "Write a lock as 'LINE: MOVE=CHANCE, ... with HOLES', like 'check, bet 5: raise=0'."

LockTable: TypeAlias = dict[tuple[int, Cards], Floats]  # by node and cards dealt

_WITH = re.compile(r"\swith\s", re.IGNORECASE)


class Lock(NamedTuple):
    """Fixed chances at one place, as moves x holes. What is not fixed is NaN."""

    place: TreePlace
    chances: Floats


def read_locks(root: TreePlace, texts: Iterable[str]) -> list[Lock]:
    """Read locks, whose lines start at `root`."""
    locks: list[Lock] = []
    for text in texts:
        if len(locks) == MAX_LOCKS:
            raise InputError(f"A solve may have {MAX_LOCKS:,} locks at most.")
        try:
            locks.append(_read_lock(root, text))
        except InputError as error:
            raise InputError(f"Cannot lock {quote(text)}. {error}") from None
    return locks


def lock_table(locks: Iterable[Lock]) -> LockTable:
    """The chances for each runout. Where locks name the same hole there, the last one counts."""
    table: LockTable = {}
    for place, chances in locks:
        named = ~np.isnan(chances).all(axis=0)
        for dealt in _runouts(place):
            earlier = table.get((place.node, dealt))
            merged = chances if earlier is None else np.where(named, chances, earlier)
            table[place.node, dealt] = merged
    return table


def _runouts(place: TreePlace) -> Iterator[Cards]:
    options = [place.unseen if card is None else [card] for card in place.dealt]
    return (cards for cards in product(*options) if len(set(cards)) == len(cards))


def _read_lock(root: TreePlace, text: str) -> Lock:
    if not isinstance(text, str):
        raise InputError(FORM)
    rule, *holes = _WITH.split(text, maxsplit=1)
    line, _, moves = rule.rpartition(":")
    place = root.follow(line, any_card=True)
    if place.actor is None:
        why = (
            "A card comes there: add one, or any." if place.awaits_card else "The betting is over."
        )
        raise InputError(f"No one acts at the end of its line. {why}")
    named = Range(holes[0] if holes else "random").weights > 0
    if not (
        named * place.spot.ranges[place.actor] * unblocked(root.spot.board + place.cards)
    ).any():
        raise InputError(f"There, the {PLAYERS[place.actor]} range has none of those holes.")
    chances = np.full((len(place.moves), len(HOLES)), np.nan)
    chances[:, named] = _read_mix(place, moves)[:, None]
    return Lock(place, chances)


def _read_mix(place: TreePlace, text: str) -> Floats:
    mix = np.full(len(place.moves), np.nan)
    for piece in text.split(","):
        word, equals, amount = map(str.strip, piece.partition("="))
        if not equals:
            raise InputError(FORM)
        indices, chance = place.indices(" ".join(word.split())), _read_chance(amount)
        if len(indices) == 1 or chance == 0:
            mix[indices] = chance
        elif chance == 1:  # he always bets, and the size is solved
            mix[np.delete(np.arange(len(mix)), indices)] = 0
        else:
            raise InputError(f"Name the size, unless the chance is 0 or 1. {place.choices()}")
    total, any_free = np.nansum(mix), np.isnan(mix).any()
    if total > 1 + SUM_TOLERANCE or (not any_free and total < 1 - SUM_TOLERANCE):
        raise InputError(f"Its chances add up to {total:g}, not 1.")
    return mix if any_free and total <= 1 else mix / total


def _read_chance(text: str) -> float:
    try:
        chance = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise InputError(f"A chance is written as 0.3 or 30%, not {quote(text)}.") from None
    return number("A chance", chance, 0, 1)
