from datetime import UTC, datetime
from decimal import Decimal

import pytest
from phh_helpers import CHECK_DOWN, phh, phhs

from feltwork import read_phh

BLUFF = "p3 cbr 50, p1 f, p2 cc, d db Qs7h3d, p2 cc, p3 cbr {}, p2 f"  # a pot of 101
TWO_POTS = {
    "holes": "6c6d AsKh 4c5d 8c4d AdKc",
    "stacks": (40, 40, 5, 8, 40),
}
SPLIT = "p3 cbr 5, p4 cbr 8, p5 cc, p1 f, p2 cc" + "".join(
    f", d db {cards}, p2 cc, p5 cc" for cards in ("Ah9s2d", "Js", "7h")
)


@pytest.mark.parametrize("collected", ["98.5", "138.5", "98.500000000000014"])
def test_winnings_are_after_rake_with_or_without_the_uncalled_bet(file, collected):
    hand = file.hand(phh(BLUFF.format(40), winnings=f"[0, 0, {collected}]"))
    assert (hand.nets, hand.rake, hand.decimals) == ((-100, -5000, 4850), 250, 2)


def test_the_file_s_earlier_hands_say_whether_winnings_count_the_uncalled_bet(file):
    unclear = phh(BLUFF.format(2), winnings=[0, 0, 100])
    text = phhs(unclear, phh(BLUFF.format(40), winnings=[0, 0, 138]), unclear)
    assert [hand.rake for hand in read_phh(file.save(text))] == [1, 3, 3]


@pytest.mark.parametrize("winnings", [[0, 0, 0], [0, 101, 0], [0, 0, 51], [1], "'all'"])
def test_winnings_that_the_actions_cannot_explain_are_ignored(file, winnings):
    assert file.hand(phh(BLUFF.format(40), winnings=winnings)).nets == (-1, -50, 51)


@pytest.mark.parametrize("result", [{"winnings": [0, 40]}, {"finishing_stacks": [80, 120]}])
def test_the_record_may_name_a_winner_whose_cards_it_does_not_know(file, result):
    text = phh(f"p2 cbr 20, p1 cc, {CHECK_DOWN}, p1 sm ????, p2 sm ????", (100, 100), **result)
    assert (file.hand(text).nets, file.hand(text).pots[0].winners) == ((-20, 20), (1,))
    assert file.stacks(text) == (80, 120)


def test_an_unknown_stack_stays_unknown_under_rake(file):
    hand = file.hand(phh(BLUFF.format(40), ("inf",) * 3, winnings="[0, 0, 98.5]"))
    assert Decimal(hand.nets[2]) / 100 == Decimal("48.5")


def test_each_side_pot_is_split_apart_unless_the_record_has_it_otherwise(file):
    assert file.stacks(phh(SPLIT, **TWO_POTS)) == (39, 48, 0, 0, 46)
    earlier = phh(SPLIT, **TWO_POTS, finishing_stacks=[39, 47, 0, 0, 47])
    assert file.stacks(earlier) == file.hand(earlier).finishing_stacks == (39, 47, 0, 0, 47)


def test_a_currency_symbol_and_a_zone_s_abbreviation_count(file):
    when = {"year": 2024, "month": 3, "day": 4, "time": "21:10:05"}
    hand = file.hand(
        phh("p3 f, p1 f", currency_symbol="'€'", time_zone_abbreviation="'ET'", **when)
    )
    assert (hand.unit, hand.time) == ("EUR", datetime(2024, 3, 5, 2, 10, 5, tzinfo=UTC))
