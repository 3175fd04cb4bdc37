"""Pools the copies of a bot in a match, so that its verdict compares bots and not seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from feltwork.entrants.entrant import Entrant


@dataclass(frozen=True, kw_only=True)
class PooledResult:
    """All the copies of one bot. Rates are the mean of a copy; `chips` and faults are their sum."""

    name: str
    copies: tuple[str, ...]  # their names among the match's `players`
    chips: int
    bb_per_100: float
    low: float | None
    high: float | None
    raw_bb_per_100: float
    raw_low: float | None
    raw_high: float | None
    fault_count: int


class Pool(NamedTuple):
    """Players whose results are taken together, by their places in the run."""

    name: str
    players: tuple[int, ...]

    def __str__(self) -> str:
        return pool_label(self.name, len(self.players))


def pool_label(name: str, copies: int) -> str:
    """`5 x nash`, or the plain name of a single bot."""
    return f"{copies} x {name}" if copies > 1 else name


def pools_of(players: Sequence[Entrant]) -> list[Pool]:
    """One pool for each different bot. Copies have the same source and the same options."""
    bots = list(map(_identity, players))
    places: dict[int, list[int]] = {}
    for place, bot in enumerate(bots):
        places.setdefault(bots.index(bot), []).append(place)
    return [Pool(players[first].name, tuple(copies)) for first, copies in places.items()]


def _identity(player: Entrant) -> object:
    """Remote players all have one source, and so have the bots of an adapter."""
    if player.submission:
        return player.submission.digest
    return (player.source, player.options) if player.nameable else player.name


def sides_of(players: Sequence[Entrant]) -> dict[str, tuple[int, ...]]:
    """Whom a verdict compares, by name: as a rule the pools.

    The only bot that has no copy comes first, against all the rest. Where every player is the same
    bot, there are only the seats to compare.
    """
    pools = pools_of(players)
    if len(pools) == 1:
        return {player.name: (place,) for place, player in enumerate(players)}
    single = [pool for pool in pools if len(pool.players) == 1]
    if len(single) != 1:
        return {str(pool): pool.players for pool in pools}
    rest = [pool for pool in pools if pool not in single]
    field = tuple(place for pool in rest for place in pool.players)
    name = "a field of " * (len(rest) > 1) + " and ".join(map(str, rest))
    return {single[0].name: single[0].players, name: field}
