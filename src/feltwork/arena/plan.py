"""A match as a list of seeded sittings: everything that decides its result."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from feltwork.arena.entrant import Entrant
from feltwork.arena.run import derive
from feltwork.cards.card import DECK, Cards
from feltwork.games.rules import Rules

MAX_HANDS = 10**12
MAX_SITTING_DEALS = 100_000
LONGEST_DEFAULT_DEALS = 1_000
FEWEST_DEFAULT_SITTINGS = 30
MOVE_SECONDS = 5.0
_SHUFFLE_BLOCK_DEALS = 1_000

Estimator: TypeAlias = Literal["plain", "duplicate"]
OnFault: TypeAlias = Literal["disqualify", "fold"]
Deal: TypeAlias = tuple[tuple[Cards, ...], Cards]  # a hole for each seat, and the board


def default_sitting(deals: int) -> int:
    return max(1, min(LONGEST_DEFAULT_DEALS, deals // FEWEST_DEFAULT_SITTINGS))


@dataclass(frozen=True, kw_only=True)
class Plan:
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    deals: int  # each is played once for each rotation of the seats
    sitting: int  # deals; the last sitting may be shorter
    estimator: Estimator
    timeout: float
    on_fault: OnFault
    save: bool

    @property
    def seats(self) -> int:
        return len(self.entrants)

    @property
    def sittings(self) -> int:
        return -(-self.deals // self.sitting)

    def length(self, sitting: int) -> int:
        return min(self.sitting, self.deals - sitting * self.sitting)

    def first_hand(self, sitting: int) -> int:
        return sitting * self.sitting * self.seats + 1

    def seat_order(self, sitting: int) -> list[int]:
        order = list(range(self.seats))
        random.Random(derive(self.seed, "seats", sitting)).shuffle(order)
        return order

    def cards(self, sitting: int) -> Iterator[Deal]:
        """The cards of each hand in turn. Unless `plain`, a deal comes once for each rotation."""
        repeats = 1 if self.estimator == "plain" else self.seats
        deals = self.length(sitting) * self.seats // repeats
        for deal in shuffled(derive(self.seed, "deck", sitting), deals, self.seats):
            for _ in range(repeats):
                yield deal


def shuffled(seed: int, deals: int, seats: int) -> Iterator[Deal]:
    # NumPy promises that the raw stream never changes, which it does not for its shuffles.
    stream = np.random.PCG64DXSM(seed)
    deck = np.array(DECK, dtype=object)
    for dealt in range(0, deals, _SHUFFLE_BLOCK_DEALS):
        keys = stream.random_raw((min(_SHUFFLE_BLOCK_DEALS, deals - dealt), len(DECK)))
        # Sorting random keys shuffles the cards that ride in their low bits.
        order = np.sort(keys << 6 | np.arange(len(DECK), dtype=np.uint64))[:, : 5 + 2 * seats] & 63
        columns = deck[order.T].tolist()
        holes = (zip(*columns[5 + 2 * s : 7 + 2 * s], strict=True) for s in range(seats))
        yield from zip(zip(*holes, strict=True), zip(*columns[:5], strict=True), strict=True)
