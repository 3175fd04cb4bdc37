import copy
import gc
import pickle

import pytest
from helpers import deal, play, random_action, tables
from hypothesis import given

from feltwork import Card, Street, View, spot
from feltwork.games.situation import betting_of, situation_at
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

    def act(view):
        views.extend([view, table.view()])  # from the native loop, and from Python
        assert len(view.board) == (0, 3, 4, 5)[view.street]
        return random_action(view, rng)

    table.play([act], [0] * len(table.names))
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


def test_every_public_member_of_a_view_is_explained():
    members = [name for name in dir(View) if not name.startswith("_")]
    assert {"hole", "pot", "history", "raise_to"} <= set(members)
    assert [name for name in members if not getattr(View, name).__doc__] == []


def test_a_situation_has_no_hole():
    situation = situation_at(spot("AsKs", board="Qs7h2d", actions="call, check"), 1)
    assert not isinstance(situation, View)
    assert not hasattr(situation, "hole")
    assert secrets(situation) == (set(), set())
    assert copy.copy(situation).pot == 200


def test_a_view_is_made_once_and_from_a_betting_state():
    view = spot("AsKs")
    with pytest.raises(TypeError):
        View(None, "no state", (), ())
    with pytest.raises(TypeError):
        view.__init__(None, betting_of(view), (), ())
    assert not hasattr(View(), "pot")


def test_the_last_move_has_named_fields():
    last = betting_of(spot("AsKs", actions="raise 300")).last
    assert (last.kind, last.seat, last.street, last.added, last.to) == ("raise", 1, 0, 250, 300)
    assert last.all_in is False
