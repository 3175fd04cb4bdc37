import random
from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork.cards import evaluate
from feltwork.cards.card import DECK, parse_cards
from feltwork.cards.holes import HOLES, hole_index
from feltwork.solvers.abstraction import clustering
from feltwork.solvers.abstraction.board_classes import CLASSES, board_class, distinct_flops, renamed
from feltwork.solvers.abstraction.buckets import BUCKETS, buckets_on, profiles
from feltwork.solvers.tables import load_table

boards = st.lists(st.sampled_from(DECK), min_size=3, max_size=5, unique=True).map(tuple)


def place(hole):
    return hole_index(*parse_cards(hole))


@settings(max_examples=40, deadline=None)
@given(boards, st.permutations(range(4)))
def test_the_names_of_the_suits_change_no_bucket(board, suits):
    def swapped(cards):
        return tuple(DECK[card & ~3 | suits[card & 3]] for card in cards)

    holes = [hole for hole in HOLES[::13] if not set(hole) & set(board)]
    before, after = buckets_on(board), buckets_on(swapped(board))
    assert [before[hole_index(*h)] for h in holes] == [
        after[hole_index(*swapped(h))] for h in holes
    ]
    assert board_class(board) == board_class(swapped(board))
    assert max(before[hole_index(*h)] for h in holes) < BUCKETS[len(board) - 2]


def test_every_class_of_board_comes_up_and_every_flop_has_a_row():
    rng = random.Random(0)
    for street in (1, 2, 3):
        seen = Counter(board_class(tuple(rng.sample(DECK, street + 2))) for _ in range(3_000))
        assert set(seen) == set(range(CLASSES[street]))
    assert len(distinct_flops()) == len(load_table("flop_buckets")) == 1_755
    assert all(renamed(tuple(rng.sample(DECK, 3)))[0] in distinct_flops() for _ in range(500))


def test_a_draw_is_not_bucketed_with_a_weak_made_hand_of_like_equity():
    for board in (parse_cards("Kh9h4c"), parse_cards("Kh9h4c2s")):
        draw, pair = place("7h6h"), place("3s3d")
        spread = profiles(board)
        assert spread[draw, 0] < spread[pair, 0] < spread[pair, -2] < spread[draw, -1]
        assert buckets_on(board)[draw] != buckets_on(board)[pair]


def test_a_better_river_hand_never_has_a_lower_bucket():
    board = parse_cards("Kh9h4c2s2h")
    holes = sorted((h for h in HOLES if not set(h) & set(board)), key=lambda h: evaluate(h + board))
    assert (np.diff([buckets_on(board)[hole_index(*hole)] for hole in holes]) >= 0).all()


def test_the_shipped_buckets_are_what_the_clustering_gives():
    assert np.array_equal(clustering.turn_centres(0), load_table("turn_centres")[0])
    rows = clustering.flop_rows(board_class(parse_cards("AsKhQd")))
    assert np.array_equal(list(rows.values()), load_table("flop_buckets")[list(rows)])
