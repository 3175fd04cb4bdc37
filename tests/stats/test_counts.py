from dataclasses import asdict

import pytest
from helpers import tables
from hypothesis import given
from phh_helpers import play_out
from store_helpers import hand

from feltwork.stats.counts import Counts, count_hand, positions, total
from feltwork.stats.tendencies import RATES, differences

FLOP = "p3 cbr 6, p1 cc, p2 cc, d db 2c7d9h"


def counted(played):
    counts = [Counts() for _ in played.players]
    count_hand(played, counts)
    return counts


def rate(name, actions, **fields):
    """Times and chances, by seat."""
    return [RATES[name].of(counts) for counts in counted(hand(actions, **fields))]


def test_blinds_and_a_free_check_are_not_voluntary():
    actions = "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 2, p2 f"
    assert rate("vpip", actions) == [(1, 1), (0, 1), (0, 1)]
    assert rate("pfr", actions) == [(0, 1)] * 3


def test_a_three_bet_is_a_raise_over_exactly_one_raise():
    assert rate("three_bet", "p3 cbr 6, p1 cbr 20, p2 f, p3 f") == [(1, 1), (0, 0), (0, 0)]
    limped = "p3 cc, p1 cbr 8, p2 f, p3 cbr 30, p1 f"
    assert rate("three_bet", limped) == [(0, 0), (0, 1), (1, 1)]


def test_who_cannot_raise_has_no_chance_to_three_bet():
    assert rate("three_bet", "p3 cbr 20, p1 f, p2 f", stacks=(20, 100, 100))[:2] == [(0, 0), (0, 1)]
    assert rate("three_bet", "p3 cbr 20, p1 f, p2 f", stacks=(90, 90, 20))[:2] == [(0, 1), (0, 0)]


def test_a_continuation_bet_is_the_last_raisers_first_bet_on_the_flop():
    raised = f"{FLOP}, p1 cc, p2 cc, p3 cbr 9, p1 cbr 30, p2 f, p3 f"
    assert rate("cbet", raised) == [(0, 0), (0, 0), (1, 1)]
    assert rate("fold_to_cbet", raised) == [(0, 1), (0, 0), (0, 0)]
    assert rate("aggression", raised) == [(1, 1), (0, 1), (1, 2)]
    led_into = f"{FLOP}, p1 cbr 9, p2 f, p3 f"
    assert rate("cbet", led_into) == rate("fold_to_cbet", led_into) == [(0, 0)] * 3
    assert rate("fold_to_cbet", f"{FLOP}, p1 cc, p2 cc, p3 cbr 9, p1 f, p2 f")[:2] == [(1, 1)] * 2


def test_an_all_in_before_the_flop_sees_it_and_goes_to_showdown():
    actions = "p3 cbr 100, p1 cc, p2 f, d db 2c7d9h, d db Js, d db 3c"
    assert rate("went_to_showdown", actions, holes="AsAh 4c4d KsKh") == [(1, 1), (0, 0), (1, 1)]
    assert rate("won_at_showdown", actions, holes="AsAh 4c4d KsKh") == [(1, 1), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("blinds", "expected"),
    [
        ([1, 2], "heads-up big blind, heads-up button"),
        ([1, 2, 0], "small blind, big blind, button"),
        ([2, 0, 0], "big blind, cutoff, button"),
        ([1, 2, 0, 0, 0, 0, 0], "small blind, big blind, early, early, hijack, cutoff, button"),
    ],
)
def test_positions_count_back_from_the_button(blinds, expected):
    played = hand("", stacks=[100] * len(blinds), blinds_or_straddles=blinds)
    assert ", ".join(positions(played)) == expected


@given(tables())
def test_nothing_is_done_more_often_than_it_could_be(dealt):
    counts = counted(play_out(*dealt))
    for own in counts:
        assert all(times <= chances for times, chances in (r.of(own) for r in RATES.values()))
        assert own.pfr <= own.vpip
        assert max(own.three_bet_chances, own.cbet_chances, own.cbets_faced) <= 1
    assert asdict(total(counts))["big_blinds"] == pytest.approx(0)


def test_another_mix_of_positions_is_no_difference():
    def play(button, early):
        return {
            "button": Counts(hands=button, vpip=button // 2),
            "early": Counts(hands=early, vpip=early // 10),
        }

    assert differences(play(9_000, 1_000), play(1_000, 9_000), "") == ()


def test_a_limp_is_a_call_with_no_raise_ahead():
    assert rate("limp", "p3 cc, p1 cbr 8, p2 f, p3 f") == [(0, 1), (0, 0), (1, 1)]


def test_a_steal_is_a_raise_from_late_position_with_nobody_in():
    five = {"stacks": (100,) * 5}
    assert rate("steal", "p3 f, p4 f, p5 cbr 6, p1 f, p2 f", **five) == [(0, 0)] * 3 + [
        (0, 1),
        (1, 1),
    ]
    assert rate("steal", "p3 cc, p4 cbr 8, p5 f, p1 f, p2 f, p3 f", **five) == [(0, 0)] * 5


def test_only_the_first_raiser_folds_to_a_three_bet():
    assert rate("fold_to_three_bet", "p3 cbr 6, p1 cbr 20, p2 f, p3 f") == [(0, 0), (0, 0), (1, 1)]
    assert rate("fold_to_three_bet", "p3 cbr 6, p1 cbr 20, p2 cbr 50, p3 f, p1 f")[2] == (0, 0)
