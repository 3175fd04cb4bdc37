"""Bayes' rule over the 1,326 holes: what each opponent holds, given what it did."""

from collections.abc import Sequence

import numpy as np

from feltwork.cards.weights import posterior
from feltwork.games.situation import Situation, same_hand, situation_at
from feltwork.games.view import View
from feltwork.models.model import Floats, ValidModel, likelihood
from feltwork.models.reading import read, unblocked


class Tracker:
    """Bayesian range tracking by `model`. Each action of the hand in play is predicted once."""

    def __init__(self, model: ValidModel) -> None:
        self.model = model
        self._hand: Situation | None = None
        self._likelihoods: dict[int, Floats] = {}

    def ranges(self, situation: Situation, seats: Sequence[int] = ()) -> Floats:
        """A row of probabilities for each of `seats`; by default, of `situation.opponents`.

        Holes that share a card with the board, or with a view's own hole, have none.
        """
        if not (self._hand and same_hand(self._hand, situation)):
            self._hand, self._likelihoods = situation, {}
        possible = read(situation.board).possible
        if isinstance(situation, View):
            possible = possible & unblocked(situation.hole)
        rows = {seat: row for row, seat in enumerate(seats or situation.opponents)}
        weights = np.tile(possible / possible.sum(), (len(rows), 1))
        for step, event in enumerate(situation.history):
            if (row := rows.get(event.seat)) is not None:
                if step not in self._likelihoods:
                    before = situation_at(situation, step)
                    self._likelihoods[step] = likelihood(self.model.predict(before), before, event)
                weights[row] = posterior(weights[row], self._likelihoods[step])
        return weights
