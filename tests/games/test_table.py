import pytest
from helpers import call_down, deal, play, random_action, tables
from hypothesis import given, settings

from feltwork import Action, IllegalActionError


@pytest.mark.parametrize(
    ("holes", "board", "nets"),
    [
        pytest.param("As2d KsKh", "3c4h5sKd9c", (2, -2), id="the five-high straight counts"),
        pytest.param("2s3d 4s5d", "AcAhKsKdQc", (0, 0), id="only five cards count"),
        pytest.param("Qc7d Ah5d", "QdJd9dKc6d", (2, -2), id="all five flush cards count"),
    ],
)
def test_the_best_five_cards_win(holes, board, nets):
    assert call_down(deal([100, 100], holes, board)).record().nets == nets


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last():
    table = deal([100, 100])
    view = table.view()
    assert (view.seat, view.button, view.bets) == (1, 1, (2, 1))
    assert play(table, "c", "c").view().seat == 0


def test_a_short_stack_may_go_all_in_for_less_than_a_full_raise():
    view = play(deal([15, 100, 100]), 10).view()
    assert (view.can_raise, view.min_raise, view.max_raise) == (True, 15, 15)


def test_a_short_all_in_does_not_reopen_the_betting():
    table = play(deal([19, 100, 16, 100]), 16, "c", 19)
    assert table.view().can_raise  # the big blind has not acted yet
    view = play(table, "c").view()
    assert (view.seat, view.to_call, view.can_raise) == (3, 3, False)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    view = play(deal([18, 100, 100, 14]), 10, 14, 18, "c").view()
    assert (view.seat, view.can_raise, view.min_raise) == (2, True, 26)


def test_betting_reopens_only_for_those_who_face_a_full_raise():
    table = play(deal([18, 100, 100, 14, 100]), 10, 14, "c", 18, "c", "c")
    assert (table.turn, table.view().can_raise) == (4, False)


def test_any_raise_reopens_the_betting_where_the_rules_say_so():
    assert play(deal([19, 100, 16, 100], reopen="any"), 16, "c", 19, "c").view().can_raise


def test_the_minimum_raise_ignores_the_other_stack():
    table = play(deal([200, 1000], small_blind=10, big_blind=20), 100, 180)
    assert table.view().min_raise == 260


def test_a_big_blind_of_one_chip_is_all_in_for_a_pot_of_two():
    table = deal([1, 100])
    assert table.turn == -1
    assert [pot.amount for pot in table.record().pots] == [2]


def test_a_short_big_blind_does_not_lower_the_price():
    view = deal([100, 3, 100], small_blind=5, big_blind=10).view()
    assert (view.to_call, view.min_raise) == (10, 20)


def test_the_big_blind_wins_the_antes_when_all_fold():
    assert play(deal([100] * 3, ante=1), "f", "f").record().nets == (-2, 3, -1)


def test_a_big_blind_ante_is_dead_money_that_a_short_stack_can_win():
    table = deal([100, 100, 1], "2c7d 2d7c AsAh", "KsQh9d4c3h", big_blind_ante=2)
    assert call_down(table).record().nets[2] == 4


def test_a_seat_that_is_short_of_the_ante_wins_only_what_it_matched():
    table = deal([100, 100, 1], "2c7d 2d7c AsAh", "KsQh9d4c3h", ante=5)
    assert call_down(table).record().nets[2] == 2


def test_side_pots_go_to_the_best_hand_that_paid_into_them():
    table = deal([20, 50, 100, 100], "AsAh KsKh KcKd QsQh", "2c7d9hJs3c")
    hand = play(table, 100, "c", "c", "c").record()
    assert hand.finishing_stacks == (80, 45, 145, 0)
    assert [(pot.amount, pot.winners) for pot in hand.pots] == [
        (80, (0,)),
        (90, (1, 2)),
        (100, (2,)),
    ]


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    table = play(deal([100] * 3, "7c2d 2s3d 4s5d", "AcAhKsKdQc"), "c", "f")
    wins = [(e.seat, e.amount) for e in call_down(table).record().events if e.kind == "win"]
    assert wins == [(1, 3), (2, 2)]


def test_a_bet_that_nobody_matches_goes_back():
    hand = play(deal([30, 100], "AsAh 2c7d", "KsQh9d4c3h"), 100, "c").record()
    assert [(e.seat, e.amount) for e in hand.events if e.kind == "return"] == [(1, 70)]
    assert hand.finishing_stacks == (60, 70)


