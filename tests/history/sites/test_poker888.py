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


def heads_up(play, ending, date="09 03 2012 14:05:11", stacks=(100, 100)):
    return f"""***** 888poker Hand History for Game 1 *****
$0.50/$1 Blinds No Limit Holdem - *** {date}
Table Felt (Real Money)
Seat 1 is the button
Seat 1: a ( ${stacks[0]} )
Seat 2: b ( ${stacks[1]} )
a posts small blind [$0.50]
b posts big blind [$1]
** Dealing down cards **
{play}
** Summary **
{ending}

"""


FLOP = "a raises [$39.50]\nb calls [$39]\n** Dealing flop ** [ Jc, 8h, 3s ]\nb checks\n"
SMALL_BET, LARGE_BET = (f"{FLOP}a bets [${bet}]\nb folds" for bet in (2, 50))


def test_a_loser_who_collects_an_uncalled_bet_wins_nothing():
    board = "** Dealing flop ** [ 2c, 8h, 3s ]\n** Dealing turn ** [ 4s ]\n"
    board += "** Dealing river ** [ 9c ]"
    ending = "a shows [ Kd, Jd ]\nb shows [ 7s, 7h ]\nb collected [ $190 ]\na collected [ $3 ]"
    [hand] = read(heads_up(f"a raises [$99.50]\nb calls [$96]\n{board}", ending, "", (100, 97)))
    assert (nets(hand), hand.rake) == ({"a": -9700, "b": 9300}, 400)
    assert [event.player for event in hand.events if event.kind == "win"] == ["b"]


@pytest.mark.parametrize(
    ("year", "other_collects", "net"),
    [(2012, None, 3600), (2019, None, 3800), (2019, 126, 3600), (2012, 76, 3800)],
)
def test_the_file_or_else_the_date_says_if_an_uncalled_bet_is_collected(year, other_collects, net):
    date = f"09 03 {year} 14:05:11"
    text = heads_up(SMALL_BET, "a collected [ $78 ]", date)
    if other_collects:
        text += heads_up(LARGE_BET, f"a collected [ ${other_collects} ]", date)
    assert [nets(hand)["a"] for hand in read(text)] == [net, 3600][: 2 if other_collects else 1]


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("Dc, Bh, 10s", "QcJhTs"),
        ("Knc, Dh, Es", "JcQhAs"),
        ("Hc, Vh, Bs", "KcQhJs"),
        ("Dt, Qc, 3p", "TcQh3s"),
        ("Kp, 8o, 3e", "Kc8d3s"),
        ("KKreuz, DHerz, 3Pik", "KcQh3s"),
    ],
)
def test_translated_cards_are_read_in_their_language(written, cards):
    [hand] = read(heads_up(LARGE_BET.replace("Jc, 8h, 3s", written), "a collected [ $76 ]", ""))
    assert (hand.board, hand.time) == (parse_cards(cards), None)


def test_antes_may_stand_in_for_the_blinds():
    text = heads_up("b checks\na bets [$0.50]\nb folds", "a collected [ $2 ]", "")
    text = text.replace("small blind [$0.50]", "ante [$1]").replace("big blind", "ante")
    [hand] = read(text.replace("$0.50/$1 ", "$0/$0 "))
    assert (nets(hand), hand.setup.big_blind) == ({"a": 100, "b": -100}, 100)
    assert "bet" in [event.kind for event in hand.events]
