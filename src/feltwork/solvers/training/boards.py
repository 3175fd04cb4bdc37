"""Sampled boards as the solver takes them: every hole at once, merged where they play alike."""

import random

import numpy as np
from numpy.typing import NDArray

from feltwork import _native
from feltwork._native import Holdings
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLE_CARDS, HOLE_CLASSES, HOLES
from feltwork.solvers.abstraction.board_classes import board_class
from feltwork.solvers.abstraction.buckets import BUCKETS, buckets_on, river_buckets
from feltwork.solvers.cfr.solver import Deal

BOARDS_A_DEAL = 8


def sample_deal(rng: random.Random) -> Deal:
    """The players' cards block each other only before the flop, and a river's bucket is a tie.

    That lets a river's 1,081 holes merge into its buckets, for many times the speed.
    """
    ones = np.ones(len(HOLES), np.float32)
    branches = [_branch(tuple(rng.sample(DECK, 5))) for _ in range(BOARDS_A_DEAL)]
    held = Holdings(ones, buckets=HOLE_CLASSES, cards=HOLE_CARDS, branches=branches)
    return Deal(held, (ones, ones))


def _branch(board: Cards) -> tuple[NDArray[np.intp], Holdings]:
    both = np.empty((2, len(HOLES)), np.int32)
    _native.read_board(board, both)
    live = np.flatnonzero(both[0])
    _, places, ties = np.unique(both[0, live], return_inverse=True, return_counts=True)
    lanes = river_buckets((ties.cumsum() - ties / 2) / len(live))[places]
    holes = np.bincount(lanes, minlength=BUCKETS[3])
    held = Holdings(holes.astype(np.float32), board_class=board_class(board))
    for street in (2, 1):
        seen, width = board[: street + 2], BUCKETS[street]
        keys = lanes * width + buckets_on(seen)[live]
        kinds, lanes, holes = np.unique(keys, return_inverse=True, return_counts=True)
        held = Holdings(
            holes.astype(np.float32),
            board_class=board_class(seen),
            buckets=kinds % width,
            branches=[(kinds // width, held)],
        )
    becomes = np.full(len(HOLES), -1)
    becomes[live] = lanes
    return becomes, held
