"""Starting hands as the pirates see them: a place in a ranking, and what they may hit."""

from collections.abc import Iterable
from functools import cache

from feltwork.cards.card import Cards
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES
from feltwork.cards.preflop import preflop_table
from feltwork.cards.texture import ACE

RANKED_AGAINST_OPPONENTS = 2
LOWEST_CONNECTOR_RANK = 4
LOWEST_BROADWAY_RANK = 10


def top_shares(best_first: Iterable[int]) -> tuple[float, ...]:
    """For each class, the share of all holes that rank above it, counting half of its own."""
    classes = HOLE_CLASSES.tolist()
    shares, above = [0.0] * len(CLASS_NAMES), 0
    for index in best_first:
        holes = classes.count(index)
        shares[index] = (above + holes / 2) / len(HOLES)
        above += holes
    return tuple(shares)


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
