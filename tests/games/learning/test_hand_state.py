import pickle
from collections import Counter
from dataclasses import replace

import pytest
from helpers import random_action, tables
from hypothesis import given, settings

from feltwork import Action, HandState, IllegalActionError, InputError, Range, deal, spot
from feltwork.cards import parse_cards

CALL, FOLD = Action("call"), Action("fold")


@settings(max_examples=30, deadline=None, derandomize=True)
@given(tables())
def test_it_plays_as_a_table_does_and_its_hand_gives_back_each_decision(drawn):
    table, rng = drawn
    if table.turn < 0:
        return
    state = HandState.from_view(table.view(), holes=table.holes, board=table.board)
    made = []
    while state.turn is not None:
        assert (state.turn, state.nets) == (table.turn, None)
        made.append((view := state.view(), action := random_action(view, rng)))
        table.apply(action)
        state = pickle.loads(pickle.dumps(state.apply(action)))
    hand = state.hand()
    assert (hand, state.nets, state.board) == (table.record(), hand.nets, hand.board)
    for decision, (view, action) in zip(hand.decisions(), made, strict=True):
        assert (repr(decision.view), decision.view.history) == (repr(view), view.history)
        assert (decision.action, decision.action.label) == (action, action.label)
        assert (decision.net, decision.player) == (hand.nets[view.seat], view.names[view.seat])


def test_branches_do_not_touch_each_other():
    start = deal(players=3, seed=1)
    called, raised = start.apply(CALL), start.apply(Action("raise", 300))
    assert [len(state.view().history) for state in (start, called, raised)] == [0, 1, 1]
    assert [state.view().pot for state in (start, called, raised)] == [150, 250, 450]
    with pytest.raises(IllegalActionError, match="too small"):
        start.apply(Action("raise", 1))
    with pytest.raises(AttributeError):
        start.holes = ()
    with pytest.raises(IllegalActionError, match="betting is over"):
        start.apply(FOLD).apply(FOLD).view()
    assert deal(players=3, seed=1).holes == start.holes != deal(players=3, seed=2).holes


def test_chosen_cards_are_dealt_and_a_hand_midway_has_no_result():
    state = deal(holes={1: "AsKs"}, board="2c3c4c", stacks=[500, 700], seed=1)
    assert (state.view().hole, state.board) == (parse_cards("AsKs"), ())
    state = state.apply(CALL).apply(CALL)
    assert state.board == state.hand().board == parse_cards("2c3c4c")
    assert [decision.net for decision in state.hand().decisions()] == [None, None]


def test_a_redeal_keeps_what_the_seat_sees_and_nothing_else():
    state = deal(seed=1).apply(CALL).apply(CALL)
    again = [state.redeal(seed=seed) for seed in range(30)]
    assert {repr(each.view()) for each in again} == {repr(state.view())}
    assert len({each.holes[1] for each in again}) > 25 < len({each.runout for each in again})
    assert all(len(set(sum(each.holes, each.runout))) == 9 for each in again)
    assert state.redeal(1, seed=1).holes[1] == state.holes[1]


def test_a_hole_is_drawn_from_a_range_by_its_weights_and_the_blockers():
    view, pairs = spot("AsKd"), Range("AA, QQ:0.25")
    states = (HandState.from_view(view, seed=n, holes=[pairs]) for n in range(600))
    ranks = Counter(state.holes[0][0].rank for state in states)
    assert ranks.keys() == {14, 12}
    assert ranks[14] / 600 == pytest.approx(2 / 3, abs=0.06)


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"holes": ["AsKs", "AsQd"]}, "twice"),
        ({"holes": {2: "AsKs"}}, "A seat in holes"),
        ({"holes": "AsKs"}, "by seat"),
        ({"holes": ["As"]}, "2 cards|two cards"),
        ({"board": "2c3c4c5c6c7c"}, "5 cards, not 6"),
        ({"players": 3, "stacks": [1, 2]}, "2 stacks given for 3"),
        ({"holes": ["AsKs", Range("AsQs")]}, "no hole in the range of seat 1"),
    ],
)
def test_cards_that_cannot_be_dealt_are_refused(chosen, message):
    with pytest.raises(InputError, match=message):
        deal(**chosen)


def test_decisions_say_where_a_hole_is_unknown_and_stop_where_the_rules_are_broken():
    hand = deal(players=3, seed=1).apply(CALL).apply(FOLD).apply(Action("raise", 400)).apply(FOLD)
    hand = hand.hand()
    assert [each.hole_known for each in hand.seen_by(2).decisions()] == [True, False, False, True]
    events = [e._replace(to=101) if e.kind == "raise" else e for e in hand.events]
    assert len(replace(hand, events=tuple(events)).decisions()) == 2
