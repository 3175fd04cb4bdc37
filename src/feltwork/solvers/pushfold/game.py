"""Heads-up push or fold: the small blind moves all-in or folds, and the big blind calls or folds.

Amounts are in big blinds. A stack is counted before the blinds and antes go in. A strategy is an
array of probabilities with a row for each stack and a column for each class.
"""

from functools import cache
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from feltwork.cards.weights import Floats
from feltwork.solvers.matchups import CLASSES, class_equities, class_weights

SMALL_BLIND_BB = 0.5
# Far finer than play needs, but a chart's edges are hands that are all but indifferent.
TOLERANCE_BB = 1e-6
CHECK_EVERY_ITERATIONS = 50
MAX_ITERATIONS = 50_000
NOISE_PROBABILITY = 0.005  # What the early iterations leave in the average. It is rounded off.


class PushFoldGame:
    """The game at several effective stacks at once, so that one matrix product serves them all."""

    def __init__(self, stacks: ArrayLike, ante: float = 0.0) -> None:
        self.stacks = np.asarray(stacks, dtype=np.float64).reshape(-1, 1)
        self.ante = ante
        # What each player loses by folding. A stack may not cover its blind.
        self.small = np.minimum(self.stacks, SMALL_BLIND_BB + ante)
        self.big = np.minimum(self.stacks, 1 + ante)

    def push_gains(self, call: Floats) -> Floats:
        """What pushing each class wins over folding it, times the chance of being dealt it."""
        dealt, weights, showdowns = _matrices()
        stolen = self.big * (dealt - call @ weights)
        return self.small * dealt + stolen + self.stacks * (call @ showdowns)

    def call_gains(self, push: Floats) -> Floats:
        """What calling wins over folding, times the chance of holding the class against a push."""
        _, weights, showdowns = _matrices()
        return self.big * (push @ weights) + self.stacks * (push @ showdowns)

    def value(self, push: Floats, call: Floats) -> Floats:
        """What the small blind wins a hand, at each stack."""
        over_folding: Floats = (push * self.push_gains(call)).sum(axis=1)
        return over_folding - self.small[:, 0]

    def exploitability(self, push: Floats, call: Floats) -> Floats:
        """What a best response wins a hand, taking each seat in turn, at each stack."""
        gains = np.array([self.push_gains(call), self.call_gains(push)])
        missed: Floats = (np.maximum(gains, 0) - gains * np.array([push, call])).sum(axis=(0, 2))
        return missed / 2

    def solve(self) -> Floats:
        """The push and call strategies, 2 x stacks x 169, each stack within `TOLERANCE_BB`.

        This is predictive CFR+ (Farina, Kroer and Sandholm, 2021), with alternating updates.
        """
        solved = np.empty((2, len(self.stacks), CLASSES))
        game, unsolved = self, np.arange(len(self.stacks))
        current, average = np.full_like(solved, 0.5), np.zeros_like(solved)
        regrets = np.zeros((2, *solved.shape))
        for iteration in count(1):
            _match_regrets(current[0], regrets[0], game.push_gains(current[1]))
            _match_regrets(current[1], regrets[1], game.call_gains(current[0]))
            # Each iteration weighs as the square of its number.
            share = 6 * iteration / ((iteration + 1) * (2 * iteration + 1))
            average += share * (current - average)
            if iteration % CHECK_EVERY_ITERATIONS:
                continue
            pure = average.round()
            answer = np.where(abs(average - pure) < NOISE_PROBABILITY, pure, average)
            solved[:, unsolved] = answer
            keep = game.exploitability(answer[0], answer[1]) > TOLERANCE_BB
            if not keep.any() or iteration >= MAX_ITERATIONS:
                break
            game, unsolved = PushFoldGame(game.stacks[keep], self.ante), unsolved[keep]
            current, average = current.compress(keep, axis=1), average.compress(keep, axis=1)
            regrets = regrets.compress(keep, axis=2)
        # A player whom the blind has put all-in cannot fold.
        solved[0, (self.stacks == self.small)[:, 0]] = 1
        solved[1, (self.stacks == self.big)[:, 0]] = 1
        return solved


def _match_regrets(strategy: Floats, regrets: Floats, gains: Floats) -> None:
    """Update the regrets for playing and for folding, then the strategy, both in place."""
    latest = np.array([(1 - strategy) * gains, -strategy * gains])
    np.maximum(regrets + latest, 0, out=regrets)
    play, fold = np.maximum(regrets + latest, 0)  # Predict that the latest regret comes again.
    total = play + fold
    np.divide(play, total, out=strategy, where=total > 0)


@cache
def _matrices() -> tuple[Floats, Floats, Floats]:
    """Each class's chance; then by [their class, ours], the chance, and it times the stacks won."""
    weights = class_weights()
    return weights.sum(axis=0), weights, weights * (1 - 2 * class_equities())
