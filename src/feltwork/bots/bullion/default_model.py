"""What the Bullion bots take their opponents for, unless they are given a model."""

from dataclasses import dataclass

from feltwork.games.situation import Situation
from feltwork.models.fixed import ByStreet, Chart, Strength
from feltwork.models.model import Floats, ValidModel
from feltwork.models.style import Style

# `tight` and `draws`, taken at their word.
LIMIT = ByStreet(Chart(), Strength())
# Where a bet can be any size, sound players raise or fold first in, and give a bet more respect.
# They also bluff more, which the noise stands for.
NO_LIMIT = ByStreet(
    Chart(looseness=1.15, aggression=0.95, noise=0.04, minds_opener=True),
    Strength(style=Style(respect=1.3, softness=0.08, noise=0.2)),
)


@dataclass(frozen=True)
class DefaultModel(ValidModel):
    """One model in limit, and another in no-limit and pot-limit."""

    limit: ValidModel = LIMIT
    no_limit: ValidModel = NO_LIMIT

    def predict(self, situation: Situation) -> Floats:
        """The rows of this game's model."""
        model = self.limit if situation.setup.betting == "limit" else self.no_limit
        return model.predict(situation)

    def for_rollouts(self) -> ValidModel:
        """Both models, as rollouts use them."""
        return DefaultModel(self.limit.for_rollouts(), self.no_limit.for_rollouts())
