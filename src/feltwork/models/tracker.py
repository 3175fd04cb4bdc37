"""Bayes' rule over the 1,326 holes: what each opponent holds, given what it did."""

from collections.abc import Sequence

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.weights import posterior
from feltwork.games.situation import Situation, betting_of, moves_of, same_hand, situation_at
from feltwork.games.view import View
from feltwork.models.model import Floats, ValidModel, likelihood
from feltwork.models.reading import read, unblocked

MOST_MOVES_TRACKED = 10_000  # of one hand; a legal one can have 100,000, at 10 KB each


class Tracker:
    """Bayesian range tracking by `model`. Each action of the hand in play is predicted once."""

    def __init__(self, model: ValidModel, most_moves: int = MOST_MOVES_TRACKED) -> None:
        """Only a hand's first `most_moves` are read, which bounds the time and the memory."""
        self.model, self._most_moves = model, most_moves
        self._hand: Situation | None = None
        self._likelihoods: dict[int, Floats] = {}
        # By seat and the cards that the observer knows: the latest range, and the moves behind it.
        self._latest: dict[tuple[int, Cards], tuple[Floats, int]] = {}

    def ranges(self, situation: Situation, seats: Sequence[int] = ()) -> Floats:
        """A row of probabilities for each of `seats`; by default, of `situation.opponents`.

        Holes that share a card with the board, or with a view's own hole, have none.
        """
        if not (self._hand and same_hand(self._hand, situation)):
            self._hand, self._likelihoods, self._latest = situation, {}, {}
        rows = [self._range(situation, seat) for seat in seats or situation.opponents]
        return np.array(rows)

    def _range(self, situation: Situation, seat: int) -> Floats:
        hole = situation.hole if isinstance(situation, View) else ()
        key = seat, (*situation.board, *hole)
        stop = min(betting_of(situation).steps, self._most_moves)
        weights, start = self._latest.get(key, (None, 0))
        if weights is None or start > stop:
            possible = read(situation.board).possible
            if hole:
                possible = possible & unblocked(hole)
            weights, start = possible / possible.sum(), 0
        for step, event in enumerate(moves_of(situation, start, stop), start):
            if event.seat == seat:
                if step not in self._likelihoods:
                    before = situation_at(situation, step)
                    self._likelihoods[step] = likelihood(self.model.predict(before), before, event)
                weights = posterior(weights, self._likelihoods[step])
        self._latest[key] = weights, stop
        return weights
