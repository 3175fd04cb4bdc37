from datetime import datetime

import pytest
from site_helpers import POKER888, check_chips, engine_accepts, nets, read

from feltwork.cards.card import parse_cards


def test_the_rake_is_what_nobody_collects_once_the_uncalled_bet_is_back():
    hand = read(POKER888)[0]
    assert nets(hand) == {"small": 438, "big folds": 1469, "late (1)": -150, "button": -2000}
    assert (hand.rake, hand.unit, hand.site) == (243, "USD", "888poker")
    assert hand.time == datetime(2019, 2, 3, 4, 5, 6)
    assert [(pot.amount, pot.winners) for pot in hand.pots] == [(2301, (1,)), (2566, (0,))]
    assert (hand.holes[3], hand.shown[3]) == (parse_cards("TsTh"), ())


def test_a_second_runout_shares_the_streets_before_it():
    hand = read(POKER888)[1]
    assert hand.boards == (parse_cards("8c7c2h3d4s"), parse_cards("8c7c2hKc5d"))
    assert (hand.nets, hand.rake) == ((-200, -200), 400)


def test_a_walk_collects_its_own_blind_and_the_posted_blind_beats_the_header():
    hand = read(POKER888)[2]
    assert nets(hand) == {"big": 750, "small": -750}
    assert (hand.unit, hand.setup.big_blind) == ("tournament chips", 1500)


def test_the_chips_add_up_and_the_engine_accepts_the_betting():
    for hand in read(POKER888):
        check_chips(hand)
        assert engine_accepts(hand)


def test_one_player_may_lack_a_name():
    text = POKER888.replace("late (1)", "").replace("Dealt to  [ 7c, 2d ]\n", "")
    assert nets(read(text)[0])["(no name)"] == -150


def test_practice_is_play_money():
    assert read(POKER888.replace("Real Money", "Practice Play"))[1].unit == "play money"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit Holdem", "Pot Limit Omaha", "This hand is 'Omaha'"),
        ("small collected [ 24,38$ ]", "", "do not balance"),
        ("24,38$", "27,38$", "do not balance"),
        ("small collected", "button collected", "collects nothing"),
        ("** Dealing river ** [ Jc ]", "", "without a whole board"),
        ("Seat 9 is the button", "", "where the button is"),
    ],
)
def test_a_broken_hand_is_skipped(old, new, reason):
    skipped, *rest = read(POKER888.replace(old, new, 1))
    assert reason in skipped.reason
    assert rest == read(POKER888)[1:]
