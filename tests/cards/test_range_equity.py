import _thread
import threading
from dataclasses import replace
from itertools import chain, combinations, product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import _native
from feltwork.cards import HOLES, Range, equity, evaluate_many, parse_cards
from feltwork.cards.card import DECK
from feltwork.errors import InputError

# Leaves 20 cards with straights and flushes in them, so that boards are few before the flop.
SHORT_DECK_DEAD = [card for card in DECK if card.rank < 10]


def by_brute_force(ranges, board="", dead=""):
    """Equities, wins and ties, and the number of showdowns."""
    board, dead = parse_cards(board), parse_cards(dead)
    weighted = [[(h, w) for h, w in zip(HOLES, Range(r).weights, strict=True) if w] for r in ranges]
    sums, total, showdowns = 0, 0, 0
    for matchup in product(*weighted):
        holes, weights = zip(*matchup, strict=True)
        used = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(used)) < len(used):
            continue
        left, to_come = [card for card in range(52) if card not in used], 5 - len(board)
        rest = np.frombuffer(bytes(chain.from_iterable(combinations(left, to_come))), np.uint8)
        rest = rest.reshape(comb(len(left), to_come), to_come)
        boards = np.hstack([np.tile(np.array(board, np.uint8), (len(rest), 1)), rest])
        ranks = np.array([evaluate_many(np.insert(boards, [0, 0], h, axis=1)) for h in holes])
        best = ranks == ranks.max(axis=0)
        ways = best.sum(axis=0)
        sums += np.prod(weights) * np.sum([best / ways, best & (ways == 1), best & (ways > 1)], 2)
        total += np.prod(weights) * len(boards)
        showdowns += len(boards)
    return sums / total, showdowns


def test_suited_ace_king_has_46_05_percent_against_queens(path):
    result = equity(["AKs", "QQ"])
    assert f"{result.equities[0]:.2%}" == "46.05%"
    assert (result.exact, result.trials, result.seed) == (True, 24 * 1_712_304, None)
    assert result.standard_errors == (0, 0)


SPOTS = [
    (["AA:0.2, KK, AsQs", "AKs, KhQh:0.7, QQ"], "Ks7s2d", ""),
    (["AK", "AK, AA:0.1", "AsKs:0.3, JTs"], "AhQs9s2c", "Jd"),
    (["AsKs", "random"], "2s3s9dTh", "4s"),
    (["TT+", "AK, 22:0.01"], "5c6d7h8s9c", ""),
    (["AKs, AsQd:0.3", "QQ, KsKh:0.5"], "", SHORT_DECK_DEAD),
    (["AKs", "AKs", "JJ"], "", [*SHORT_DECK_DEAD, "Tc"]),
    ([f"{rank}{a}{rank}{b}" for rank in "AKQJT" for a, b in ("sh", "dc")], "2s3s4h", ""),
]


@pytest.mark.parametrize(("ranges", "board", "dead"), SPOTS)
def test_exact_equity_agrees_with_brute_force(path, ranges, board, dead):
    expected, showdowns = by_brute_force(ranges, board, dead)
    result = equity(ranges, board=board, dead=dead)
    assert (result.exact, result.trials) == (True, showdowns)
    assert np.array([result.equities, result.wins, result.ties]) == pytest.approx(expected)


@pytest.mark.parametrize("holes", [["AsKs", "QhQd"], ["5h4h", "AhKd", "4c4d"]])
def test_exact_equity_agrees_with_brute_force_over_a_whole_deck(holes):
    expected, showdowns = by_brute_force(holes)
    result = equity(holes)
    assert result.trials == showdowns
    assert np.array([result.equities, result.wins, result.ties]) == pytest.approx(expected, 1e-12)


@settings(max_examples=30)
@given(st.permutations(DECK), st.integers(2, 10))
def test_grouped_boards_before_the_flop_give_what_all_boards_give(deck, players):
    holes = [deck[2 * seat : 2 * seat + 2] for seat in range(players)]
    dead = deck[2 * players : -17]
    expected, _ = by_brute_force(holes, dead=dead)
    assert equity(holes, dead=dead).equities == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        *SPOTS,
        (["AsKs", "15%"], "", ""),
        (["AA, 72o:0.05", "AA, KK:0.1", "AKs"], "", ""),
        (["random", "AA, 32s:0.5", "JJ"], "AsJd4c5h", ""),
    ],
)
def test_sampling_agrees_with_exact_equity_under_blockers_and_weights(ranges, board, dead):
    exact = equity(ranges, board=board, dead=dead)
    sampled = equity(ranges, board=board, dead=dead, trials=2_000_001, seed=1)
    assert (exact.exact, sampled.exact, sampled.trials) == (True, False, 2_000_001)
    errors = np.abs(np.subtract(sampled.equities, exact.equities))
    assert (errors <= 4 * np.array(sampled.standard_errors) + 1e-12).all()
    assert sampled.ties == pytest.approx(exact.ties, abs=0.002)


