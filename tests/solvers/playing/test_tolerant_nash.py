import numpy as np
from helpers import random_action, tables
from hypothesis import given, settings

from feltwork import spot
from feltwork.cards.card import parse_cards
from feltwork.cards.holes import hole_index
from feltwork.models.model import CALL_COLUMN, FOLD_COLUMN, SMALL
from feltwork.solvers.playing.model import TolerantNash, learned_model


def rows(model, *holes, **more):
    prediction = model.predict(spot("2c3d", players=6, **more))
    return [prediction[hole_index(*parse_cards(hole))] for hole in holes]


def test_it_is_mostly_the_blueprint_and_so_is_a_model_that_has_learned_nothing():
    for model in (TolerantNash(), learned_model()):
        aces, rubbish = rows(model, "AsAh", "Js4s")
        assert aces[SMALL:].sum() > 0.9
        assert rubbish[FOLD_COLUMN] > 0.9


def test_a_limp_is_put_down_to_middling_holes():
    aces, middling, rubbish = rows(TolerantNash(), "AsAh", "Ks9h", "7s2h")
    assert middling[CALL_COLUMN] > 3 * max(aces[CALL_COLUMN], rubbish[CALL_COLUMN])


def test_a_raise_of_any_size_is_put_down_to_the_holes_that_raise():
    aces, rubbish = rows(TolerantNash(), "AsAh", "7s2h")
    assert (aces[SMALL:] > 20 * rubbish[SMALL:]).all()


@settings(max_examples=15, deadline=None)
@given(tables())
def test_it_rules_out_no_call_and_no_raise_under_any_rules(drawn):
    table, rng = drawn
    while table.turn >= 0:
        prediction = TolerantNash().predict(table.view())
        assert np.allclose(prediction.sum(axis=1), 1, atol=1e-4)
        assert (prediction[:, CALL_COLUMN:] > 0).all()
        table.apply(random_action(table.view(), rng))
