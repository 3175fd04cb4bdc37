import numpy as np
import pytest
from scipy import integrate, stats

from feltwork.stats.student import PRIOR_SAMPLES, anytime_width, fixed_width


@pytest.mark.parametrize("samples", [2, 3, 4, 5, 30, 31, 100, 101, 10**7])
@pytest.mark.parametrize("alpha", [0.05, 0.005])
def test_the_fixed_width_is_students_t(samples, alpha):
    expected = stats.t.ppf(1 - alpha / 2, samples - 1)
    assert fixed_width(samples, alpha) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("samples", [12, 60])
def test_at_the_anytime_width_the_bayes_factor_is_twenty(samples):
    t, degrees, prior = (
        anytime_width(samples, 0.05),
        samples - 1,
        stats.norm(0, PRIOR_SAMPLES**-0.5),
    )
    with_edge, _ = integrate.quad(
        lambda edge: stats.nct.pdf(t, degrees, edge * samples**0.5) * prior.pdf(edge), -0.5, 3
    )
    assert with_edge / stats.t.pdf(t, degrees) == pytest.approx(20, rel=1e-3)


def test_looking_after_every_sample_misleads_only_with_the_fixed_width():
    draws = np.random.default_rng(1).normal(size=(2_000, 500))
    count = np.arange(1, 501)
    mean = draws.cumsum(axis=1) / count
    squares = (draws**2).cumsum(axis=1) - count * mean**2
    t = np.abs(mean[:, 1:]) / np.sqrt(squares[:, 1:] / (count[1:] - 1) / count[1:])
    anytime, fixed = (
        (t > [width(n, 0.05) for n in count[1:].tolist()]).any(axis=1).mean()
        for width in (anytime_width, fixed_width)
    )
    assert 0.01 < anytime <= 0.05 < 0.3 < fixed
