"""Critical values: how many standard errors a confidence interval reaches on each side.

SciPy has Student's t, but takes longer to import than a short match takes to play.
"""

import math
from functools import lru_cache
from statistics import NormalDist

SERIES_FROM_DEGREES = 100  # from here on, four terms around the normal are good to seven digits
# The anytime interval is tightest for edges of about 1 / sqrt(this) of a sample's spread.
PRIOR_SAMPLES = 6.0


@lru_cache(maxsize=1024)
def fixed_width(samples: int, alpha: float) -> float:
    """Student's two-sided t at level `alpha`, for a number of `samples` fixed beforehand."""
    degrees = samples - 1
    if degrees < 1:
        return math.inf
    if degrees >= SERIES_FROM_DEGREES:  # Fisher's expansion
        z = NormalDist().inv_cdf(1 - alpha / 2)
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        )
        return sum(term / float(degrees) ** power for power, term in enumerate(terms))
    low, high = 0.0, math.pi / 2
    for _ in range(45):
        angle = (low + high) / 2
        low, high = (angle, high) if _central_mass(angle, degrees) < 1 - alpha else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def _central_mass(angle: float, degrees: int) -> float:
    """P(|t| < sqrt(degrees) tan(angle)), which for whole degrees is a finite sum."""
    odd, cosine = degrees % 2, math.cos(angle)
    total, term = 0.0, cosine if odd else 1.0
    for power in range(odd, degrees - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


def anytime_width(samples: int, alpha: float) -> float:
    """The critical value of a confidence sequence, which holds however often a run looks.

    It is the t at which the Bayes factor of the t test, with a normal prior on the edge, reaches 1
    / alpha. Without an edge that factor is a martingale, so it gets there with chance alpha.
    """
    if samples < 2:
        return math.inf
    shrink = PRIOR_SAMPLES / (samples + PRIOR_SAMPLES)
    gap = -math.expm1(math.log(alpha * alpha * shrink) / samples)
    room = 1 - gap - shrink
    return math.sqrt((samples - 1) * gap / room) if room > 0 else math.inf
