from helpers import random_action, tables
from hypothesis import given, settings

from feltwork import Action, spot
from feltwork.analysis.leaks.reference import Reference, proposal
from feltwork.games.action import CALL, FOLD
from feltwork.games.engine import advance

POT, SHOVE = Action("raise", 300), Action("raise", 10_000)


@settings(max_examples=30)
@given(tables())
def test_the_reference_offers_legal_choices_under_any_rules(dealt):
    table, rng = dealt
    reference = Reference()
    while table.turn >= 0:
        view = table.view()
        policy, played = reference.policy(view), random_action(view, rng)
        assert abs(sum(policy.values()) - 1) < 1e-4
        for action in policy:
            advance(table.state, action)
        if found := proposal(view, policy, played):
            assert policy[found[0]] > 0
            assert found[0] != played
        table.apply(played)


def test_a_move_that_the_reference_often_makes_is_left_alone():
    view, policy = spot("Ts9s"), {FOLD: 0.05, CALL: 0.4, POT: 0.55}
    assert proposal(view, policy, CALL) is None
    assert proposal(view, policy, FOLD) == (POT, "bolder")
    assert proposal(view, {FOLD: 0.9, POT: 0.1}, POT) == (FOLD, "safer")


def test_only_a_size_far_from_the_references_is_disputed():
    view = spot("Ts9s")
    assert proposal(view, {POT: 1.0}, Action("raise", 400)) is None
    assert proposal(view, {POT: 1.0}, SHOVE) == (POT, "smaller")
    assert proposal(view, {SHOVE: 1.0}, POT) == (SHOVE, "larger")


def test_suited_rubbish_is_folded_at_a_full_table():
    view = spot("Js4s", players=6, actions="raise 350")
    assert proposal(view, Reference().policy(view), CALL) == (FOLD, "safer")
