import copy
import gc
import pickle

import pytest
from helpers import deal, play, random_action, tables
from hypothesis import given

from feltwork import Card, Street, spot
from feltwork.games.view import events_of


def reachable(root):
    """Every object that `root` holds, however deep, short of classes."""
    seen, todo = {}, [root]
    while todo:
        item = todo.pop()
        if id(item) not in seen and not isinstance(item, type):
            seen[id(item)] = item
            todo += gc.get_referents(item)
    return seen.values()


def secrets(root):
    found = reachable(root)
    return (
        {item for item in found if isinstance(item, Card)},
        {item for item in found if isinstance(item, str) and item.startswith("secret")},
    )


@given(tables())
def test_no_view_event_or_observed_hand_holds_a_hidden_card_or_reason(drawn):
    table, rng = drawn
    views = []
    while table.turn >= 0:
        views.append(view := table.view())
        assert len(view.board) == (0, 3, 4, 5)[view.street]
        table.apply(random_action(view, rng))
    for view in views:  # a view that is kept learns nothing from the rest of the hand
        visible = {*table.holes[view.seat], *view.board}
        assert secrets([view, view.history, events_of(view)]) == (visible, set())
    hand = table.record()
    public = {*hand.board, *(card for cards in hand.shown for card in cards)}
    for seat, hole in enumerate(table.holes):
        cards, reasons = secrets(hand.seen_by(seat))
        assert cards == public | set(hole)
        assert reasons <= {f"secret of {seat}"}


def test_a_view_stays_as_it_was():
    table = deal([100, 100])
    view = table.view()
    play(table, 10, "c")
    assert (view.pot, view.history, view.street) == (3, (), Street.PREFLOP)
    for name in ("pot", "hole", "anything"):
        with pytest.raises(AttributeError):
            setattr(view, name, 1)


def test_a_view_reports_the_table():
    view = spot("AsKs", board="Qs7h2d", actions="raise 300, fold, call, bet 400", players=3)
    assert (view.seat, view.button, view.opponents, view.street) == (2, 2, (1,), 1)
    assert (view.stacks, view.bets, view.pot) == ((9950, 9300, 9700), (0, 400, 0), 1050)
    assert (view.to_call, view.pot_odds, view.raises) == (400, 400 / 1450, 1)
    assert (view.min_raise, view.raise_pot().amount, view.raise_pot(0.5).amount) == (
        800,
        1850,
        1125,
    )
    assert [(e.player, e.kind, e.amount, e.to) for e in view.history] == [
        ("p3", "raise", 300, 300),
        ("p1", "fold", 0, 50),
        ("p2", "call", 200, 300),
        ("p2", "bet", 400, 400),
    ]


def test_a_view_can_be_copied_and_pickled():
    view = spot("AsKs", board="Qs7h2d", actions="raise 300, call, check")
    for twin in (copy.deepcopy(view), pickle.loads(pickle.dumps(view))):
        assert (repr(twin), twin.history) == (repr(view), view.history)


def test_equity_counts_only_the_opponents_still_in():
    assert spot("AsAh", actions="fold", players=3).equity() == pytest.approx(0.852, abs=0.005)
    assert spot("AsAh", players=3).equity() == pytest.approx(0.735, abs=0.005)


def test_actions_are_equal_whatever_their_reasons():
    view = spot("AsKs")
    assert {view.raise_to(300): 1}[view.raise_to(300).because("value", "0.7")] == 1
