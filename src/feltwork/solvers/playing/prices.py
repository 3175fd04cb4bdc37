"""Corrects a blueprint's answer to a bet where its price, or its buckets, are not the real ones."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.models.model import Floats
from feltwork.models.reading import DRAW_OUTS, read
from feltwork.solvers.abstraction.betting import RIVER
from feltwork.solvers.abstraction.buckets import buckets_on
from feltwork.solvers.playing.strategy import top_share

CHEAP_BLIND_ODDS = 0.2  # Any hole is worth these pot odds against the big blind's.
LEAST_OUTS = 5  # that a hole is given before the river
UNSEEN_CARDS = 46
SAME_SIZE = 0.99  # of the calls; a file's sizes are rounded, and so are chips


def sure_calls(state: Betting, board: Cards) -> NDArray[np.bool_]:
    """The holes that never fold. A bucket may mix the nuts with holes that should."""
    if not state.steps and state.call_odds <= CHEAP_BLIND_ODDS:
        return read(board).possible
    ranks = read(board).ranks
    nuts: NDArray[np.bool_] = ranks == ranks.max()
    return nuts


def calls_at_price(state: Betting, board: Cards, own: Floats, calls: Floats, size: float) -> Floats:
    """`calls` answers a bet of `size` pots. Against a larger one, the weakest of them fold.

    So many stay that a bluff gains what it did at that size. A draw stays if it has the odds.
    """
    odds, reading = state.call_odds, read(board)
    share = (1 + size) * (1 - 2 * odds) / (1 - odds)
    if share > SAME_SIZE:
        return calls
    kept = top_share(_places(board), own * calls * reading.possible, share)
    if state.street < RIVER:
        outs = np.maximum(np.take(DRAW_OUTS, reading.draws), LEAST_OUTS)
        kept[outs > odds * UNSEEN_CARDS] = 1
    priced: Floats = calls * kept
    return priced


@lru_cache(maxsize=16)
def _places(board: Cards) -> NDArray[np.intp]:
    """Each hole's place, the strongest first. Buckets come before ranks, as they count draws."""
    strength = read(board).strength
    return np.unique(-strength - (buckets_on(board) if board else 0), return_inverse=True)[1]
