"""Makes a rule of thumb less sure of itself, so that it can read people."""

from dataclasses import dataclass

import numpy as np

from feltwork.games.situation import Situation
from feltwork.models.model import CALL_COLUMN, SMALL, Floats, ValidModel

EVIDENCE_SHARE = 0.6  # the power to which each likelihood is raised
SLOW_PLAY_SHARE = 0.7  # after the flop: of the rule's bets and raises, those that check or call
BLUFF_BET_SHARE, BLUFF_RAISE_SHARE = 0.08, 0.02  # of all choices, whatever the hole
BLUFF_SIZES = np.array([0.45, 0.45, 0.1])


@dataclass(frozen=True)
class Doubted(ValidModel):
    """`model`, allowing for slow play and bluffs, and with its likelihoods tempered.

    A player who strays from a rule once in a hand tends to do so again. Taken as independent, his
    moves would soon rule out the hole that he has.
    """

    model: ValidModel

    def predict(self, situation: Situation) -> Floats:
        """The model's rows, each drawn towards the mean row."""
        rows = self.model.predict(situation).copy()
        if situation.board:
            bluffs = BLUFF_RAISE_SHARE if situation.to_call else BLUFF_BET_SHARE
            rows[:, CALL_COLUMN] += SLOW_PLAY_SHARE * rows[:, SMALL:].sum(axis=1)
            rows[:, SMALL:] *= 1 - SLOW_PLAY_SHARE
            rows *= 1 - bluffs
            rows[:, SMALL:] += bluffs * BLUFF_SIZES
        tempered: Floats = rows**EVIDENCE_SHARE * rows.mean(axis=0) ** (1 - EVIDENCE_SHARE)
        tempered /= tempered.sum(axis=1, keepdims=True)
        return tempered

    def for_rollouts(self) -> ValidModel:
        """The rule itself: the doubt is the reader's, and no way to play."""
        return self.model.for_rollouts()
