from fractions import Fraction

import numpy as np
import pytest
from helpers import deal, play, random_action, tables
from hypothesis import given, settings

from feltwork import Model, spot
from feltwork.cards.holes import HOLES, hole_index
from feltwork.models.choice import pick_model
from feltwork.models.tracker import Tracker


def raise_chance(hole, board):
    pairs = hole[0].rank == hole[1].rank or any(a.rank == b.rank for a in hole for b in board)
    return Fraction(3, 5) if pairs else Fraction(1, 10)


class RaisesPairs(Model):
    def predict(self, situation):
        raises = np.array([float(raise_chance(hole, situation.board)) for hole in HOLES])
        return np.column_stack([(1 - raises) / 3, 2 * (1 - raises) / 3, raises])


def test_the_tracker_is_bayes_rule():
    actions = "raise, call, call, check, bet"
    view = spot("AsKd", board="Kh7c2d", actions=actions, players=3, game="limit")
    ranges = Tracker(pick_model(RaisesPairs())).ranges(view)
    by_hand = {0: {}, 1: {}}
    for hole in HOLES:
        if not {*hole} & {*view.hole, *view.board}:
            calls, bets = 2 * (1 - raise_chance(hole, ())) / 3, raise_chance(hole, view.board)
            by_hand[0][hole], by_hand[1][hole] = calls * (1 - bets), calls * bets
    for seat, weights in by_hand.items():
        total = sum(weights.values())
        assert ranges[seat] == pytest.approx([float(weights.get(h, 0) / total) for h in HOLES])


def test_an_action_that_the_model_rules_out_leaves_the_range_as_it_was():
    class NeverRaises(Model):
        def predict(self, situation):
            return np.tile([0.0, 1.0, 0.0], (len(HOLES), 1))

    (weights,) = Tracker(pick_model(NeverRaises())).ranges(spot("AsKd", actions="raise 300"))
    assert weights[weights > 0] == pytest.approx([1 / 1225] * 1225)


def test_the_size_of_a_raise_counts():
    class ShovesAces(Model):
        def predict(self, situation):
            aces = np.array([hole[1].rank == 14 for hole in HOLES])[:, None]
            return np.where(aces, [0, 0, 0, 0, 1], [0, 0, 1, 0, 0])

    def aces_after(actions):
        (weights,) = Tracker(pick_model(ShovesAces())).ranges(spot("2c2d", actions=actions))
        return weights[hole_index(50, 51)] * 6

    assert aces_after("all-in") > 0.99 > 0.001 > aces_after("raise 200")


def test_two_players_read_a_third_differently():
    table = play(deal([200] * 3, "AsAh 7c2d KsKh"), 6)
    first = Tracker(pick_model()).ranges(table.view())[-1]
    second = Tracker(pick_model()).ranges(play(table, "c").view())[-1]
    assert first[hole_index(50, 51)] == 0 < second[hole_index(50, 51)]


@pytest.mark.parametrize(
    "options", [{}, {"model": "uniform"}, {"preflop": "loose", "depth": 2}, {"model": "recursive"}]
)
@settings(max_examples=25)
@given(drawn=tables())
def test_ranges_stay_probabilities_and_reading_along_equals_reading_afresh(options, drawn):
    (table, rng), tracker, holes = drawn, Tracker(pick_model(**options)), np.array(HOLES)
    while table.turn >= 0:
        view = table.view()
        ranges = tracker.ranges(view)
        blocked = np.isin(holes, [*view.hole, *view.board]).any(axis=1)
        assert ranges.sum(axis=1) == pytest.approx(1)
        assert ((ranges == 0) == blocked).all()
        table.apply(random_action(view, rng))
        if table.turn < 0:
            assert np.allclose(Tracker(pick_model(**options)).ranges(view), ranges)


def test_a_long_raising_war_keeps_the_weights_finite():
    table = play(deal([10_000, 10_000]), *range(4, 600, 2))
    assert Tracker(pick_model()).ranges(table.view()).sum() == pytest.approx(1)
