"""The bot's range in one hand, kept twice: for the probe's choices, and for the score."""

import numpy as np

from feltwork._native import Betting
from feltwork.analysis.probe.target_bot import Chances, TargetBot
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES, hole_index
from feltwork.cards.weights import Places, posterior, systematic_sample
from feltwork.games.action import Action
from feltwork.games.situation import Situation, betting_of
from feltwork.models.model import Floats
from feltwork.models.reading import unblocked

LOOKAHEAD_HOLES = 96  # asked about each move that the probe weighs, if they go one at a time
SCORED_HOLES = 300  # of a bot without a policy; more would narrow the interval little
# A thin range is asked again, up to this many answers and times, in case the bot mixes.
THIN_ANSWERS, MOST_REPEATS = 200, 4
NEAR_MISS_WEIGHT = 0.02  # of a hole that would raise by another amount of the same size
SIZES = ("small", "medium", "big", "all-in")
SIZE_LIMITS_POTS = (0.6, 1.2)


def size_of(state: Betting, total: int) -> str:
    if total >= min(state.cover, state.stacks[state.turn] + state.bets[state.turn]):
        return SIZES[-1]
    pots = (total - max(state.bets)) / (state.pot + state.to_call)
    return SIZES[sum(pots > limit for limit in SIZE_LIMITS_POTS)]


class Ranges:
    """`belief` owes nothing to the real hole but the moves that it made.

    `truth` is the exact chance of each hole. For a bot without a policy, it is the holes that made
    the real one's moves, each from a seed of its own: any of them might have been the real one.
    """

    def __init__(
        self, target: TargetBot, own: Cards, real: Cards, holes: int, rng: np.random.Generator
    ) -> None:
        self._target, self._rng, self._real = target, rng, hole_index(*real)
        self._possible = unblocked(own)
        if target.reading == "range_policy":
            holes = len(HOLES)
        self._holes = holes
        self.belief = self._some(holes)
        self.truth = np.zeros(len(HOLES))
        if target.reading != "memory":
            others = rng.permutation(np.setdiff1d(self._possible.nonzero(), self._real))
            self.truth[others[: (holes if target.exact else min(holes, SCORED_HOLES)) - 1]] = 1
        self.truth[self._real] = 1
        self.see(())

    def see(self, board: Cards) -> None:
        self._possible &= unblocked(board)
        self.truth = posterior(self.truth, self._possible)
        belief = self.belief if self.belief[self._possible].any() else self._some(self._holes)
        self.belief = posterior(belief, self._possible)

    def sample(self, equities: Floats) -> tuple[Places, Floats]:
        """Holes that stand for the belief, evenly from the strongest down, and their weights."""
        holes = self.belief.nonzero()[0]
        if self._target.reading == "range_policy" or len(holes) <= LOOKAHEAD_HOLES:
            return holes, self.belief[holes]
        order = equities.argsort(kind="stable")
        drawn = systematic_sample(self.belief, order, LOOKAHEAD_HOLES, self._rng.random())
        picked, times = np.unique(drawn, return_counts=True)
        return picked, times / LOOKAHEAD_HOLES

    def follow(self, situation: Situation, action: Action) -> Chances:
        """Take in the real move. Returns the truth's weight on each action and hole before it."""
        if self._target.exact:
            chances = self._ask(situation, (self.truth + self.belief).nonzero()[0])
            stated = {move: chance[self._real] for move, chance in chances.items()}
            self._target.check(situation.street, action, stated)
            likelihood = chances[action]
        else:
            chances = self._ask(situation, np.setdiff1d(self.truth.nonzero(), self._real))
            chances.setdefault(action, np.zeros(len(HOLES)))[self._real] = 1
            likelihood = self._guess(situation, action)
        joint = {move: self.truth * chance for move, chance in chances.items()}
        self.truth = posterior(self.truth, chances[action])
        if (self.belief * likelihood).any():
            self.belief = posterior(self.belief, likelihood)
        return joint

    def _guess(self, situation: Situation, action: Action) -> Floats:
        likelihood, state = np.zeros(len(HOLES)), betting_of(situation)
        if action.kind == "fold":
            return likelihood
        holes, size = self.belief.nonzero()[0], size_of(state, action.amount)
        for _ in range(min(max(THIN_ANSWERS // len(holes), 1), MOST_REPEATS)):
            for move, chance in self._target.chances(situation, holes).items():
                if move == action:
                    likelihood[holes] += chance
                elif move.kind == action.kind and size_of(state, move.amount) == size:
                    likelihood[holes] += NEAR_MISS_WEIGHT * chance
        return likelihood

    def _ask(self, situation: Situation, holes: Places) -> Chances:
        spread = {}
        for action, chance in self._target.chances(situation, holes).items():
            spread[action] = np.bincount(holes, chance, len(HOLES)).astype(float)
        return spread

    def _some(self, holes: int) -> Floats:
        weights = np.zeros(len(HOLES))
        weights[self._rng.permutation(self._possible.nonzero()[0])[:holes]] = 1
        return weights
