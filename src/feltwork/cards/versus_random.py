"""One hand's equity against random hands, quick enough for every decision of a bot."""

from functools import lru_cache
from numbers import Integral

from feltwork import _native
from feltwork.cards.card import Cards, CardsLike, parse_board, parse_cards, parse_hole
from feltwork.cards.holes import class_index
from feltwork.cards.preflop import OPPONENTS, preflop_table
from feltwork.errors import InputError
from feltwork.text import quote

# A spot comes back within its street and in the other rotations of its deal, and seldom later.
CACHED_SPOTS = 4_096


def equity_vs_random(hole: CardsLike, board: CardsLike = (), opponents: int = 1) -> float:
    """The share of the pot that `hole` wins on average on `board`, against 1 to 9 `opponents`.

    Each opponent holds two random cards. The result depends on nothing but the arguments, and not
    on the order of cards or the names of suits. It is exact heads-up on the river; elsewhere its
    standard error is at most 0.01.
    """
    if type(hole) is tuple and type(board) is tuple:
        try:
            return _look_up(hole, board, opponents)
        except (TypeError, ValueError):
            pass  # Cards written as text, or a mistake that is put in words below.
    hole, board = parse_hole(hole), parse_board(board)
    parse_cards(hole + board)
    if not isinstance(opponents, Integral) or opponents not in OPPONENTS:
        raise InputError(f"There can be 1 to 9 opponents, not {quote(opponents)}.")
    return _look_up(hole, board, int(opponents))


@lru_cache(maxsize=CACHED_SPOTS)
def _look_up(hole: Cards, board: Cards, opponents: int) -> float:
    if len(board) >= 3:
        return _native.equity_vs_random(hole, board, opponents)
    first, second = hole
    different_cards = 0 <= first < 52 and 0 <= second < 52 and first != second
    if board or not different_cards or opponents not in OPPONENTS:
        raise ValueError
    return preflop_table()[class_index(first, second)][opponents - 1]
