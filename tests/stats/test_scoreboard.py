import numpy as np
import pytest

from feltwork.stats.scoreboard import MOST_CURVE_POINTS, Scoreboard
from feltwork.stats.verdict import BIG_BLINDS, verdict


def filled(until, sittings, mean=0.0, huge=0):
    board, rng = Scoreboard(2, until), np.random.default_rng(1)
    for sitting in range(sittings):
        won = rng.normal(mean, 100, 100)
        won[0] += 20_000 * (sitting < huge)
        both = np.outer(won, [1, -1])
        board.add(both, both)
    return board


def test_a_few_huge_pots_make_the_verdict_warn_and_keep_a_run_going():
    assert filled("decided", 30, mean=100).reached()
    board = filled("decided", 30, mean=100, huge=3)
    assert board.lead().clear
    assert not board.reached()
    assert "a few huge pots" in verdict("AB", board, BIG_BLINDS)
    assert not filled("decided", 30, mean=100, huge=25).shaky()


def test_a_margin_out_of_reach_is_reported_with_the_hands_that_reach_it():
    board = filled(2.0, 60)
    assert "A margin of 2 was not reached: it needs about" in verdict("AB", board, BIG_BLINDS)
    assert filled(2.0, board.hands_needed() // 100).widest().margin == pytest.approx(2, rel=0.2)


def test_the_curve_stays_short_and_ends_at_the_result():
    board = filled(None, 1_001)
    curve = board.curve()
    assert MOST_CURVE_POINTS / 2 <= len(curve) <= MOST_CURVE_POINTS
    assert (curve[-1].hands, curve[-1].rates[0]) == (100_100, board.rates.of(0))


def test_a_margin_out_of_reach_is_reported_before_there_is_an_interval():
    words = verdict("AB", filled(2.0, 4), BIG_BLINDS)
    assert words.startswith("No verdict")
    assert "A margin of 2 was not reached: it needs about" in words
