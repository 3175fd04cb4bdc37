"""A likelihood ratio test: does a heads-up opponent play as learned, or as the equilibrium?"""

from math import log

from feltwork.games.event import Event
from feltwork.games.situation import Situation, betting_of
from feltwork.models.learned.learned import Learned
from feltwork.models.model import column_of
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.model import BLUEPRINT_MOVES, NashModel

MEMORY_HANDS = 100  # Old evidence fades, so a slight departure never adds up to a sure one.
# In nats of likelihood ratio: where scout starts to leave the equilibrium, and where it has left.
FIRST_NATS, FULL_NATS = 5.0, 12.0
MAX_NATS = 60.0  # so that it is soon back if the player changes

_EQUILIBRIUM = NashModel().for_rollouts()


class LikelihoodRatio:
    """The log likelihood ratio of one opponent's moves, in `nats`. It fades hand by hand."""

    def __init__(self) -> None:
        self.nats = 0.0

    @property
    def exploit_share(self) -> float:
        """The share of hands to play by the learned model."""
        return min(max((self.nats - FIRST_NATS) / (FULL_NATS - FIRST_NATS), 0.0), 1.0)

    def update(self, made: list[tuple[Situation, Event]], name: str, model: Learned) -> None:
        """Add the moves of `name` among a hand's decisions, which `model` has not learned yet."""
        tracker, ratio = Tracker(_EQUILIBRIUM), 0.0
        for situation, event in made[:BLUEPRINT_MOVES]:
            if event.player == name:
                column = column_of(betting_of(situation), event)
                [holes] = tracker.ranges(situation, [event.seat])
                solved = float((holes * _EQUILIBRIUM.predict(situation)[:, column]).sum())
                learned = model.forecast(situation).expected[column]
                ratio += log(learned / solved) if learned else 0.0
        self.nats = min(max(self.nats * (1 - 1 / MEMORY_HANDS) + ratio, 0.0), MAX_NATS)
