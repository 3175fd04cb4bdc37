"""What a bot is told about the tournament that it is in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage:
    """How far a tournament has come. Everyone who is left is dealt into the hand."""

    level: int  # of the blinds, from 1
    prizes: tuple[float, ...]  # the money for first place, second, and so on
    players_left: int
    entrants: int
    starting_stack: int
