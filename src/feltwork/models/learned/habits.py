"""What is known of one player, as departures from the population."""

import numpy as np

from feltwork.models.learned.shapes import Shapes
from feltwork.models.learned.tree import FadingTrees
from feltwork.models.model import Floats

# In decisions: what the level above is worth, if it is the prior or a known population.
PRIOR_WEIGHTS = (8.0, 32.0)
SHORT_HALF_LIFE_HANDS, LONG_HALF_LIFE_HANDS = 60, 3_000
RANGE_MEMORY_DECISIONS = 50  # for the ranges with which a player has reached each context
FAMILIAR_DECISIONS = 30  # in one context


class Habits:
    """One player's action frequencies, odds by bucket, and ranges by context."""

    def __init__(self) -> None:
        self.hands = 0
        self.trees = FadingTrees(PRIOR_WEIGHTS[0], SHORT_HALF_LIFE_HANDS, LONG_HALF_LIFE_HANDS)
        self.shapes = Shapes(learning_rate=0.25, initial_squares=2.0, max_squares=30.0)
        self.ranges: dict[int, Floats] = {}  # by context, over buckets

    def familiarity(self, context: int) -> float:
        """From 0 for a context that the player has never met, to 1 for one that is well known."""
        return min(float(np.sum(self.ranges.get(context, 0))) / FAMILIAR_DECISIONS, 1.0)

    def add_range(self, context: int, by_bucket: Floats) -> None:
        """Record the range `by_bucket` with which the player came to this `context`."""
        kept = self.ranges.get(context, 0) * (1 - 1 / RANGE_MEMORY_DECISIONS)
        self.ranges[context] = kept + by_bucket

    def end_hand(self, population_known: float) -> None:
        """Age the evidence by a hand. `population_known` is `Population.known`."""
        self.hands += 1
        least, most = PRIOR_WEIGHTS
        self.trees.tick(least + population_known * (most - least))
