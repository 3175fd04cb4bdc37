import numpy as np
import pytest
from scipy import stats

from feltwork.stats.interval import Rates


def bounds(estimate):
    return estimate.low, estimate.high


def test_equal_samples_give_students_interval():
    totals = np.random.default_rng(1).normal(50, 400, size=(12, 3))
    rates = Rates(3)
    for sample in totals:
        rates.add(sample, 10)
    expected = stats.ttest_1samp(totals[:, 1] / 10, 0).confidence_interval()
    assert bounds(rates.of(1)) == pytest.approx(tuple(expected))
    paired = stats.ttest_rel(totals[:, 0] / 10, totals[:, 2] / 10).confidence_interval()
    assert bounds(rates.of(0, minus=2)) == pytest.approx(tuple(paired))


def test_samples_of_uneven_length_still_cover_the_truth():
    rng, lengths, covered = np.random.default_rng(2), [100] * 30 + [1], 0
    for _ in range(600):
        rates = Rates(1)
        for hands in lengths:
            rates.add([rng.normal(3 * hands, 20 * hands**0.5)], hands)
        low, high = bounds(rates.of(0))
        covered += low <= 3 <= high
    assert 0.93 <= covered / 600 <= 0.97


def test_one_sample_gives_no_interval_and_a_constant_rate_no_error():
    rates = Rates(1)
    rates.add([750], 10)
    assert bounds(rates.of(0)) == (None, None)
    rates.add([1_500], 20)
    assert bounds(rates.of(0)) == (75, 75)
