"""The rules of the game, as they come out when a hand is written as a file."""

from decimal import Decimal

import pytest
from phh_helpers import CHECK_DOWN, phh

from feltwork.history.phh.reader import play_back

TWO = (100, 100)
LIMIT = {"variant": "'FT'", "small_bet": 2, "big_bet": 4, "min_bet": None}
RUN_OUT = "d db 2c7d9h, d db Js, d db 3c"
SHOWDOWN = f"p2 cc, p1 cc, {CHECK_DOWN}"


@pytest.mark.parametrize(
    ("holes", "board", "stacks"),
    [
        ("As2d KsKh", "3c4h5s Kd 9c", (200, 0)),
        ("2s3d 4s5d", "AcAhKs Kd Qc", (100, 100)),
        ("Qc7d Ah5d", "QdJd9d Kc 6d", (200, 0)),
    ],
)
def test_the_best_five_cards_win(file, holes, board, stacks):
    dealt = ", ".join(f"d db {cards}" for cards in board.split())
    assert file.stacks(phh(f"p2 cbr 100, p1 cc, p2 sm -, p1 sm -, {dealt}", TWO, holes)) == stacks


def test_heads_up_blinds_and_antes_apply_in_reverse(file):
    assert file.stacks(phh("p2 f", TWO, antes=[3, 5])) == (104, 96)
    assert file.stacks(phh("p2 cc, p1 cc, d db 2c7d9h, p1 cbr 2, p2 f", TWO)) == (102, 98)
    assert "not the turn of p1" in file.skip(phh("p1 cc", TWO)).reason


def test_a_short_stack_may_go_all_in_for_less_than_a_full_raise(file):
    assert file.stacks(phh("p3 cbr 10, p1 cbr 15, p2 f, p3 f", (15, 100, 100))) == (27, 98, 90)


def test_a_short_all_in_does_not_reopen_the_betting(file):
    skipped = file.skip(phh("p3 cbr 16, p4 cc, p1 cbr 19, p2 cc, p4 cbr 50", (19, 100, 16, 100)))
    assert skipped.reason.endswith("The legal choices of p4: fold, call 3.")


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting(file):
    hand = phh("p3 cbr 10, p4 cbr 14, p1 cbr 18, p2 cc, p3 cbr 26", (18, 100, 100, 14))
    assert file.replayed(hand).finishing_stacks == (0, 82, 74, 0)


def test_the_minimum_raise_ignores_the_other_stack(file):
    hand = phh(
        "p2 cbr 100, p1 cbr 180, p2 cbr 200", (200, 1000), blinds_or_straddles=[10, 20], min_bet=20
    )
    assert file.skip(hand).reason.endswith("call 80, raise to between 260 and 1,000.")


@pytest.mark.parametrize("check", ["", "p2 cc, "])
def test_a_big_blind_of_one_chip_is_all_in_for_a_pot_of_two(file, check):
    assert file.stacks(phh(check + RUN_OUT, (1, 100), "AsAh KsKh")) == (2, 99)


def test_the_big_blind_wins_the_antes_when_all_fold(file):
    assert file.replayed(phh("p3 f, p1 f", antes=[1, 1, 1])).nets == (-2, 3, -1)


def test_side_pots_go_to_the_best_hand_that_paid_into_them(file):
    actions = f"p3 cbr 100, p4 cc, p1 cc, p2 cc, {RUN_OUT}"
    hand = phh(actions, (20, 50, 100, 100), "AsAh KsKh KdKc QsQh")
    assert file.stacks(hand) == (80, 45, 145, 0)


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button(file):
    actions = "p3 cc, p1 f, p2 cc, " + CHECK_DOWN.replace("p2", "p3").replace("p1", "p2")
    assert file.stacks(phh(actions, holes="???? AsKh AdKc")) == (99, 101, 100)


def test_a_bet_that_nobody_matches_goes_back(file):
    assert file.stacks(phh(f"p2 cbr 100, p1 cc, {RUN_OUT}", (30, 100), "AsAh KsKh")) == (60, 70)


def test_in_limit_an_all_in_of_half_a_bet_counts_as_a_raise(file):
    hand = phh("p3 cbr 4, p1 cbr 5, p2 cc, p3 cbr 7, p2 cc", (5, 100, 100), **LIMIT)
    assert file.replayed(hand).finishing_stacks == (0, 93, 93)


def test_limit_allows_four_raises_a_street(file):
    raises = "p2 cbr 4, p1 cbr 6, p2 cbr 8, p1 cbr 10"
    assert file.stacks(phh(f"{raises}, p2 f", TWO, **LIMIT)) == (108, 92)
    assert "No raise is allowed" in file.skip(phh(f"{raises}, p2 cbr 12", TWO, **LIMIT)).reason


