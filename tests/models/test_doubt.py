import numpy as np
import pytest
from helpers import random_action, tables
from hypothesis import given, settings

from feltwork import match, predict, spot
from feltwork.cards import parse_cards
from feltwork.cards.holes import hole_index
from feltwork.models.doubt import Doubted
from feltwork.models.fixed import Strength
from feltwork.models.model import CALL_COLUMN


def test_a_check_does_not_rule_out_the_nuts():
    view = spot("2c2d", board="Ks9d7h", actions="raise 3bb, call")
    nuts, air = (hole_index(*parse_cards(hole)) for hole in ("KhKd", "4h3c"))
    sure, doubted = (m.predict(view)[:, CALL_COLUMN] for m in (Strength(), Doubted(Strength())))
    assert sure[nuts] / sure[air] < 0.1
    assert 0.5 < doubted[nuts] / doubted[air] < 1


@settings(max_examples=10)
@given(drawn=tables())
def test_the_rows_are_chances_anywhere(drawn):
    table, rng = drawn
    for _ in range(12):
        if table.turn >= 0:
            rows = Doubted(Strength()).predict(table.view())
            assert rows.min() >= 0
            assert np.allclose(rows.sum(axis=1), 1)
            table.apply(random_action(table.view(), rng))


@pytest.fixture(scope="module")
def sound_hands(tmp_path_factory):
    file = tmp_path_factory.mktemp("hands") / "sound.phhs"
    match(["6xnash,resolve=false"], hands=300, estimator="plain", seed=1, debug=True, save=file)
    return file


@pytest.mark.parametrize("model", ["made", "tight"])
def test_a_fixed_model_reads_sound_players_better_than_a_guess(model, sound_hands):
    assert predict(sound_hands, model=model).hole_bits > 0.2