def limit_flop(short_stack):
    table = deal([1000, 10 + short_stack, 1000], betting="limit", small_blind=5, big_blind=10)
    return play(table, "c", "c", "c", 10, short_stack)


def test_in_limit_an_all_in_of_half_a_bet_counts_as_a_raise():
    table = limit_flop(15)
    assert table.view().min_raise == 25
    assert play(table, "c").view().can_raise


def test_in_limit_a_smaller_all_in_can_be_completed_but_reopens_nothing():
    table = limit_flop(14)
    assert table.view().min_raise == 20
    assert not play(table, "c").view().can_raise


def test_limit_has_four_bets_a_street_and_doubles_on_the_turn():
    table, totals = deal([1000, 1000], betting="limit"), []
    while table.turn >= 0:
        view = table.view()
        assert view.min_raise == view.max_raise
        totals.append(view.min_raise)
        table.apply(view.raise_pot())
    assert totals == [4, 6, 8, 0, 2, 4, 6, 8, 0, 4, 8, 12, 16, 0, 4, 8, 12, 16, 0]


def test_a_pot_raise_counts_the_call_first():
    table = deal([100] * 3, betting="potlimit")
    assert table.view().max_raise == 7
    assert play(table, 7).view().max_raise == 23


def test_a_straddle_acts_last_and_sets_the_smallest_raise():
    table = deal([100] * 4, straddle=4)
    assert (table.turn, table.view().to_call, table.view().min_raise) == (3, 4, 8)
    assert play(table, "c", "c", "c").view().seat == 2


def test_under_house_rules_any_raise_need_add_only_the_blind():
    table = deal([1000, 1000], small_blind=0, big_blind=20, min_raise="blind")
    assert (table.turn, table.view().to_call) == (1, 20)
    assert play(table, 300).view().min_raise == 320


def showdown(table):
    return [(e.seat, e.kind) for e in table.record().events if e.kind in ("show", "muck")]


def to_the_river(stacks=(100, 100, 100), **rules):
    return play(deal(stacks, "7c2d AsAh KsKh", "Qd9h8c4d3s", **rules), *"c" * 9)


def test_without_a_river_bet_the_first_left_of_the_button_shows_first():
    assert showdown(call_down(to_the_river())) == [(0, "show"), (1, "show"), (2, "muck")]


def test_the_last_to_bet_the_river_shows_first():
    table = call_down(play(to_the_river(), "c", "c", 10))
    assert showdown(table) == [(2, "show"), (0, "muck"), (1, "show")]


def test_every_hand_is_shown_when_someone_is_all_in_or_the_rules_say_so():
    all_in = call_down(play(to_the_river((100, 100, 12)), "c", 10))
    assert {kind for _, kind in showdown(all_in)} == {"show"}
    assert {kind for _, kind in showdown(call_down(to_the_river(show_all=True)))} == {"show"}


@pytest.mark.parametrize(
    "action",
    [None, "call", Action("raise", 3), Action("raise", 101), Action("raise", 6.0), Action("x")],
)
def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(action):
    table = deal([100, 100])
    with pytest.raises(IllegalActionError, match="fold, call 1, raise to between 4 and 100"):
        table.apply(action)
    assert table.view().history == ()


def test_a_fold_with_nothing_owed_is_a_check():
    assert play(deal([100, 100]), "c", "f").view().history[-1].kind == "check"


@settings(max_examples=600)
@given(tables())
def test_chips_are_conserved_and_the_events_account_for_them(drawn):
    table, rng = drawn
    start = table.setup.stacks
    while table.turn >= 0:
        view = table.view()
        assert sum(view.stacks) + view.pot == sum(start)
        assert min(view.stacks) >= 0 < view.stacks[view.seat]
        table.apply(random_action(view, rng))
    hand = table.record()
    assert sum(hand.finishing_stacks) == sum(start)
    assert hand.finishing_stacks == table.finishing_stacks()
    assert sum(pot.amount for pot in hand.pots) == table.state.pot
    stacks = list(start)
    for event in hand.events:
        stacks[event.seat] += event.amount if event.kind in ("return", "win") else -event.amount
        assert stacks[event.seat] >= 0
    assert tuple(stacks) == hand.finishing_stacks
    assert tuple(c for e in hand.events if e.kind == "board" for c in e.cards) == hand.board
