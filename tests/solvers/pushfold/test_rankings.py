import numpy as np
import pytest

from feltwork import InputError, ranking
from feltwork.cards import evaluate_many, parse_cards
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.solvers.matchups import class_equities, class_weights
from feltwork.solvers.pushfold.ranking_simulation import (
    SPOTS,
    UNITS_PER_BB,
    simulate,
    strength_percentiles,
)
from feltwork.solvers.tables import load_table


def shipped(players, position):
    return load_table("rankings")[SPOTS[players, position]] / UNITS_PER_BB


def test_every_spot_ranks_each_class_once_best_first():
    for spot in SPOTS:
        hands = ranking(*spot)
        assert sorted(hands) == sorted(CLASS_NAMES)
        assert hands[:2] == ("AA", "KK")
        assert hands.index("72o") > 150
        assert all(hands.index(h[:2] + "s") < hands.index(h) for h in hands if h.endswith("o"))


def test_weak_aces_sink_with_more_players_yet_to_act():
    assert ranking(10, 9).index("A7o") > ranking(10, 2).index("A7o") + 20


def test_small_pairs_sink_with_more_players_ahead():
    assert ranking(10, 1).index("44") > ranking(2, 1).index("44") + 5


def test_heads_up_the_table_agrees_with_exact_equities():
    weights, showdown = class_weights(), 10 * (2 * class_equities() - 1)
    percentiles = strength_percentiles()
    for position, dealt, calls, blind in (
        (1, percentiles >= 0, percentiles < 0.37, 1),
        (0, percentiles >= 0.1, percentiles < 0.25, 0.5),
    ):
        exact = (weights * np.where(calls, showdown, blind)) @ dealt / (weights @ dealt)
        assert shipped(2, position) == pytest.approx(exact, abs=0.03)


def test_on_the_button_the_table_agrees_with_dealing_one_hand_plainly():
    hole, deals = [*map(int, parse_cards("As7d"))], 100_000
    deck = np.tile(np.setdiff1d(range(52), hole), (deals, 1))
    cards = np.random.default_rng(3).permuted(deck, axis=1)
    board, others = cards[:, :5], cards[:, 5:15].reshape(deals, 5, 2)
    classes = np.vectorize(class_index)(*np.indices((52, 52)))
    top = strength_percentiles()[classes[others[..., 0], others[..., 1]]]
    calls = top < [0.25, 0.25, 0.25, 0.37 / 2, 0.37 / 2]
    mine = evaluate_many(np.c_[board, np.tile(hole, (deals, 1))])[:, None]
    theirs = np.array([evaluate_many(np.c_[board, others[:, at]]) for at in range(5)]).T * calls
    share = (mine >= theirs).all(axis=1) / (1 + (mine == theirs).sum(axis=1))
    pot = 10 + np.where(calls, 10, [0, 0, 0, 0.5, 1]).sum(axis=1)
    won = (share * pot - 10)[(top[:, :3] >= 0.1).all(axis=1)]
    assert shipped(6, 2)[CLASS_NAMES.index("A7o")] == pytest.approx(
        won.mean(), abs=4 * won.std() / len(won) ** 0.5
    )


def test_a_fresh_simulation_agrees_with_the_table_in_every_spot():
    errors = simulate(30_000, seed=2) - [shipped(*spot) for spot in SPOTS]
    assert np.sqrt((errors**2).mean(axis=1)).max() < 0.25


@pytest.mark.parametrize("spot", [(1, 0), (11, 0), (6, 6), (6, -1), (6.0, 1), (6, "button")])
def test_a_seat_that_is_not_at_the_table_is_refused(spot):
    with pytest.raises(InputError, match="must be a whole number"):
        ranking(*spot)
