from collections import Counter

from feltwork.cards.card import RANKS
from feltwork.cards.holes import (
    CLASS_NAMES,
    GRID,
    HOLE_CARDS,
    HOLE_CLASSES,
    HOLES,
    class_index,
    hole_index,
)


def test_every_hole_has_its_own_index_in_either_order():
    assert len(HOLES) == 1_326
    for index, (high, low) in enumerate(HOLES):
        assert hole_index(high, low) == hole_index(low, high) == index
        assert hole_index(*HOLE_CARDS[index]) == index


def test_a_class_is_named_for_its_holes():
    for (high, low), index in zip(HOLES, HOLE_CLASSES, strict=True):
        kind = "" if high.rank == low.rank else "s" if high.suit == low.suit else "o"
        assert CLASS_NAMES[index] == RANKS[high.rank - 2] + RANKS[low.rank - 2] + kind
        assert class_index(low, high) == index
    assert Counter(Counter(HOLE_CLASSES).values()) == {6: 13, 4: 78, 12: 78}


def test_the_grid_has_suited_hands_above_the_diagonal():
    assert [row[:2] for row in GRID[:2]] == [("AA", "AKs"), ("AKo", "KK")]
