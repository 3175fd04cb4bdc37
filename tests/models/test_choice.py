import numpy as np
import pytest
from helpers import EXAMPLES

from feltwork import InputError, Model, spot
from feltwork.cards.card import parse_cards
from feltwork.cards.holes import hole_index
from feltwork.games.situation import situation_at
from feltwork.models.choice import pick_model
from feltwork.models.model import FOLD_COLUMN, SMALL

FLOP = {"board": "Qs7s2d", "game": "limit"}


def row(view, hole, **options):
    return pick_model(**options).predict(view)[hole_index(*parse_cards(hole))]


def played(view, **options):
    return 1 - pick_model(**options).predict(view)[:, FOLD_COLUMN].mean()


def test_charts_widen_with_position_and_looseness_and_narrow_after_a_raise():
    early, late = spot("2c3d", players=9), spot("2c3d", actions="f,f,f,f,f,f", players=9)
    raised = spot("2c3d", actions="f,f,f,f,f,raise 300", players=9)
    assert played(early) < 0.15 < 0.3 < played(late) < played(late, preflop="loose")
    assert played(raised) < played(late) / 2


def test_only_the_model_with_draws_stays_in_with_one():
    view = spot("2c3d", board="Qs7s2h", actions="call, check, bet 200")
    assert (
        row(view, "5s4s", postflop="made")[FOLD_COLUMN] > 0.8 > 0.5 > row(view, "5s4s")[FOLD_COLUMN]
    )


def test_a_recursive_opponent_slows_down_once_our_range_is_strong():
    def raises(actions, **options):
        return row(spot("2c3d", actions=actions, players=6, **FLOP), "Ah7h", **options)[
            SMALL:
        ].sum()

    strong, weak = "raise, f, f, f, f, call", "f, f, f, f, call, check"
    assert raises(strong) == raises(weak)
    assert raises(strong, depth=1) < raises(weak, depth=1) - 0.1


def test_each_level_of_depth_reads_differently_and_rollouts_use_none():
    view = spot("2c3d", actions="raise, call, bet, raise, raise", **FLOP)
    models = [pick_model(depth=depth) for depth in range(4)]
    assert len({model.predict(view).tobytes() for model in models}) == 4
    assert {model.for_rollouts() for model in models} == {pick_model().for_rollouts()}


def test_a_model_is_told_no_hole():
    assert not hasattr(situation_at(spot("AsKs", actions="call"), 0), "hole")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"preflop": "lose"}, "Did you mean 'loose'"),
        ({"postflop": "tight"}, "no postflop model 'tight'"),
        ({"depth": 9}, "depth must be"),
        ({"model": "nowhere.py"}, "Cannot read the model nowhere.py"),
        ({"model": EXAMPLES / "starter.py"}, "no class that extends feltwork.Model"),
        ({"model": f"{EXAMPLES / 'honest_model.py'}:NeverBluff"}, "Did you mean 'NeverBluffs'"),
    ],
)
def test_a_model_that_cannot_be_had_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        pick_model(**options)


@pytest.mark.parametrize(
    "answer", [None, [0, 1, 0], np.full((1326, 3), np.nan), -np.ones((1326, 5))]
)
def test_a_bad_prediction_names_the_model(answer):
    class Odd(Model):
        def predict(self, situation):
            return answer

    with pytest.raises(InputError, match=r"Odd\.predict"):
        pick_model(Odd()).predict(spot("AsKs"))
