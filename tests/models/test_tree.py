import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import _native
from feltwork.models.learned.tree import ContextTree, FadingTrees

EVEN = [1 / 3] * 3


def test_a_feature_that_matters_is_used_and_one_that_does_not_is_ignored():
    rng, tree = random.Random(1), ContextTree(prior_weight=5)
    for _ in range(3_000):
        matters, noise = rng.randrange(2), rng.randrange(200)
        tree.learn(
            (0, matters, noise), EVEN, rng.choices(range(3), (8, 1, 1) if matters else (1, 1, 8))[0]
        )
    for noise in range(200):
        assert tree.predict((0, 1, noise), EVEN) == pytest.approx([0.8, 0.1, 0.1], abs=0.05)


def test_without_evidence_the_base_stands_and_what_it_rules_out_stays_out():
    tree = ContextTree(prior_weight=5)
    assert tree.predict((0, 1), [0.2, 0.3, 0.5]) == [0.2, 0.3, 0.5]
    tree.learn((0, 1), EVEN, 0)
    assert tree.predict((0, 1), [0, 0.5, 0.5]) == pytest.approx([0, 0.5, 0.5])


def test_old_evidence_fades_after_a_change_but_is_kept_while_it_holds():
    trees = FadingTrees(prior_weight=5, short=60, long=3_000)
    for symbol, hands in ((0, 2_000), (2, 250)):
        for _ in range(hands):
            trees.learn((0, 0), EVEN, symbol)
            trees.tick(5)
        assert trees.predict((0, 0), EVEN)[symbol] > 0.9


@given(st.lists(st.integers(1, 100), min_size=3, max_size=3), st.integers(0, 1_000))
def test_calibration_meets_the_frequencies_and_keeps_the_order_of_the_holes(counts, seed):
    rng, wanted = np.random.default_rng(seed), np.array(counts) / sum(counts)
    odds, weights = np.exp(rng.normal(0, 1.5, (40, 3))), rng.dirichlet(np.ones(40))
    order = np.argsort(odds[:, 2] / odds[:, 0])
    _native.calibrate(odds, weights, wanted)
    assert weights @ odds == pytest.approx(wanted, abs=0.005)
    assert (np.argsort(odds[:, 2] / odds[:, 0]) == order).all()
