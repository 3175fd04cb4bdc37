from datetime import UTC, datetime

from site_helpers import PARTYPOKER, nets, read

from feltwork.cards.card import parse_cards

CASH, TOURNAMENT, EXPORTED = read(PARTYPOKER)


def test_an_uncalled_bet_that_is_won_as_a_side_pot_is_paid_once():
    assert nets(CASH) == {"small": -2000, "big": -100, "late": -150, "he wins": 2050}
    assert (CASH.site, CASH.unit, CASH.rake) == ("partypoker", "USD", 200)
    assert CASH.time == datetime(2018, 7, 2, 14, 20, 30, tzinfo=UTC)
    assert (CASH.holes[0], CASH.shown[0]) == (parse_cards("ThTs"), ())


def test_a_tournament_is_in_whole_chips():
    assert (nets(TOURNAMENT), TOURNAMENT.unit) == (
        {"big": -1300, "small": 1300},
        "tournament chips",
    )


def test_the_export_names_its_winner_and_the_cards_in_its_summary():
    assert (nets(EXPORTED), EXPORTED.unit) == ({"Player2": -400, "Hero": 360}, "USD")
    assert EXPORTED.shown == (parse_cards("JdJc"), parse_cards("QhQs"))


def test_a_small_blind_after_the_big_one_is_live():
    text = PARTYPOKER.replace("big blind + dead [$1.50]", "small blind [$0.50 USD]")
    hand = read(text.replace("late checks", "late calls [$0.50 USD]"))[0]
    assert (hand.setup.blinds, nets(hand)["late"]) == ((50, 100, 50, 0), -100)


def test_chips_in_a_line_that_is_not_understood_never_pass_for_rake():
    skipped = read(PARTYPOKER.replace("late folds", "late donates [$1 USD]"))[0]
    assert (skipped.line, "not understood" in skipped.reason) == (20, True)
    skipped = read(PARTYPOKER.replace("late folds", "late donates ($1)"))[0]
    assert (skipped.line, "not understood" in skipped.reason) == (20, True)


def test_a_cash_out_skips_its_hand_and_talk_of_one_does_not():
    def after_the_all_in(line):
        return read(PARTYPOKER.replace("Hero calls ($3.70)", f"Hero calls ($3.70)\n{line}"))[2]

    assert "cash-out" in after_the_all_in("Player2 Cashout Amount is 1.45").reason
    assert after_the_all_in("Player2: I cashed out 500 today") == EXPORTED
