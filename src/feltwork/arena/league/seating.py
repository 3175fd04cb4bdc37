"""Who sits with whom in a league at tables of three or more, round by round."""

from collections.abc import Iterator
from math import gcd
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Tables: TypeAlias = NDArray[np.int64]  # players, by table and clockwise
Counts: TypeAlias = NDArray[np.int64]  # by player and player

MOST_PASSES = 3  # over a round's seats, looking for swaps
TRIED_ORDERS = 24  # round one table


def tables_each(players: int, seats: int) -> int:
    """At how many tables each player sits in a round: about enough to meet every other once."""
    fewest = seats // gcd(players, seats)  # so that every table is full
    return fewest * max(round((players - 1) / (seats - 1) / fewest), 1)


def rounds(players: int, seats: int, seed: int) -> Iterator[Tables]:
    """The tables of each round, without end.

    In every round, each player sits at `tables_each` of them. Over the rounds, all pairs meet
    nearly equally often, and each player has each other on its left nearly equally often.
    """
    rng = np.random.default_rng(seed)
    met, on_left = np.zeros((2, players, players), np.int64)
    while True:
        tables = np.tile(rng.permutation(players), tables_each(players, seats)).reshape(-1, seats)
        _balance(tables, met, rng)
        for table in tables:
            orders = rng.permuted(np.tile(table, (TRIED_ORDERS, 1)), axis=1)
            table[:] = orders[on_left[orders, np.roll(orders, -1, axis=1)].sum(axis=1).argmin()]
            on_left[table, np.roll(table, -1)] += 1
        yield tables


def _balance(tables: Tables, met: Counts, rng: np.random.Generator) -> None:
    """Add the tables to `met`, and swap players between them to lower its sum of squares."""
    for table in tables:
        _count(met, table, 1)
    for _ in range(MOST_PASSES):
        places = rng.permutation(tables.size)
        if not sum(_swap(tables, met, *divmod(place, tables.shape[1])) for place in places):
            return


def _swap(tables: Tables, met: Counts, table: int, seat: int) -> bool:
    """Swap the player in this seat with the best partner elsewhere, if any swap helps."""
    here, player = tables[table], tables[table, seat]
    also_here = np.isin(tables, here)
    # How often each of the two has met its new table, less how often it has met its old one.
    with_here = met[here].sum(axis=0)
    with_own = met[tables[:, :, None], tables[:, None, :]].sum(axis=2)
    with_player = met[player][tables]
    change = with_here[tables] - with_own + with_player.sum(axis=1)[:, None] - with_here[player]
    change += 2 * (len(here) - 1 - also_here.sum(axis=1)[:, None] - with_player)
    change[also_here | (tables == player).any(axis=1)[:, None]] = 0
    other, its_seat = np.unravel_index(change.argmin(), change.shape)
    if change[other, its_seat] >= 0:
        return False
    for step in (-1, 1):
        _count(met, tables[table], step)
        _count(met, tables[other], step)
        if step < 0:
            tables[table, seat], tables[other, its_seat] = tables[other, its_seat], player
    return True


def _count(met: Counts, table: Tables, step: int) -> None:
    met[np.ix_(table, table)] += step
    met[table, table] = 0