def test_min_bet_is_the_smallest_raise_even_over_a_straddle(file):
    hand = phh("p1 cbr 6, p2 f, p3 f", blinds_or_straddles=[1, 2, 4])
    assert file.stacks(hand) == (106, 98, 96)


def test_a_short_big_blind_sets_the_price(file):
    hand = phh("p3 cc, p1 f", (100, 7, 100), blinds_or_straddles=[5, 10, 0], min_bet=10)
    assert file.replayed(hand).finishing_stacks == (95, 0, 93)


@pytest.mark.parametrize(("trim", "stacks"), [("true", (6, 95, 101)), (None, (12, 95, 95))])
def test_ante_trimming_decides_what_a_short_ante_can_win(file, trim, stacks):
    fields = {"antes": [5, 5, 5], "ante_trimming_status": trim}
    actions = f"p3 cbr 4, p2 f, {RUN_OUT}"
    hand = phh(actions, (2, 102, 98), "AsAh ???? KsKh", **fields)
    assert file.stacks(hand) == stacks


def test_a_negative_blind_is_a_live_post_that_does_not_move_the_first_turn(file):
    hand = phh("p3 f, p4 cbr 6, p1 f, p2 f", (100,) * 4, blinds_or_straddles=[1, 2, 0, -2])
    assert file.stacks(hand) == (99, 98, 100, 103)


def test_a_player_may_fold_with_nothing_owed(file):
    assert file.stacks(phh("p2 cc, p1 f", TWO)) == (98, 102)


@pytest.mark.parametrize("check", ["", "p2 cc, "])
def test_a_check_with_nobody_to_bet_against_may_be_left_out(file, check):
    hand = phh(f"p3 f, p1 cc, {check}{RUN_OUT}", (2, 100, 100), "AsAh KsKh")
    assert file.stacks(hand) == (4, 98, 100)
    hand = phh(f"p3 cc, p1 f, {check}{RUN_OUT}", (100, 100, 2), "???? KsKh AsAh")
    assert file.stacks(hand) == (99, 98, 5)


def test_the_last_player_with_chips_may_check_down_alone(file):
    actions = "p2 cbr 30, p1 cc, d db 2c7d9h, p2 cc, d db Js, p2 cc, d db 3c, p2 cc"
    assert file.stacks(phh(actions, (30, 100), "AsAh KsKh")) == (60, 70)


@pytest.mark.parametrize(
    ("holes", "shows", "stacks"),
    [
        ("???? ????", "p1 sm KsKh, p2 sm AsAh", (98, 102)),
        ("Ks?? ??As", "p1 sm KhKs, p2 sm AsAh", (98, 102)),
        ("KsKh AsAh", "p1 sm -, p2 sm -", (98, 102)),
        ("KsKh AsAh", "p1 sm -, p2 sm", (102, 98)),
        ("KsKh AsAh", "p1 sm -, p2 sm ????", (102, 98)),
        ("KsKh AsAh", "p1 sm -, p2 sm As??", (102, 98)),
        ("KsKh AsAh", "p1 sm -, p2 sm ????, p2 sm AsAh", (98, 102)),
        ("KsKh AsAh", "p1 sm -", (98, 102)),
        ("KsKh AsAh", "", (98, 102)),
        ("???? ????", "p1 sm KsKh", (102, 98)),
        ("???? ????", "p1 sm", (98, 102)),
        ("???? ????", "p2 sm, p1 sm", (102, 98)),
    ],
)
def test_a_showdown_goes_to_the_best_hand_that_is_not_given_up(file, holes, shows, stacks):
    assert file.stacks(phh(f"{SHOWDOWN}, {shows}", TWO, holes)) == stacks


def test_a_side_pot_that_all_its_players_muck_goes_to_the_last_of_them(file):
    actions = f"p3 cbr 100, p1 cc, p2 cc, {RUN_OUT}, p1 sm AsAh, p3 sm, p2 sm"
    assert file.stacks(phh(actions, (10, 100, 100))) == (30, 180, 0)


def test_cards_shown_after_everyone_folded_change_no_stack(file):
    hand = file.hand(phh("p2 f, p1 sm 7c2d, p2 sm AsAh", TWO))
    assert hand.finishing_stacks == (101, 99)
    assert str(hand.shown) == str(hand.holes) == "((7c, 2d), (As, Ah))"


def test_cards_may_be_dealt_one_at_a_time_or_be_unknown(file):
    actions = "d dh p1 As, d dh p1 ah, p2 cc, p1 cc, d db 10c, d db ????, p1 cbr 2, p2 f"
    hand = file.hand(phh(actions, TWO))
    assert (str(hand.holes), hand.board, hand.nets) == ("((As, Ah), ())", (), (2, -2))


