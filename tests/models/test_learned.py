import random
from dataclasses import replace

import numpy as np
import pytest
from helpers import deal, random_action, tables
from hypothesis import given, settings

from feltwork import spot, strengths
from feltwork.cards.card import DECK
from feltwork.cards.holes import hole_index
from feltwork.models.choice import pick_model
from feltwork.models.decisions import decisions
from feltwork.models.learned.learned import Learned
from feltwork.models.model import SMALL
from feltwork.solvers.playing.model import learned_model

PRIOR = pick_model()  # which is quicker than the blueprint


def hands(count, raises, seed=1, game="limit"):
    """The button raises the holes that `raises` picks and calls the rest; then all check down."""
    rng = random.Random(seed)
    for _ in range(count):
        cards = rng.sample(DECK, 9)
        table = deal(
            [10_000] * 2, cards[:4], cards[4:], betting=game, small_blind=50, big_blind=100
        )
        view = table.view()
        picked = raises(strengths(())[hole_index(*view.hole)], rng)
        table.apply(view.raise_pot() if picked else view.call())
        while table.turn >= 0:
            table.apply(table.view().call())
        hand = table.record()
        yield replace(hand, players=("p1", "p2"), holes=hand.shown)


def taught(some, players=("p2",), population=False):
    model = Learned(PRIOR)
    for hand in some:
        assert model.learn(
            replace(hand, events=tuple(e._replace(player=f"p{e.seat + 1}") for e in hand.events)),
            players,
            population,
        )
    return model


def raise_chances(model):
    """Of p2, first in."""
    return model.predict(spot("2c3d", game="limit"))[:, SMALL:].sum(axis=1)


def test_it_learns_how_often_without_seeing_a_hole():
    blind = (replace(h, holes=((), ()), shown=((), ())) for h in hands(150, lambda s, rng: s > 0.1))
    chances = raise_chances(taught(blind))
    assert chances.mean() == pytest.approx(0.9, abs=0.06)
    assert chances[strengths(()) > 0.5].mean() > chances[strengths(()) < 0.1].mean()


def test_showdowns_teach_which_holes_though_only_winners_are_shown():
    """The holes shown after a raise lean strong, since beaten ones are mucked. The raises don't."""
    strong, weak = strengths(()) > 0.6, strengths(()) < 0.4
    careless = raise_chances(taught(hands(250, lambda s, rng: rng.random() < 0.5)))
    upside_down = raise_chances(taught(hands(250, lambda s, rng: s < 0.5)))
    assert careless[strong].mean() - careless[weak].mean() == pytest.approx(0, abs=0.25)
    assert upside_down[strong].mean() + 0.4 < upside_down[weak].mean()
    assert (
        raise_chances(Learned(PRIOR))[strong].mean()
        > raise_chances(Learned(PRIOR))[weak].mean() + 0.5
    )


def test_a_population_that_ignores_its_holes_flattens_the_prior():
    strong, weak = strengths(()) > 0.6, strengths(()) < 0.4
    careless = hands(100, lambda s, rng: rng.random() < 0.5)
    gaps = [
        chances[strong].mean() - chances[weak].mean()
        for chances in map(raise_chances, (Learned(PRIOR), taught(careless, (), population=True)))
    ]
    assert gaps[1] < 0.8 * gaps[0]


def test_a_new_player_starts_from_the_population_and_is_kept_apart_by_site():
    model = taught(hands(120, lambda s, rng: rng.random() < 0.95), players=(), population=True)
    assert raise_chances(model).mean() > 0.8
    model = taught(hands(60, lambda s, rng: False))
    assert raise_chances(model).mean() < 0.05
    model.site = "elsewhere"
    assert raise_chances(model).mean() == pytest.approx(raise_chances(Learned(PRIOR)).mean())


def test_a_hand_that_the_engine_cannot_follow_is_passed_over():
    hand = next(hands(1, lambda s, rng: True))
    assert not Learned(PRIOR).learn(
        replace(hand, events=hand.events[::-1]), ("p2",), population=True
    )


@settings(max_examples=20)
@given(tables())
def test_it_learns_from_any_hand_and_predicts_probabilities(drawn):
    (table, rng), model = drawn, learned_model()
    while table.turn >= 0:
        table.apply(random_action(table.view(), rng))
    hand = table.record()
    assert model.learn(hand, hand.players, population=True)
    for situation, _ in decisions(hand):
        assert np.allclose(model.predict(situation).sum(axis=1), 1)
