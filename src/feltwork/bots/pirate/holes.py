"""Starting hands as the pirates see them: a place in a ranking, and what they may hit."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES
from feltwork.cards.preflop import preflop_table
from feltwork.cards.texture import ACE
from feltwork.solvers.matchups import COMBOS

RANKED_AGAINST_OPPONENTS = 2
LOWEST_CONNECTOR_RANK = 4
LOWEST_BROADWAY_RANK = 10


def top_shares(best_first: Iterable[int]) -> tuple[float, ...]:
    """For each class, the share of all holes that rank above it, counting half of its own."""
    order, shares = list(best_first), np.empty(len(COMBOS))
    shares[order] = (COMBOS[order].cumsum() - COMBOS[order] / 2) / len(HOLES)
    return tuple(shares.tolist())


@cache
def fixed_ranking() -> tuple[float, ...]:
    """The one ranking that `pirate` uses at every table."""
    equities = [row[RANKED_AGAINST_OPPONENTS - 1] for row in preflop_table()]
    return top_shares(sorted(range(len(equities)), key=lambda index: -equities[index]))


def is_speculative(hole: Cards) -> bool:
    """A pair, a suited ace, suited connectors or two high cards: it may flop something big."""
    first, second = hole
    high, low = (first.rank, second.rank) if first > second else (second.rank, first.rank)
    if high == low or low >= LOWEST_BROADWAY_RANK:
        return True
    connected = high - low <= 2 and low >= LOWEST_CONNECTOR_RANK
    return first.suit == second.suit and (high == ACE or connected)