@pytest.mark.parametrize(
    ("holes", "actions", "stacks"),
    [
        ("", "", (98, 99)),
        ("", "p2 cbr 6, p1 cc, d db 2c7d9h, p1 cbr 10", (84, 94)),
        ("AsAh KsKh", "p2 cbr 100, p1 cc, p1 sm -, p2 sm -, d db 2c7d9h", (0, 0)),
        ("AsAh ????", SHOWDOWN, (98, 98)),
        ("", f"{SHOWDOWN}, p1 sm ????, p2 sm ????", (98, 98)),
        ("AsAh KsKh", SHOWDOWN.replace("3c", "??"), (98, 98)),
    ],
)
def test_a_hand_that_stops_midway_reports_the_stacks_as_they_stand(file, holes, actions, stacks):
    text = phh(actions, TWO, holes)
    hand = file.replayed(text)
    assert (hand.finished, hand.finishing_stacks) == (False, stacks)
    assert "as they stand" in hand.note
    assert file.hand(text).finishing_stacks is None


def test_a_hand_that_stops_midway_gives_the_view_of_the_seat_to_act(file):
    text = phh("p2 cbr 6, p1 cc, d db 2c7d9h, p1 cbr 10", TWO, "???? KsKh")
    (played,) = play_back(file.save(text))
    view = played.playback.table().view()
    assert (str(view.hole), str(view.board)) == ("(Ks, Kh)", "(2c, 7d, 9h)")
    assert (view.pot, view.to_call, view.history[-1].kind) == (22, 10, "bet")


def test_decimals_are_exact_and_split_to_the_cent(file):
    fields = {"blinds_or_straddles": "[0.1, 0.2]", "min_bet": "0.2"}
    hand = phh("p2 cbr 0.7, p1 cbr 1.35, p2 f", ("10.1", "10"), **fields)
    assert file.stacks(hand) == (Decimal("10.80"), Decimal("9.30"))
    assert (file.hand(hand).decimals, file.hand(hand).nets) == (2, (70, -70))
    assert "between 0.40 and 10.00" in file.skip(phh("p2 cbr 0.3", (10, 10), **fields)).reason


def test_a_decimal_in_an_action_alone_is_kept(file):
    assert file.stacks(phh("p2 cbr 4.5, p1 cbr 9, p2 f", TWO)) == (104.5, 95.5)


def test_an_unknown_stack_stays_unknown_but_has_a_net(file):
    hand = file.replayed(phh(f"p2 cbr 500, p1 cc, {RUN_OUT}", (30, "inf"), "AsAh KsKh"))
    assert (hand.finishing_stacks, hand.nets) == ((60, None), (30, -30))


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p2 cbr 3", "too small. The legal choices of p2: fold, call 1, raise to between 4 and"),
        ("p2 cbr 101", "too large"),
        ("p2 cc, p1 cc, d db 2c7d9h, p2 cc", "not the turn of p2. The legal choices of p1: check"),
        ("p2 cc, p1 cc, p1 cc", "The flop is not dealt yet"),
        ("p2 cc, d db 2c7d9h", "No more cards are due"),
        ("p2 cc, p1 cc, d db 2c7d9hJs", "No more cards are due"),
        ("p2 f, p1 cc", "The betting is over"),
        (f"{SHOWDOWN}, p1 cc", "The betting is over"),
        ("p2 f, d db 2c7d9h", "The hand is over"),
        (f"p2 cbr 100, p1 cc, {RUN_OUT}, d db 4c", "run twice"),
        ("p2 sm -", "before the betting is over"),
        ("p3 f", "only 2 players"),
        ("d dh p1 2c", "two cards"),
        ("d dh p2 Kd2c, p2 f, p2 sm Kd3c", "p2 was dealt Kd2c"),
        ("p2 f, p2 sm KdKd", "two different cards"),
        ("p2 f, p1 sm, p1 sm -", "p1 has mucked"),
        ("d dh p2 AsKd", "As is dealt twice"),
        ("d dh p2 KdKd", "Kd is dealt twice"),
        ("p2 cc, p1 cc, d db Ah7d9h", "Ah is dealt twice"),
        ("p2 f, p2 sm AhKd", "Ah is dealt twice"),
    ],
)
def test_an_illegal_step_is_skipped_and_named(file, actions, reason):
    skipped = file.skip(phh(actions, TWO, "AsAh"))
    assert reason in skipped.reason
    assert skipped.reason.startswith(f"Action {actions.count(',') + 2}, ")
