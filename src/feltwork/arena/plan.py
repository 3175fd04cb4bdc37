"""A match as a list of seeded sittings: everything that decides its result."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from feltwork.arena.schedule import Schedule
from feltwork.checks import one_of, positive
from feltwork.entrants.entrant import Entrant
from feltwork.games.deck import Deal, shuffled
from feltwork.games.hand import Hand
from feltwork.games.rules import Rules
from feltwork.seeds import derive

MOVE_SECONDS = 5.0
Estimator: TypeAlias = Literal["aivat", "duplicate", "plain"]
OnFault: TypeAlias = Literal["disqualify", "fold"]


@dataclass(frozen=True)
class Plan:
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    schedule: Schedule
    estimator: Estimator
    timeout: float
    on_fault: OnFault = "disqualify"
    save: bool = False
    # Bots learn how a hand ended only once every rotation has played its deal. So what one instance
    # passes to the next, through a module, its class or a file, cannot give the cards away.
    results_wait: bool = True
    on_hand: Callable[[Hand, str], None] | None = (
        None  # gets each hand that counts, with its number
    )
    shuffles_seats: bool = True  # else the entrants sit clockwise as they are listed

    def __post_init__(self) -> None:
        one_of("estimator", self.estimator, get_args(Estimator))
        one_of("on_fault", self.on_fault, get_args(OnFault))
        positive("timeout", self.timeout)

    @property
    def seats(self) -> int:
        return len(self.entrants)

    def seat_order(self, sitting: int) -> list[int]:
        order = list(range(self.seats))
        if self.shuffles_seats:
            random.Random(derive(self.seed, "seats", sitting)).shuffle(order)
        return order

    def cards(self, sitting: int) -> Iterator[tuple[Deal, ...]]:
        """Deal by deal, the cards for each rotation: the same for all, unless `plain`."""
        seed, deals = derive(self.seed, "deck", sitting), self.schedule.length(sitting)
        if self.estimator == "plain":
            return zip(*[shuffled(seed, deals * self.seats, self.seats)] * self.seats, strict=True)
        return ((deal,) * self.seats for deal in shuffled(seed, deals, self.seats))
