from datetime import UTC, datetime

import pytest
from site_helpers import STARS, check_chips, engine_accepts, nets, read

from feltwork import tell
from feltwork.cards.card import parse_cards

CASH, TWICE, CASHOUT, TOURNAMENT = (text + "\n\n" for text in STARS.split("\n\n\n"))


def one(text):
    [item] = read(text)
    return item


@pytest.mark.parametrize("text", [CASH, TWICE, CASHOUT, TOURNAMENT], ids=range(4))
def test_the_chips_add_up_and_the_engine_accepts_the_betting(text):
    check_chips(one(text))
    assert engine_accepts(one(text))


def test_those_dealt_in_sit_from_the_left_of_the_button_whatever_their_names_and_chat():
    hand = one(CASH)
    assert hand.players == ("a", "a: folds", "late (1)", "Зоя [x]")
    assert (hand.nets, hand.rake) == ((-50, -100, 983, -925), 92)
    assert (hand.site, hand.id, hand.unit, hand.decimals) == ("PokerStars", "101", "USD", 2)
    assert hand.time == datetime(2021, 3, 4, 1, 5, 6, tzinfo=UTC)


def test_a_hand_that_only_the_summary_reveals_was_dealt_but_not_shown():
    hand = one(CASH)
    assert hand.holes == tuple(map(parse_cards, ("7c2d", "", "KdQd", "Ah9h")))
    assert hand.shown == tuple(map(parse_cards, ("", "", "KdQd", "")))


def test_a_missed_small_blind_is_dead():
    assert one(CASH).setup.blinds == (50, 100, 100, 0)
    assert "late (1) posts 0.50 dead" in tell(one(CASH))
    alone = CASH.replace("small & big blinds $1.50", "small blind $0.50")
    alone = alone.replace("late (1): checks", "late (1): calls $1", 1)
    assert one(alone).nets == one(CASH).nets
    assert engine_accepts(one(alone))


def test_a_capped_hand_with_a_straddle_runs_twice():
    hand = one(TWICE)
    assert hand.boards == (parse_cards("8c7c2h3d4s"), parse_cards("8c7c2hKc5d"))
    assert (hand.setup.stacks, hand.setup.bring_in, hand.unit) == ((4000,) * 4, 400, "EUR")
    assert nets(hand) == {"small": -100, "big": -200, "gun": 50, "button": 50}
    assert "Turn, run again: Kc\nRiver, run again: 5d" in tell(hand)
    assert "Rake: 2.00" in tell(hand)


def test_a_cash_out_counts_in_the_net_and_against_the_house():
    hand = one(CASHOUT)
    assert (nets(hand), hand.rake) == ({"big": 4800, "small": 240}, -5040)
    assert "the house loses 50.40" in tell(hand)
    both = one(CASHOUT.replace("big collected $98 from pot", "big cashed out the hand for $44"))
    assert (nets(both), both.rake) == ({"big": -600, "small": 240}, 360)


def test_a_limit_tournament_with_a_dead_button_and_no_line_for_the_uncalled_bet():
    hand = one(TOURNAMENT)
    assert nets(hand) == {"big": -110, "gun": -10, "cutoff": 120}
    assert (hand.unit, hand.decimals) == ("tournament chips", 0)
    assert (hand.setup.bets, hand.setup.caps) == ((100, 100, 200, 200), (3, 4, 4, 4))
    assert hand.shown == ((), (), ())


def test_a_fold_out_of_turn_is_kept_where_it_stands():
    early = TWICE.replace("button: calls €4\nsmall: folds", "small: folds\nbutton: calls €4")
    assert one(early).nets == one(TWICE).nets
    assert not engine_accepts(one(early))


def test_bare_stakes_are_play_money():
    assert one(CASH.replace("$", "").replace(" USD", "")).unit == "play money"


@pytest.mark.parametrize(
    "title",
    [
        "PokerStars Home Game #101: {Club #5}  Hold'em No Limit ($0.50/$1.00 USD)",
        "PokerStars Hand #101:  8-Game (Hold'em No Limit, $0.50/$1.00 USD)",
        "PokerStars Game #101:  Hold'em No Limit ($0.50/$1.00)",
    ],
)
def test_other_first_lines_read_alike(title):
    assert one(title + CASH[CASH.index(" - 2021") :]) == one(CASH)


def test_the_summary_names_a_seat_that_the_list_spells_differently():
    assert one(CASH.replace("Seat 4: Зоя [x] ($", "Seat 4: ??? [x] ($")) == one(CASH)
    assert one(CASH.replace("Seat 6: a (small", "Seat 6: newcomer (small")) == one(CASH)


def test_holes_that_clash_are_dropped_and_the_chips_are_kept():
    hand = one(CASH.replace("[7c 2d]", "[7c 2s]"))
    assert (hand.nets, set(hand.holes + hand.shown)) == (one(CASH).nets, {()})


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("Hold'em", "Omaha", 1, "This hand is 'Omaha'"),
        ("Hold'em", "6+ Hold'em", 1, "6+ Hold'em"),
        ("*** HOLE CARDS ***", "Hand cancelled", 1, "cancelled"),
        ("2021/03/03", "2021/13/03", 1, "date"),
        ("Rake $0.92", "Rake $0.91", 1, "do not balance: put in 20.50, stated pot 20.50"),
        ("calls $3\n", "calls $3.5.1\n", 20, "'$3.5.1' is not an amount"),
        ("calls $3\n", "calls $3.01\n", 20, "does not fit"),
        ("calls $3\n", "calls $2.99\n", 22, "acts after"),
        ("$40.25", "$9", 24, "more than their stack"),
        ("late (1): calls $3", "ghost: calls $3", 20, "'ghost' has no seat"),
        ("[Ks 9d 4h] [2s]", "[Ks 9d 5h] [2s]", 25, "do not go on from the board"),
        ("late (1) collected", "a collected", 1, "out of this hand is paid"),
    ],
)
def test_a_broken_hand_is_skipped_with_its_line_and_reason(old, new, line, reason):
    skipped, *rest = read(STARS.replace(old, new, 1))
    assert (skipped.file, skipped.line) == ("file", line)
    assert reason in skipped.reason
    assert rest == read(STARS)[1:]
