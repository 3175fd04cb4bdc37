import pickle
import random
import sys
from dataclasses import astuple

import numpy as np
import pytest
from helpers import deal, random_action, tables
from hypothesis import given

from feltwork import Action, IllegalActionError
from feltwork.games import showdown
from feltwork.games.table import Table


def any_legal_action(view, rng):
    """With a reason or none, and in each way that a bot may write it."""
    action = random_action(view, rng)
    return rng.choice(
        [
            action,
            Action(action.kind, action.amount),
            Action("".join(list(action.kind)), np.int64(action.amount)),
            Action("fold"),
        ]
    )


@given(tables())
def test_the_native_loop_plays_as_view_and_apply_do(drawn):
    table, rng = drawn
    by_hand, seed = Table(table.setup, table.names, table.holes, table.board), rng.random()
    views, steps, rng = [], [], random.Random(seed)

    def act(view):
        views.append(view)
        return any_legal_action(view, rng)

    table.play([act], [0] * len(table.names), lambda: steps.append(table.state.steps))
    rng = random.Random(seed)
    for view in views:
        expected = by_hand.view()
        assert (repr(view), view.history) == (repr(expected), expected.history)
        by_hand.apply(any_legal_action(expected, rng))
    assert table.record() == by_hand.record()
    assert steps == list(range(1, len(views) + 1))
    ranks = showdown.rank_hands(table.state, table.holes, table.board)
    assert table.finishing_stacks() == table.state.settle(ranks)


def test_each_seat_is_played_by_its_player():
    table, asked = deal([100] * 3), []
    acts = [lambda view, p=player: asked.append((view.seat, p)) or view.fold() for player in "abc"]
    table.play(acts, [1, 2, 0])
    assert asked == [(2, "a"), (0, "b")]


@pytest.mark.parametrize(
    "answer",
    [None, "call", Action("check"), *(Action("raise", to) for to in (3, 101, 4.0, True, 2**70))],
)
def test_an_illegal_answer_stops_the_loop_where_it_can_go_on(answer):
    table = deal([100, 100])
    with pytest.raises(IllegalActionError, match="legal choices"):
        table.play([lambda view: answer], [0, 0])
    assert (len(table.states), table.turn) == (1, 1)
    table.play([lambda view: view.call()], [0, 0])
    assert table.state.steps == 8


def test_the_loop_keeps_no_reference_to_what_it_handled():
    table, call = deal([100, 100]), Action("call")
    held = (call, *table.holes, table.board)
    before = list(map(sys.getrefcount, held))
    table.play([lambda view: call], [0, 0])
    table.finishing_stacks()
    assert list(map(sys.getrefcount, held)) == before


def test_what_a_bot_keeps_is_not_used_again_for_later_steps_or_hands():
    kept, rng = [], random.Random(1)

    def act(view):
        if rng.random() < 0.2:
            kept.append((view, repr(view), view.history))
        action = random_action(view, rng)
        return Action(action.kind, action.amount)

    for _ in range(300):
        deal([100] * 3).play([act], [0] * 3)
    assert len(kept) > 100
    assert [(view, repr(view), view.history) for view, *_ in kept] == kept


def test_a_view_makes_the_same_raise_as_the_constructor():
    made = deal([100, 100]).view().raise_to(6).because("value", "0.7")
    assert astuple(made) == astuple(Action("raise", 6, "value", "0.7"))
    assert pickle.loads(pickle.dumps(made)) == made