@pytest.mark.parametrize("ranges", [["AK", "AQ+"], ["AK", "AK", "22+"]])
def test_the_standard_error_is_the_spread_between_seeds(ranges):
    runs = [equity(ranges, trials=2_000, seed=seed) for seed in range(400)]
    spread = np.std([run.equities for run in runs], axis=0)
    assert spread == pytest.approx(np.mean([run.standard_errors for run in runs], axis=0), rel=0.12)


@pytest.mark.parametrize("options", [{"trials": 300_000}, {"board": "Qs7h2d5c"}])
def test_the_result_is_the_same_for_any_workers_and_either_path(path, options):
    def run(workers):
        ranges = ["20%, AK:0.3", "22+:0.7, AK", "QQ+"]
        return replace(equity(ranges, seed=5, workers=workers, **options), seconds=0)

    first = run(1)
    _native.use_avx2(True)
    assert first == run(2) == run(7)


def test_a_fresh_seed_is_reported_and_repeats_the_run():
    first, second = (equity(["30%", "40%"]) for _ in range(2))
    assert (first.exact, first.trials) == (False, 1_000_000)
    assert first.seed != second.seed
    assert equity(["30%", "40%"], seed=first.seed).equities == first.equities


def test_ten_equal_ranges_share_equally():
    assert equity(["any"] * 10, seed=1).equities == pytest.approx([0.1] * 10, abs=0.0015)


def test_ranges_that_seldom_fit_are_sampled_within_a_budget(monkeypatch):
    monkeypatch.setattr("feltwork.cards.range_equity.DEAL_BUDGET", 4_000_000)
    result = equity(["QQ+"] * 6, seed=1)
    assert 500 < result.trials < 5_000
    assert result.equities == pytest.approx([1 / 6] * 6, abs=4 * max(result.standard_errors))


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_a_long_run_and_its_threads(workers):
    threads = threading.active_count()
    timer = threading.Timer(0.05, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        equity(["any", "any"], trials=10**10, workers=workers)
    timer.join()
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("ranges", "options", "message"),
    [
        (["AA"], {}, "2 to 10 ranges"),
        (["any"] * 11, {}, "2 to 10 ranges"),
        ("AA", {}, "a list of ranges"),
        (["AsKs", "AsQd"], {}, "Range 2, 'AsQd', cannot be dealt: .* hold As"),
        (["AA", "KK"], {"board": "AsAdAh"}, "Range 1, 'AA', cannot be dealt: .* hold AsAhAd"),
        (["AA", "KK:0"], {}, "it has no hands"),
        (["AA"] * 3, {}, "cannot be dealt together"),
        (["JJ+"] * 10, {}, "cannot be dealt together"),
        (["QQ+"] * 6, {"trials": 10**8}, "Ask for at most"),
        (["AA", "KK"], {"board": "2c3c"}, "A board has"),
        (["AA", "KK"], {"board": "2c3c4c", "dead": "3c"}, "3c is both"),
        (["any", "any"], {"dead": DECK[:44]}, "too few"),
        (["AA", "KK"], {"trials": 0}, "trials must be"),
        (["AA", "KK"], {"trials": 1.5}, "trials must be"),
        (["AA", "KK"], {"workers": 0}, "workers must be"),
        (["AA", "KK"], {"seed": "x"}, "seed must be"),
    ],
)
def test_an_impossible_question_is_refused_with_its_cause(ranges, options, message):
    with pytest.raises(InputError, match=message):
        equity(ranges, **options)


@pytest.mark.parametrize(
    ("weights", "board", "dead"),
    [
        *((np.ones(shape), (), ()) for shape in [(0, 1_326), (1, 1_326), (11, 1_326), (2, 5)]),
        *((np.full((2, 1_326), bad), (), ()) for bad in [-1, np.nan, np.inf]),
        *((np.ones((2, 1_326)), board, ()) for board in [(1,), (1, 1, 2), (1, 2, 52), range(6)]),
        (np.ones((10, 1_326)), (), range(28)),
    ],
)
def test_native_code_checks_a_spot_for_itself(weights, board, dead):
    with pytest.raises((TypeError, ValueError)):
        _native.EquitySpot(weights, board, dead)


@pytest.mark.parametrize("board", [(), (0, 1, 2)])
def test_native_code_tallies_nothing_for_an_empty_range_or_part(board):
    empty = _native.EquitySpot(np.zeros((2, 1_326)), board, ())
    full = _native.EquitySpot(np.ones((2, 1_326)), board, ())
    assert not any(_native.EquityEnumerator(empty).tally(0, 9))
    assert not any(_native.EquityEnumerator(full).tally(2**64 - 1, 2**64 - 1))
    assert not any(_native.EquitySampler(empty).tally(0, 0, 9, 9))
    assert not any(_native.EquitySampler(full).tally(0, 0, -9, 9))
