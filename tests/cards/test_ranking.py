from collections import Counter
from itertools import combinations, pairwise
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import _native
from feltwork.cards.card import DECK
from feltwork.cards.ranking import Category, category, evaluate, evaluate_many
from feltwork.errors import InputError

hands = st.lists(st.sampled_from(DECK), min_size=5, max_size=7, unique=True)
# Few ranks make quads and full houses common; two suits, flushes and straight flushes.
rich_hands = st.one_of(
    st.lists(st.sampled_from(deck), min_size=5, max_size=7, unique=True)
    for deck in (DECK[-16:], [card for card in DECK[-4:] + DECK[:24] if card.suit in "cd"])
)


def by_the_book(five):
    """A sort key for five cards, straight from the rules."""
    held = Counter(card.rank for card in five)
    ranks = sorted(held, key=lambda rank: (held[rank], rank), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card.suit for card in five}) == 1
    if straight or flush:
        return (8 if straight and flush else 5 if flush else 4), ranks
    return {(1, 5): 0, (2, 4): 1, (2, 3): 2, (3, 3): 3, (3, 2): 6, (4, 2): 7}[
        held[ranks[0]], len(ranks)
    ], ranks


def every_hand(size):
    """All hands of `size` cards, ordered so that those from the lowest n cards come first."""
    rows = np.arange(52, dtype=np.uint8)[:, None]
    for width in range(1, size):
        parts = [np.insert(rows[: comb(top, width)], width, top, axis=1) for top in range(52)]
        rows = np.concatenate(parts)
    return rows


def random_hands(count, size):
    return np.random.default_rng(size).random((count, 52)).argsort()[:, :size]


def census(batches):
    """The number of hands in each category, and the number of different ranks."""
    seen = Counter()
    for batch in batches:
        ranks, counts = np.unique(evaluate_many(batch), return_counts=True)
        seen.update(dict(zip(ranks.tolist(), counts.tolist(), strict=True)))
    totals = [0] * len(Category)
    for rank, count in seen.items():
        totals[category(rank)] += count
    return totals, len(seen)


def test_all_seven_card_hands_give_the_known_counts():
    rows = np.pad(every_hand(5), ((0, 0), (0, 2)))

    def batches():
        for sixth, seventh in combinations(range(5, 52), 2):
            batch = rows[: comb(sixth, 5)]
            batch[:, 5], batch[:, 6] = sixth, seventh
            yield batch

    totals, different = census(batches())
    assert sum(totals) == 133_784_560
    assert totals == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]
    assert different == 4_824


def test_all_five_card_hands_give_the_known_counts(path):
    totals = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert census([every_hand(5)]) == (totals, 7_462)


def test_the_five_card_ranks_are_in_the_order_of_the_rules():
    rows = every_hand(5)
    ranks, first = np.unique(evaluate_many(rows), return_index=True)
    keys = [by_the_book([DECK[card] for card in row]) for row in rows[first]]
    assert all(low < high for low, high in pairwise(keys))
    assert [key[0] for key in keys] == [category(rank) for rank in ranks]


@pytest.mark.parametrize("size", [6, 7])
def test_a_hand_ranks_as_its_best_five_cards(path, size):
    rows = random_hands(100_000, size).astype(np.uint8)
    fives = [evaluate_many(rows[:, five]) for five in combinations(range(size), 5)]
    assert (evaluate_many(rows) == np.max(fives, axis=0)).all()


@given(hands | rich_hands)
def test_one_hand_ranks_as_its_best_five_cards(hand):
    best = max(combinations(hand, 5), key=by_the_book)
    assert evaluate(hand) == evaluate(best) == evaluate(" ".join(map(str, hand)))


@pytest.mark.parametrize("size", [5, 6, 7])
def test_a_batch_of_any_type_length_or_layout_agrees_with_single_hands(path, size):
    rows = random_hands(3_000, size)
    ranks = [evaluate(row) for row in rows.tolist()]
    for dtype in ("u1", "i1", "i2", "u4", "i8", "u8", ">i4"):
        assert evaluate_many(rows.astype(dtype)).tolist() == ranks
    for count in (*range(70), 255, 256, 257, 258, 259):
        assert evaluate_many(rows[:count].astype("u1")).tolist() == ranks[:count]
        assert evaluate_many(rows[:count].copy()).tolist() == ranks[:count]
    assert evaluate_many(np.asfortranarray(rows)).tolist() == ranks
    assert evaluate_many(rows[::-3]).tolist() == ranks[::-3]
    assert evaluate_many(rows[:, ::-1]).tolist() == ranks
    assert evaluate_many(rows[:3].tolist()).tolist() == ranks[:3]


@pytest.mark.parametrize(
    ("dtype", "bad"),
    [
        *[("u1", 52), ("u1", 255), ("i1", -1), ("i2", 256), ("i4", -256), ("i4", 2**16)],
        *[("i8", 2**32), ("i8", -(2**63)), ("i8", 52), ("u1", None), ("i8", None)],
    ],
)
def test_a_bad_card_anywhere_in_a_batch_is_found(path, dtype, bad):
    good = random_hands(300, 7).astype(dtype)
    for row in range(len(good)):
        rows = good.copy()
        rows[row, row % 7] = rows[row, (row + 1 + row // 7 % 6) % 7] if bad is None else bad
        with pytest.raises(InputError, match=f"Row {row},"):
            evaluate_many(rows)


@pytest.mark.parametrize(
    "batch", [None, "AsKd", [1, 2, 3, 4, 5], [[1, 2], [3]], np.ones((2, 7)), np.ones((2, 8), int)]
)
def test_a_batch_of_the_wrong_shape_or_type_is_refused(batch):
    with pytest.raises(InputError, match="batch"):
        evaluate_many(batch)


@pytest.mark.parametrize(
    "hand",
    [
        *(None, 7, (), (0, 1, 2, 3), range(8), range(10**12), (0, 1, 2, 3, 3), [0, 1, 2, 3, 52]),
        *((0, 1, 2, 3, -1), (0, 1, 2, 3, 2**70), (0, 1, 2, 3, 4.0), (0, 1, 2, 3, None)),
    ],
)
def test_a_bad_hand_is_refused_in_python_and_in_native_code(hand):
    with pytest.raises(InputError):
        evaluate(hand)
    with pytest.raises((TypeError, ValueError)):
        _native.evaluate(hand)


@pytest.mark.parametrize("rank", [-1, 0, 2**31, "flush"])
def test_only_a_rank_has_a_category(rank):
    with pytest.raises(InputError, match="not a rank"):
        category(rank)
