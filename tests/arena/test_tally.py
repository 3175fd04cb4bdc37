from dataclasses import replace

import pytest
from helpers import EXAMPLES

from feltwork import InputError, match


@pytest.mark.parametrize("bots", [["honest", "random"], ["4xhonest", "3xrandom", "3xrock"]])
def test_aivat_plays_the_same_hands_with_less_variance_and_sums_to_zero(bots):
    aivat, duplicate = (
        match(bots, hands=3_000, seed=1, estimator=e) for e in ("aivat", "duplicate")
    )
    assert [p.chips for p in aivat.players] == [p.chips for p in duplicate.players]
    assert aivat.players[0].variance_ratio > 1.5 * duplicate.players[0].variance_ratio
    assert sum(p.bb_per_100 for p in aivat.players) == pytest.approx(0, abs=1e-6)
    assert (aivat.corrected_hands, duplicate.corrected_hands) == (3_000, 0)


def test_a_long_sitting_is_corrected_in_rows_of_several_deals():
    result = match(["shover", "rock"], hands=12_010, sitting=2_500, seed=1)
    assert (result.sittings, result.corrected_hands) == (3, 12_010)
    assert result.players[0].variance_ratio > 3


def test_corrections_that_do_not_pay_stop_at_the_same_hand_on_any_number_of_workers():
    one, many = (match(["2xrandom"], hands=9_000, seed=1, workers=workers) for workers in (1, 5))
    assert replace(one, seconds=0) == replace(many, seconds=0)
    assert 0 < one.corrected_hands < one.hands


def test_luck_that_cancels_exactly_leaves_no_false_lead():
    assert "exactly level" in match(["3xhonest"], hands=600, seed=1).verdict


def test_until_decided_stops_early_and_at_the_same_hand_on_any_number_of_workers():
    bots = [EXAMPLES / "tight_aggressive.py", "random"]
    one, many = (match(bots, until="decided", sitting=50, seed=1, workers=w) for w in (1, 5))
    assert replace(one, seconds=0) == replace(many, seconds=0)
    assert one.decided
    assert one.hands < 20_000


def test_until_a_margin_stops_there_or_says_what_it_would_take():
    settings = {"game": "limit", "sitting": 50, "seed": 1}
    reached = match(["2xrandom"], until=30, **settings)
    assert 25 < reached.players[0].high - reached.players[0].bb_per_100 <= 30
    assert reached.hands_needed is None
    capped = match(["2xrandom"], until=0.5, hands=2_000, **settings)
    assert capped.hands == 2_000 < 10**6 < capped.hands_needed


@pytest.mark.parametrize("until", ["decidd", 0, -1, float("nan"), True])
def test_a_bad_until_is_refused(until):
    with pytest.raises(InputError, match="'decided' or a margin"):
        match(["2xrandom"], until=until)
