"""An opponent that reads the others' ranges too."""

import numpy as np

from feltwork.games.situation import Situation, betting_of
from feltwork.models.fixed import wildness
from feltwork.models.model import Floats, ValidModel
from feltwork.models.reading import DRAW_OUTS, read
from feltwork.models.style import Style, with_cards_to_come
from feltwork.models.tracker import Tracker

# Before the flop, a hole that outranks all of a range has about this much equity, not all of it.
PREFLOP_BEST_EQUITY, PREFLOP_WORST_EQUITY = 0.72, 0.3


class Recursive(ValidModel):
    """Acts on its chance against the ranges that it tracks with the model one level down."""

    def __init__(self, below: ValidModel, depth_zero: ValidModel) -> None:
        self._tracker, self._depth_zero = Tracker(below), depth_zero
        self._style = Style(respect=0)

    def predict(self, situation: Situation) -> Floats:
        """Rows by each hole's equity against the tracked ranges of the other seats."""
        reading, ranges = read(situation.board), self._tracker.ranges(situation)
        beaten = [reading.beats(weights) for weights in ranges]
        if situation.board:
            ahead, outs = np.prod(beaten, axis=0), np.take(DRAW_OUTS, reading.draws)
            equity = with_cards_to_come(ahead, outs, situation.street, len(ranges))
        else:
            each = np.interp(beaten, (0, 1), (PREFLOP_WORST_EQUITY, PREFLOP_BEST_EQUITY))
            equity = 1 / (1 + ((1 - each) / each).sum(axis=0))
        odds = betting_of(situation).call_odds
        return self._style.choose(equity, len(ranges), odds, wildness(situation))

    def for_rollouts(self) -> ValidModel:
        """The model at depth 0, since a rollout tracks no ranges."""
        return self._depth_zero.for_rollouts()
