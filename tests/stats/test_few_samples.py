"""Too few samples give no interval, or an honest one."""

from math import comb

import pytest

from feltwork import compare, duel, league, match, sng

QUICK = {"seed": 3, "workers": 1}


def test_four_wins_of_four_do_not_prove_a_roi():
    winner = max(sng(["2xrandom"], games=4, **QUICK).players, key=lambda player: player.roi)
    assert winner.places == (4, 0)
    # Wilson's interval for 4 of 4 starts at 51.0%, and a win pays 10 for 5.50.
    assert (winner.low, winner.high) == pytest.approx((0.5101 * 10 / 5.5 - 1, winner.roi), abs=1e-3)


@pytest.mark.parametrize("games", [2, 4, 10, 29])
def test_the_bounded_interval_covers_a_win_rate_about_as_often_as_it_says(games):
    from feltwork.stats.interval import bounded_interval

    intervals = [bounded_interval(wins / games, games, 0, 1) for wins in range(games + 1)]
    coverage = [
        comb(games, wins) * rate**wins * (1 - rate) ** (games - wins) / 99
        for rate in (percent / 100 for percent in range(1, 100))
        for wins, (low, high) in enumerate(intervals)
        if low <= rate <= high
    ]
    assert 0.945 < sum(coverage) < 0.965


def test_a_few_hands_give_no_interval_and_no_verdict():
    played = match(["raiser", "folder"], hands=4, **QUICK)
    assert (played.players[0].low, played.players[0].raw_low, played.decided) == (None, None, False)
    assert played.verdict.startswith("No verdict")
    changed = compare("folder", "raiser", against=["folder"], hands=4, **QUICK)
    assert (changed.low, changed.outcome) == (None, "undecided")
    ranked = league(["raiser", "folder"], hands=4, isolate=False, **QUICK)
    assert [(player.low, player.rank) for player in ranked.players] == [(None, 1)] * 2
    assert "too little play" in ranked.verdict
    assert duel("dummy_bot", "dummy_bot", rounds=3, seed=3).low is None


def test_three_equal_deals_at_a_full_table_give_no_interval():
    assert match(["raiser", "9xfolder"], hands=30, **QUICK).players[0].low is None
