"""How a hole fits a board, in a player's words: the made hand, the draws and the scares."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from feltwork._native import evaluate
from feltwork.cards.card import Cards
from feltwork.cards.ranking import CATEGORY_SHIFT_BITS, Category

CACHED_FITS = 64  # a fit is asked for again only within its street
ACE = 14
# Sets of ranks are bit masks, with the bit of an ace at 14.
_STRAIGHTS = (1 << ACE | 0b1111 << 2, *(0b11111 << low for low in range(2, 11)))


class Made(IntEnum):
    """What the hole adds to the board, from the weakest. The board's own hand is `NOTHING`."""

    NOTHING = 0
    WEAK_PAIR = 1
    SECOND_PAIR = 2
    TOP_PAIR = 3
    OVERPAIR = 4
    TWO_PAIR = 5  # both hole cards pair the board
    TRIPS = 6  # one hole card and a pair on the board
    SET = 7  # a pocket pair and one card on the board
    STRAIGHT = 8
    FLUSH = 9
    FULL_HOUSE = 10
    QUADS = 11
    STRAIGHT_FLUSH = 12


class Fit(NamedTuple):
    """`Texture` explains each field."""

    made: Made = Made.NOTHING
    kicker: int = 0
    flush_draw: bool = False
    straight_ranks: int = 0  # how many ranks would make a straight
    outs: int = 0
    higher_flush_cards: int = 0
    overcards: int = 0
    board_overcards: int = 0
    paired_board: bool = False
    board_suited: int = 0
    board_connected: int = 0


@lru_cache(maxsize=CACHED_FITS)
def fit(hole: Cards, board: Cards) -> Fit:
    """What `hole` makes of `board`, and what the board makes possible. Empty before the flop."""
    if not board:
        return Fit()
    low, high = sorted([(card >> 2) + 2 for card in hole])
    ranks = sorted([(card >> 2) + 2 for card in board], reverse=True)
    made, paired = _made(hole, board, high, low, ranks)
    shared = sum({1 << rank for rank in ranks})

    suits = [card & 3 for card in board]
    suited = max(map(suits.count, suits))
    flush_draw, higher = False, 0
    for suit in {card & 3 for card in hole}:
        own = [card for card in hole if card & 3 == suit]
        length = len(own) + suits.count(suit)
        if length >= 5 or (length == 4 and len(board) < 5):
            flush_draw = length == 4 and made < Made.FLUSH
            higher = sum(card not in board for card in range(max(own) + 4, 52, 4))

    straight_ranks = 0
    if len(board) < 5 and made < Made.STRAIGHT:
        # A card that puts the same straight on the board is everyone's.
        ours, theirs = _completions(shared | 1 << high | 1 << low), _completions(shared)
        straight_ranks = sum(top > theirs.get(rank, 0) for rank, top in ours.items())
    return Fit(
        made=made,
        kicker=(low if paired == high else high) if paired and high != low else 0,
        flush_draw=flush_draw,
        straight_ranks=straight_ranks,
        outs=9 + 3 * straight_ranks if flush_draw else 4 * straight_ranks,
        higher_flush_cards=higher,
        overcards=(high > ranks[0]) + (low > ranks[0]),
        board_overcards=sum(rank > (paired or high) for rank in set(ranks)),
        paired_board=shared.bit_count() < len(board),
        board_suited=suited,
        board_connected=_connected(shared),
    )


def _made(hole: Cards, board: Cards, high: int, low: int, ranks: list[int]) -> tuple[Made, int]:
    """The made hand, and the rank of the hole's part if that is one pair or three of a kind."""
    rank = evaluate(hole + board)
    kind = rank >> CATEGORY_SHIFT_BITS
    if kind == Category.FOUR_OF_A_KIND:
        return (Made.NOTHING if max(map(ranks.count, ranks)) == 4 else Made.QUADS), 0
    if kind >= Category.STRAIGHT:
        plays = len(board) < 5 or rank > evaluate(board)
        return (Made[Category(kind).name] if plays else Made.NOTHING), 0
    pairs = [high] if high == low else [own for own in (high, low) if own in ranks]
    if not pairs:
        return Made.NOTHING, 0
    best = pairs[0]
    if kind == Category.THREE_OF_A_KIND:
        return (Made.SET if high == low else Made.TRIPS), best
    board_pairs = {shared for shared in ranks if ranks.count(shared) > 1}
    if sum(shared > best for shared in board_pairs) == 2:
        return Made.NOTHING, 0  # counterfeited: the board has two better pairs
    if len(pairs) == 2 and not any(shared > low for shared in board_pairs):
        return Made.TWO_PAIR, 0
    if best > ranks[0]:
        return Made.OVERPAIR, best
    above = len({shared for shared in ranks if shared > best})
    return (Made.TOP_PAIR, Made.SECOND_PAIR, Made.WEAK_PAIR)[min(above, 2)], best


@cache
def _completions(ranks: int) -> dict[int, int]:
    """Each rank that would complete a straight, and that straight's top card."""
    missing = (straight & ~ranks for straight in _STRAIGHTS)
    return {gap.bit_length() - 1: top for top, gap in enumerate(missing, 5) if gap.bit_count() == 1}


@cache
def _connected(ranks: int) -> int:
    return max((straight & ranks).bit_count() for straight in _STRAIGHTS)
