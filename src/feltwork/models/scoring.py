"""How well a model foresees recorded hands."""

import math

import numpy as np

from feltwork.cards.holes import HOLES, hole_index
from feltwork.cards.weights import posterior
from feltwork.games.hand import Hand
from feltwork.games.situation import betting_of
from feltwork.models.decisions import decisions
from feltwork.models.model import (
    LEAST_LIKELIHOOD,
    SMALL,
    ValidModel,
    column_of,
    legal_columns,
    likelihood,
)
from feltwork.models.reading import read


class PredictionScore:
    """Running sums over actions (fold, call or raise), and over holes."""

    def __init__(self) -> None:
        self.decisions = self.right = self.holes = 0
        self.action_bits = self.hole_bits = 0.0

    def add(self, model: ValidModel, hand: Hand) -> bool:
        """Score `model` on the decisions of `hand`, from public information alone.

        Returns False, and adds nothing, if the engine cannot follow the hand.
        """
        if (made := decisions(hand)) is None:
            return False
        ranges, gains = np.ones((len(hand.players), len(HOLES))), {}
        for situation, event in made:
            state, possible = betting_of(situation), read(situation.board).possible
            weights, prediction = posterior(ranges[event.seat], possible), model.predict(situation)
            kinds = np.bincount(np.minimum(legal_columns(state), SMALL), weights @ prediction, 3)
            kind = min(column_of(state, event), SMALL)
            self.decisions += 1
            self.right += int(kinds.argmax() == kind)
            self.action_bits -= math.log2(max(kinds[kind], LEAST_LIKELIHOOD))
            ranges[event.seat] = posterior(weights, likelihood(prediction, situation, event))
            if situation.board and len(hole := hand.holes[event.seat]) == 2:
                gains[event.seat] = ranges[event.seat, hole_index(*hole)] * possible.sum()
        self.holes += len(gains)
        self.hole_bits += sum(map(math.log2, gains.values()))
        return True
