import hashlib
import pickle

import numpy as np
import pytest
from helpers import open_actions, random_action, tables
from hypothesis import given, settings

from feltwork import Action, HandState, IllegalActionError, InputError, spot
from feltwork.envs import FEATURES_VERSION, LAYOUT, Menu, VectorEnv, features


def parts(view):
    row = features(view)
    return {name: row[place].tolist() for name, place in LAYOUT.items()}


def amount(big_blinds):
    return pytest.approx([big_blinds / (big_blinds + 20)])


def test_each_part_is_what_the_docs_say():
    view = spot("9h8h", board="Th7h7c", actions="raise 300, fold, call, bet 350", players=3)
    found = parts(view)
    assert sum(map(len, found.values())) == 240
    assert np.flatnonzero(found["hole"]).tolist() == sorted(view.hole)
    assert np.flatnonzero(found["board"]).tolist() == sorted(view.board)
    assert (found["street"], found["category"][:3]) == ([0, 1, 0, 0], [0, 1, 0])
    singles = {"high_rank": 7 / 12, "low_rank": 6 / 12, "pair": 0, "suited": 1, "flush_draw": 1}
    singles |= {"straight_draw": 1, "board_rank": 8 / 12, "board_pairs": 1 / 3}
    singles |= {"board_suited": 2 / 5, "pot_odds": 350 / 1350, "depth": 97 / 107}
    singles |= {"opponents": 1 / 9, "position": 1}
    assert {name: found[name][0] for name in singles} == pytest.approx(singles)
    amounts = {"pot": 10, "to_call": 3.5, "min_raise": 7, "max_raise": 97, "effective_stack": 97}
    assert all(found[name] == amount(size) for name, size in amounts.items())
    assert found["raises"] == [0.25, 0.25, 0, 0]
    own, folded, bettor, *empty = np.reshape(found["seats"], (10, 10)).tolist()
    assert own == pytest.approx([1, 1, 1, 97 / 117, 0, 3 / 23, 1, 0, 0, 0])
    assert folded == pytest.approx([1, 0, 0, 99.5 / 119.5, 0, 0.5 / 20.5, 0, 0, 0, 0])
    assert bettor == pytest.approx([1, 1, 0, 93.5 / 113.5, 3.5 / 23.5, 6.5 / 26.5, 0, 1, 0, 0])
    assert not np.any(empty)


def test_strength_rises_with_the_hand():
    before = [parts(spot(hole))["strength"] for hole in ("3c2d", "Jc8d", "AcKd", "AcAd")]
    flop = {"board": "Kh8d3s", "actions": "call, check"}
    after = [parts(spot(hole, **flop))["strength"] for hole in ("4c2d", "Ac2d", "KcJd", "KcKd")]
    for found in (before, after):
        assert found == sorted(found)
        assert found[0][0] < 0.1 < found[1][0] < 0.7 < found[2][0] < 0.99 <= found[3][0]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(tables())
def test_an_observation_does_not_depend_on_hidden_cards_or_later_moves(drawn):
    table, rng = drawn
    seen = []
    while table.turn >= 0:
        seen.append((view := table.view(), features(view)))
        table.apply(random_action(view, rng))
    for view, observation in seen:
        assert np.array_equal(features(view), observation)
        assert np.array_equal(features(HandState.from_view(view, seed=1).view()), observation)


def test_the_observation_changes_only_with_its_version():
    env, rng = VectorEnv(200, 6, seed=1, stack_range=(5, 200)), np.random.default_rng(1)
    step, digest = env.reset(), hashlib.sha256()
    for turn in range(60):
        step = env.step(np.ones(200, int) if turn % 5 else open_actions(step.masks, rng))
        digest.update(step.observations.tobytes())
    assert (FEATURES_VERSION, digest.hexdigest()[:12]) == (1, "31b8449f5d25")


@pytest.mark.parametrize(
    ("view", "totals"),
    [
        (spot("AsKs"), ["fold", "call", 200, None, 300, 10_000]),
        (spot("AsKs", actions="call"), [None, "call", 200, None, 300, 10_000]),
        (spot("AsKs", stacks=[900, 280]), ["fold", "call", 200, None, None, 280]),
        (spot("AsKs", game="limit"), ["fold", "call", 200, None, None, None]),
        (spot("AsKs", game="potlimit"), ["fold", "call", 200, None, 300, None]),
        (spot("AsKs", actions="allin"), ["fold", "call", None, None, None, None]),
    ],
)
def test_a_menu_opens_each_legal_move_once(view, totals):
    menu = Menu()
    assert menu.mask(view).tolist() == [total is not None for total in totals]
    for number, total in enumerate(totals):
        if total is None:
            with pytest.raises(IllegalActionError, match="is masked"):
                menu.action(view, number)
        else:
            action = Action(total) if isinstance(total, str) else Action("raise", total)
            assert menu.action(view, number) == action
            assert menu.nearest(view, action) == number


def test_the_nearest_raise_is_by_ratio_and_a_menu_is_a_value():
    view, menu = spot("AsKs"), Menu([1, "All-in"])
    assert [menu.nearest(view, view.raise_to(total)) for total in (200, 1700, 1800)] == [2, 2, 3]
    assert Menu([]).nearest(view, view.raise_to(200)) == 1
    assert menu.names == ("fold", "call", "1 pot", "allin")
    assert pickle.loads(pickle.dumps(menu)) == menu != Menu()
    with pytest.raises(InputError, match="needs a View"):
        features("AsKs")
