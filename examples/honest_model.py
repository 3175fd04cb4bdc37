"""An opponent model: a player who bets its good hands and never bluffs."""

import numpy as np

from feltwork import Model, Situation, strengths


class NeverBluffs(Model):
    def predict(self, situation: Situation) -> np.ndarray:
        wins = strengths(situation.board) ** len(situation.opponents)
        raises = wins > 0.7
        folds = ~raises & (wins < situation.pot_odds)
        return np.column_stack([folds, ~folds & ~raises, raises])
