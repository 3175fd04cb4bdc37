"""Derives the shipped buckets: k-means over the holes' profiles, for each class of board."""

import random

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import DECK, Cards
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.board_classes import CLASSES, board_class, distinct_flops, renamed
from feltwork.solvers.abstraction.buckets import BUCKETS, nearest, profiles

SAMPLED_BOARDS = 200
SAMPLED_HOLES = 150  # on each of them
ROUNDS = 25


def flop_rows(wanted: int) -> dict[int, NDArray[np.uint8]]:
    """Each hole's bucket on the distinct flops of one class, by the flop's number."""
    flops = distinct_flops()
    known = {flop: profiles(flop) for flop in flops if board_class(flop) == wanted}
    rng = random.Random(wanted)
    points = [_sample(known[flop], flop, rng) for flop in _boards(3, wanted, rng)]
    centres = _centres(np.concatenate(points), BUCKETS[1], rng)
    return {flops[flop]: nearest(rows, centres) * unblocked(flop) for flop, rows in known.items()}


def turn_centres(wanted: int) -> NDArray[np.int16]:
    rng = random.Random(wanted)
    points = [_sample(profiles(turn), turn, rng) for turn in _boards(4, wanted, rng)]
    return _centres(np.concatenate(points), BUCKETS[2], rng)


def derive_flop_buckets() -> NDArray[np.uint8]:
    rows = {flop: row for each in range(CLASSES[1]) for flop, row in flop_rows(each).items()}
    return np.array([rows[flop] for flop in sorted(rows)])


def derive_turn_centres() -> NDArray[np.int16]:
    return np.array([turn_centres(each) for each in range(CLASSES[2])])


def _boards(cards: int, wanted: int, rng: random.Random) -> list[Cards]:
    boards: list[Cards] = []
    while len(boards) < SAMPLED_BOARDS:
        if board_class(board := tuple(rng.sample(DECK, cards))) == wanted:
            boards.append(renamed(board)[0])
    return boards


def _sample(rows: NDArray[np.float32], board: Cards, rng: random.Random) -> NDArray[np.float32]:
    return rows[rng.sample(np.flatnonzero(unblocked(board)).tolist(), SAMPLED_HOLES)]


def _centres(points: NDArray[np.float32], count: int, rng: random.Random) -> NDArray[np.int16]:
    """The weakest first. They start far apart, as in k-means++."""
    centres, gaps = np.empty((count, points.shape[1])), np.full(len(points), 1e9)
    for centre in centres:
        reach = gaps.cumsum()
        centre[:] = points[reach.searchsorted(rng.random() * reach[-1])]
        gaps = np.minimum(gaps, np.square(points - centre).sum(axis=1))
    for _ in range(ROUNDS):
        homes = nearest(points, centres)
        sizes = np.bincount(homes, minlength=count)
        sums = np.array([np.bincount(homes, column, count) for column in points.T]).T
        centres[sizes > 0] = (sums[sizes > 0] / sizes[sizes > 0, None]).round()
    return np.array(centres[centres.sum(axis=1).argsort(kind="stable")], np.int16)
