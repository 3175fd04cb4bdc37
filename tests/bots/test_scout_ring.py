import random

import numpy as np
import pytest
from helpers import deal, play, random_action, tables
from hypothesis import given, settings

from feltwork import Nash, Rules, Store, ask, match, spot
from feltwork._native import RingRollouts
from feltwork.bots.baselines import Caller, Shover
from feltwork.bots.scout import Scout
from feltwork.bots.sparring import Nit
from feltwork.games.deck import shuffled
from feltwork.games.situation import all_states_of
from feltwork.games.table import Table
from feltwork.solvers.playing.habits import TableHabits, reader

NAMES = tuple(f"p{seat + 1}" for seat in range(6))  # as `spot` names them
CHECKED_RIVER = {
    "players": 6,
    "board": "Kd9s5c2h2d",
    "actions": "fold, fold, fold, raise 250, fold, call, check, check, check, check, check",
}


def blueprint():
    return Nash(resolve=False)


def watched(kinds, count):
    """Hands between six bots, with the button moving, as an onlooker sees them."""
    setup, bots = Rules().setup([10_000] * 6), [kind() for kind in kinds]
    for number, bot in enumerate(bots):
        bot.rng = random.Random(number)
    for number, cards in enumerate(shuffled(1, count, 6)):
        order = [(seat + number) % 6 for seat in range(6)]
        table = Table(setup, tuple(NAMES[player] for player in order), *cards)
        table.play([bot.act for bot in bots], order)
        yield table.record().seen_by(0)


def taught(kind, count):
    scout = Scout()
    for hand in watched([*[kind] * 5, blueprint], count):
        scout.observe(hand)
    return scout


def test_it_starts_as_the_blueprint():
    settings = {"hands": 60, "sitting": 5, "seed": 1, "workers": 1, "estimator": "plain"}
    chips = {
        match([bot, "5xnash,resolve=false"], **settings).players[0].chips
        for bot in ("scout", "scout,learn=false", "nash,resolve=false")
    }
    assert len(chips) == 1


def test_it_trusts_its_model_only_of_those_who_leave_the_blueprint():
    habits = TableHabits()
    for hand in watched([Caller, Nit, *[blueprint] * 4], 400):
        habits.learn(hand, NAMES)
    assert [habits.trust(name) for name in NAMES[:2]] == [1, 1]
    assert sum(habits.trust(name) for name in NAMES[2:]) < 0.5
    assert habits.most_marked(["p1", "p3"], False) == ("p1", "calls too often")
    assert habits.most_marked(["p2", "p3"], False) == ("p2", "folds too often")


def test_against_callers_it_bets_big_for_value_and_never_bluffs():
    scout = taught(Caller, 120)
    value = ask(scout, spot("KsKh", **CHECKED_RIVER))
    assert (value.kind, value.amount > 5_000) == ("raise", True)
    assert {ask(scout, spot("7s6s", **CHECKED_RIVER)).kind for _ in range(10)} == {"call"}


def test_it_calls_a_shover_widely_and_says_why():
    shoved = spot("Ks9h", players=6, actions="fold, fold, fold, fold, all-in")
    action = ask(taught(Shover, 120), shoved)
    assert action.kind == "call"
    assert action.detail.startswith(f"p1 {action.label}")
    assert ask(Scout(), shoved).label == "equilibrium"


def test_it_remembers_a_ring_player_from_a_store(tmp_path):
    with Store(tmp_path / "hands.db") as store:
        store.add(watched([*[Caller] * 5, blueprint], 40))
    action = ask(f"scout,db={tmp_path / 'hands.db'}", spot("KsKh", **CHECKED_RIVER))
    assert action.label in ("calls too often", "raises too seldom")


def test_rollouts_pay_a_fold_and_a_call_with_the_nuts_exactly():
    table = deal([100] * 3, "7d2c AsKs 9h9c", "QsJsTs3d4h")
    view = play(table, "f", "c", "c", "c", "c", "c", "c", 10).view()
    means = TableHabits().trusted(view.names)
    arguments = all_states_of(view), view.board, view.hole
    rollouts, stacks = RingRollouts(reader(view.setup), *arguments, means, 1), np.empty((2, 20))
    rollouts.play([0, 1], stacks)
    assert stacks.tolist() == [[98] * 20, [112] * 20]
    with pytest.raises(ValueError, match="no such move"):
        rollouts.play([0, 99], stacks)
    with pytest.raises(ValueError, match="each seat needs each term"):
        RingRollouts(reader(view.setup), *arguments, means[1:], 1)


@pytest.fixture(scope="module")
def wary():
    scout = taught(Caller, 20)
    scout._ring._rollouts = 20
    return scout


@settings(max_examples=25, deadline=None)
@given(tables().filter(lambda drawn: len(drawn[0].names) > 2))
def test_it_plays_legally_and_learns_under_any_rules(wary, drawn):
    table, rng = drawn
    wary.rng = rng
    while table.turn >= 0:
        view = table.view()
        table.apply(wary.act(view) if rng.random() < 0.4 else random_action(view, rng))
    wary.observe(table.record())
    assert np.isfinite(wary._ring._habits.trusted(table.names)).all()


def test_in_a_raising_war_it_goes_back_to_the_blueprint():
    scout, table = taught(Caller, 20), deal([10**6] * 3)
    for _ in range(200):
        play(table, table.view().min_raise)
    assert ask(scout, table.view()).label == "equilibrium"
