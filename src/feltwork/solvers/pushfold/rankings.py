"""The starting hands from best to worst, for each number of players and position."""

from functools import cache

import numpy as np

from feltwork.cards.holes import CLASS_NAMES
from feltwork.checks import whole
from feltwork.solvers.pushfold.ranking_simulation import MAX_PLAYERS, SPOTS
from feltwork.solvers.tables import load_table


def ranking(players: int, position: int) -> tuple[str, ...]:
    """The names of the 169 classes, best first, with `players` dealt in (2 to 10).

    `position` is the number of players yet to act: 0 in the big blind, 1 in the small blind, and
    `players - 1` for the first to act. Hands are ranked by what they win moving all-in for 10 big
    blinds in an unraised pot, where limpers and the strong hands behind call. The order comes from
    a shipped table and is kept, so a call takes about a microsecond.
    """
    return _ranking(_spot(players, position))


def _spot(players: int, position: int) -> int:
    players = whole("The number of players", players, 2, MAX_PLAYERS)
    return SPOTS[players, whole("The position (players yet to act)", position, 0, players - 1)]


@cache
def _ranking(spot: int) -> tuple[str, ...]:
    order = np.argsort(-load_table("rankings")[spot], kind="stable")
    return tuple(CLASS_NAMES[index] for index in order)
