"""The conditions of one hand, seat by seat, as plain data."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

MAX_SEATS = 10
UNLIMITED = 10**15  # chips: a stack that no hand can use up
NO_CAP = -1
POSITION_NAMES = ("UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4", "LJ", "HJ", "CO", "BTN", "SB", "BB")

Structure: TypeAlias = Literal["nolimit", "potlimit", "limit"]
MinRaise: TypeAlias = Literal["last", "blind"]
Reopen: TypeAlias = Literal["full", "half", "any"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Stacks, forced bets and betting rules. Seat 0 is left of the button, which sits last."""

    betting: Structure
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    blinds: tuple[int, ...]  # straddles too; heads-up, seat 0 has the big blind
    big_blind: int
    bring_in: int  # the price before the flop, even if the seat that should post it is short
    bets: tuple[int, ...]  # for each street: the bet in limit, else the smallest bet
    caps: tuple[int, ...]  # for each street: bets and raises allowed beyond the blinds
    first_to_act: tuple[int, ...]  # for each street
    min_raise: MinRaise = "last"
    reopen: Reopen = "full"
    live_antes: bool = True  # a seat that is short of the ante wins only what it matched
    show_all: bool = False

    def posted(self) -> tuple[list[int], list[int]]:
        """The antes and the blinds that the stacks can really pay, antes first."""
        antes = list(map(min, self.antes, self.stacks))
        if self.live_antes:
            matched = sorted(antes)[-2]
            antes = [min(ante, matched) for ante in antes]
        blinds = zip(self.blinds, self.stacks, antes, strict=True)
        return antes, [min(blind, stack - ante) for blind, stack, ante in blinds]


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage:
    """How far a tournament has come. Everyone who is left is dealt into the hand.

    `level` counts the blinds from 1, and `prizes` is the money for each place from the first.
    Of the `entrants`, who each began with `starting_stack`, `players_left` still have chips.
    """

    level: int  # of the blinds, from 1
    prizes: tuple[float, ...]  # the money for first place, second, and so on
    players_left: int
    entrants: int
    starting_stack: int


def after_the_blinds(blinds: tuple[int, ...]) -> tuple[int, ...]:
    """Who opens each street: left of the largest blind, and then left of the button."""
    largest = max(range(len(blinds)), key=lambda seat: (blinds[seat], seat))
    if len(blinds) == 2 and blinds[0] == blinds[1] > 0:
        largest = 0
    return ((largest + 1) % len(blinds), 0, 0, 0)


def position_names(setup: Setup) -> tuple[str, ...]:
    """Each seat's position, as one of `POSITION_NAMES`. Heads-up they are `BB` and `BTN`."""
    blinds = setup.blinds
    return _position_names(len(blinds), blinds[0] == setup.big_blind > blinds[1] == 0)


@cache
def _position_names(seats: int, no_small_blind: bool) -> tuple[str, ...]:
    blinds = ("BB",) if no_small_blind or seats == 2 else ("SB", "BB")
    others = seats - len(blinds)
    late = ("LJ", "HJ", "CO", "BTN")[-min(others, 4 if others > 4 else 3) :]
    return blinds + POSITION_NAMES[: others - len(late)] + late
