import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.cards.weights import posterior, systematic_sample


def test_the_posterior_is_bayes_rule_and_leaves_the_prior_alone():
    prior = np.array([0.5, 0.25, 0.25])
    assert posterior(prior, np.array([0.1, 0.6, 0.0])) == pytest.approx([0.25, 0.75, 0])
    assert prior.tolist() == [0.5, 0.25, 0.25]


@given(
    st.lists(st.integers(0, 9), min_size=1, max_size=20).filter(any),
    st.integers(1, 50),
    st.floats(0, 1),
)
def test_a_systematic_sample_holds_each_hole_within_one_of_its_share(weights, count, offset):
    weights = np.array(weights, float)
    drawn = systematic_sample(weights, np.arange(len(weights))[::-1], count, offset)
    times = np.bincount(drawn, minlength=len(weights))
    assert abs(times - count * weights / weights.sum()).max() <= 1 + 1e-9
    assert not times[weights == 0].any()
