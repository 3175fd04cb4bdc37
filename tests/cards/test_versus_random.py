import random
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import _native
from feltwork.cards.card import DECK, parse_cards
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES
from feltwork.cards.preflop import TABLE_FILE, derive_line, preflop_table
from feltwork.cards.ranking import evaluate, evaluate_many
from feltwork.cards.versus_random import equity_vs_random
from feltwork.errors import InputError

PINNED = [
    ("AsKs", "", 1, 0.6699),
    ("7c2d", "", 5, 0.0858),
    ("AsKs", "Qs7h2d", 1, 0.5804521276595744),
    ("AsKs", "Qs7h2d", 5, 0.1926418439716312),
    ("9h9d", "Ts8s2c3h", 2, 0.5536684782608695),
    ("Jc8c", "Jd8d4s4hAc", 1, 0.7717171717171717),
    ("Jc8c", "Jd8d4s4hAc", 9, 0.056666666666666664),
]


@pytest.mark.parametrize(("hole", "board", "opponents", "value"), PINNED)
def test_values_never_change_since_the_baselines_play_by_them(path, hole, board, opponents, value):
    assert equity_vs_random(hole, board, opponents) == value
    if board:  # Past the cache, so that each path works it out.
        assert _native.equity_vs_random(parse_cards(hole), parse_cards(board), opponents) == value


@given(
    st.lists(st.sampled_from(DECK), min_size=7, max_size=7, unique=True),
    st.sampled_from([0, 3, 4, 5]),
    st.integers(1, 9),
    st.permutations(range(4)),
)
def test_the_order_of_cards_and_the_names_of_suits_do_not_matter(cards, size, opponents, suits):
    def renamed(some):
        return tuple(DECK[card & ~3 | suits[card & 3]] for card in reversed(some))

    hole, board = cards[:2], cards[2 : 2 + size]
    same = equity_vs_random(renamed(hole), renamed(board), opponents)
    assert equity_vs_random(hole, board, opponents) == same


@pytest.mark.parametrize("seed", range(10))
def test_heads_up_on_the_river_is_exact(path, seed):
    cards = random.Random(seed).sample(DECK, 52)
    ours = evaluate(cards[:7])
    theirs = [evaluate([*cards[2:7], *hole]) for hole in combinations(cards[7:], 2)]
    halves = sum((ours > rank) + (ours >= rank) for rank in theirs)
    assert _native.equity_vs_random(cards[:2], cards[2:7], 1) == halves / 1_980


def dealt_plainly(hole, board, opponents, deals=20_000):
    rest = np.array([card for card in DECK if card not in hole + board], np.uint8)
    decks = np.random.default_rng(1).permuted(np.tile(rest, (deals, 1)), axis=1)
    cards = np.hstack([np.tile(np.array(hole + board, np.uint8), (deals, 1)), decks])
    holes = [(0, 1), *((7 + 2 * seat, 8 + 2 * seat) for seat in range(opponents))]
    ranks = np.array([evaluate_many(cards[:, [*two, 2, 3, 4, 5, 6]]) for two in holes])
    winners = ranks == ranks.max(axis=0)
    return (winners[0] / winners.sum(axis=0)).mean()


def test_estimates_agree_with_plain_dealing():
    rng = random.Random(1)
    errors = []
    for spot in range(36):
        cards = tuple(rng.sample(DECK, 2 + (0, 3, 4, 5)[spot % 4]))
        arguments = cards[:2], cards[2:], 1 + spot % 9
        errors.append(equity_vs_random(*arguments) - dealt_plainly(*arguments))
    assert np.sqrt(np.mean(np.square(errors))) < 0.007
    assert abs(np.mean(errors)) < 0.002


@pytest.mark.parametrize(
    ("hole", "board", "opponents"),
    [("Kc7h", "7cTc9c4h8c", 8), ("JhAc", "As7c6c8hKc", 4), ("QsQd", "5d9s2cJc", 6)],
)
def test_the_standard_error_is_within_a_hundredth_in_the_noisiest_spots(hole, board, opponents):
    # A longer run starts with the shorter one, so the differences are independent repeats.
    spot = parse_cards(hole), parse_cards(board), opponents
    totals = [runs * _native.equity_vs_random(*spot, runs * 80) for runs in range(1, 101)]
    assert totals[0] == equity_vs_random(*spot)
    assert np.diff(totals).std() < 0.01


def test_the_preflop_table_is_what_its_script_makes():
    assert derive_line(CLASS_NAMES.index("T9s")) in TABLE_FILE.read_text().splitlines()


def test_the_average_hand_wins_its_fair_share_before_the_flop():
    average = np.array(preflop_table())[HOLE_CLASSES].mean(axis=0)
    assert average == pytest.approx(1 / np.arange(2, 11), abs=1e-4)


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "message"),
    [
        ((1, 2), (), 0, "1 to 9 opponents"),
        ((1, 2), (3, 4, 5), 10, "1 to 9 opponents"),
        ((1, 2), (3, 4, 5), "two", "1 to 9 opponents"),
        ((1, 1), (), 1, "twice"),
        ((1, 2), (2, 3, 4), 1, "twice"),
        ((1, -1), (), 1, "not one card"),
        ((1,), (), 1, "A hole has 2 cards"),
        ((1, 2), (3,), 1, "A board has"),
        ((1, 2), tuple(range(3, 9)), 1, "A board has"),
    ],
)
def test_an_impossible_spot_is_refused(hole, board, opponents, message):
    with pytest.raises(InputError, match=message):
        equity_vs_random(hole, board, opponents)
