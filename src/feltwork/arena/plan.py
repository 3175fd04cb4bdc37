"""A match as a list of seeded sittings: everything that decides its result."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from feltwork.arena.entrant import Entrant
from feltwork.arena.run import derive
from feltwork.arena.schedule import Schedule
from feltwork.cards.card import DECK, Cards
from feltwork.checks import one_of, positive
from feltwork.games.rules import Rules

MOVE_SECONDS = 5.0
_SHUFFLE_BLOCK_DEALS = 1_000

Estimator: TypeAlias = Literal["aivat", "duplicate", "plain"]
OnFault: TypeAlias = Literal["disqualify", "fold"]
Deal: TypeAlias = tuple[tuple[Cards, ...], Cards]  # a hole for each seat, and the board


@dataclass(frozen=True, kw_only=True)
class Plan:
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    schedule: Schedule
    estimator: Estimator
    timeout: float
    on_fault: OnFault = "disqualify"
    save: bool = False

    def __post_init__(self) -> None:
        one_of("estimator", self.estimator, get_args(Estimator))
        one_of("on_fault", self.on_fault, get_args(OnFault))
        positive("timeout", self.timeout)

    @property
    def seats(self) -> int:
        return len(self.entrants)

    def seat_order(self, sitting: int) -> list[int]:
        order = list(range(self.seats))
        random.Random(derive(self.seed, "seats", sitting)).shuffle(order)
        return order

    def cards(self, sitting: int) -> Iterator[tuple[Deal, ...]]:
        """Deal by deal, the cards for each rotation: the same for all, unless `plain`."""
        seed, deals = derive(self.seed, "deck", sitting), self.schedule.length(sitting)
        if self.estimator == "plain":
            return zip(*[shuffled(seed, deals * self.seats, self.seats)] * self.seats, strict=True)
        return ((deal,) * self.seats for deal in shuffled(seed, deals, self.seats))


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
