"""Cards, ranges, hand ranks and equity."""

from feltwork.cards.card import Card, parse_cards
from feltwork.cards.holes import HOLES
from feltwork.cards.range_equity import Equity, equity
from feltwork.cards.ranges import Range
from feltwork.cards.ranking import Category, category, evaluate, evaluate_many
from feltwork.cards.versus_random import equity_vs_random
from feltwork.cards.words import best_five, describe

__all__ = [
    "HOLES",
    "Card",
    "Category",
    "Equity",
    "Range",
    "best_five",
    "category",
    "describe",
    "equity",
    "equity_vs_random",
    "evaluate",
    "evaluate_many",
    "parse_cards",
]
