"""Tabulates any model by betting context and card bucket, for the native rollouts to sample."""

import math
import random
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork._native import BUCKET_SHAPE, CONTEXT_SHAPE, rollout_context
from feltwork.cards.card import DECK
from feltwork.cards.holes import CLASS_NAMES
from feltwork.games.engine import opening
from feltwork.games.event import BOARD_CARDS
from feltwork.games.rules import Rules
from feltwork.games.setup import Structure
from feltwork.games.situation import Situation, situation_after
from feltwork.models.model import MOVES, Floats, ValidModel
from feltwork.models.reading import read

Policy = NDArray[np.float32]  # row of a layout, bucket, move

TABULATED_SEATS = (2, 6, 10)  # a smaller table is like a larger one after some folds
CACHED_TABLES = 16  # of about 1 MB each
SAMPLE_HANDS = 600
SAMPLE_BOARDS = 40
SAMPLES_PER_CONTEXT = 5
SAMPLE_RAISES_POTS = (0.15, 0.3, 0.5, 0.75, 1.0, 1.5, 3.0, 20.0)

# How unlike two contexts are for each step along an axis, and likewise two buckets.
CONTEXT_STEPS = (1_000, 1.0, 1.5, 1.2)
BUCKET_STEPS = (1.0, 0.6)


class Layout:
    """The contexts that come up in one kind of game. Each table has a row for each of them."""

    def __init__(self, betting: Structure, seats: int) -> None:
        self.samples = _situations(betting, seats)
        places = np.indices(CONTEXT_SHAPE).reshape(len(CONTEXT_SHAPE), -1).T
        places[places[:, 2] > 0, 2] += 100  # facing a bet is nothing like facing none
        distances = np.abs(places[:, None] - places[list(self.samples)]) @ CONTEXT_STEPS
        self.rows = distances.argmin(axis=1).astype(np.int32)  # others take the nearest's row


_layout = cache(Layout)


def layout_for(situation: Situation) -> Layout:
    """The layout for the betting structure and the number of seats of `situation`."""
    seats = next(size for size in TABULATED_SEATS if size >= len(situation.names))
    return _layout("limit" if situation.setup.betting == "limit" else "nolimit", seats)


@lru_cache(maxsize=CACHED_TABLES)
def tabulate(model: ValidModel, layout: Layout) -> Policy:
    """The mean prediction of `model` for each context of `layout` and each bucket."""
    return np.array([_by_bucket(model, each) for each in layout.samples.values()], np.float32)


def _situations(betting: Structure, seats: int) -> dict[int, list[Situation]]:
    """A few situations of each context, from seeded hands of random play."""
    rng, rules = random.Random(0), Rules(betting=betting)
    setup, names = rules.setup(rules.stacks(seats)), tuple(f"p{seat + 1}" for seat in range(seats))
    boards = [tuple(rng.sample(DECK, BOARD_CARDS[-1])) for _ in range(SAMPLE_BOARDS)]
    found: dict[int, list[Situation]] = defaultdict(list)
    for hand in range(SAMPLE_HANDS):
        board, states = boards[hand % SAMPLE_BOARDS], [opening(setup)]
        folds, raises, seen = rng.uniform(0, 0.7), rng.uniform(0.05, 0.45), set()
        while (state := states[-1]).turn >= 0:
            context, roll = rollout_context(state), rng.random()
            if context not in seen and len(found[context]) < SAMPLES_PER_CONTEXT:
                seen.add(context)
                shown = board[: BOARD_CARDS[state.street]]
                found[context].append(situation_after(setup, names, states, shown))
            if roll < raises and state.can_raise:
                states.append(state.raise_to(state.pot_raise(rng.choice(SAMPLE_RAISES_POTS))))
            elif state.to_call and rng.random() < folds:
                states.append(state.fold())
            else:
                states.append(state.call())
    return found


def _by_bucket(model: ValidModel, situations: list[Situation]) -> Floats:
    buckets, rows = [], []
    for situation in situations:
        reading = read(situation.board)
        buckets.append(np.where(reading.possible, reading.buckets, len(CLASS_NAMES)))
        rows.append(model.predict(situation))
    bucket_of = np.concatenate(buckets)
    columns = [np.bincount(bucket_of, c, len(CLASS_NAMES) + 1) for c in np.concatenate(rows).T]
    sums = np.array(columns).T[:-1].reshape(-1, MOVES)
    holes = sums.sum(axis=1)
    if situations[0].board:  # on these few boards, some tiers and draws may not have come up
        places = np.indices(BUCKET_SHAPE).reshape(2, -1).T
        seen = np.flatnonzero(holes)
        nearest = seen[(np.abs(places[:, None] - places[seen]) @ BUCKET_STEPS).argmin(axis=1)]
        nearest = np.pad(nearest, (0, len(CLASS_NAMES) - math.prod(BUCKET_SHAPE)), mode="edge")
        sums, holes = sums[nearest], holes[nearest]
    means: Floats = sums / holes[:, None]
    return means
