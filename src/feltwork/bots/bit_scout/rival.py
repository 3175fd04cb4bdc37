"""What a BitPoker opponent bets and agrees to with each card, fitted to the rounds so far.

For each card and betting round it has a distribution over the bets that it wishes to make, and a
limit above which it agrees less often. A share of its second bets are any legal one alike. Most
rounds hide its card or its bet, so the fit is by expectation-maximisation (EM).
"""

from collections import deque
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from feltwork.bots.bit_scout.rounds import (
    BET_PLACES,
    CARD_CLASSES,
    BettingRound,
    Clue,
    clue_of,
    holdings,
)
from feltwork.cards.weights import Floats, Places
from feltwork.games.bitpoker import BitRules
from feltwork.solvers.bitpoker.game import below

MEMORY_ROUNDS = 600
KEPT_EACH_ROUND = 0.997  # of a round's weight
EM_STEPS = 3  # of each fit, which starts from the last
# In observations: the least that the prior on bets is worth, and the other betting round's bets.
PRIOR_WEIGHT, OTHER_ROUND_WEIGHT = 1.0, 4.0
EXTREME_SHARE = 0.15  # of each prior, on the smallest stake and again on the largest
SAME_LIMIT_SHARE = 0.9  # the prior chance that a card answers alike in both betting rounds
ODD_STYLE_SHARE = 0.02  # about the chance that one card has another style than the rest
# A style: the chances of agreeing above the limit and up to it. Never and always is the likeliest.
_ABOVE, _UP_TO = np.array(list(combinations_with_replacement((0.005, 0.2, 0.5, 0.8, 0.995), 2))).T
_STYLE_PRIOR = np.where(_UP_TO - _ABOVE > 0.9, len(_ABOVE) - 1.0, 1.0)
_STYLE_LOGS = np.log([_UP_TO, 1 - _UP_TO, _ABOVE, 1 - _ABOVE]).T


def _chances(counts: Floats, axis: int | tuple[int, int] = -1) -> Floats:
    chances: Floats = counts / counts.sum(axis=axis, keepdims=True)
    return chances


def _rising_prior() -> Floats:
    """Over the places, for each card: higher cards lean to higher bets and limits."""
    spread = np.full(BET_PLACES, (1 - 2 * EXTREME_SHARE) / BET_PLACES)
    spread[[0, -1]] += EXTREME_SHARE
    lean = np.outer(np.linspace(-1, 1, CARD_CLASSES), np.linspace(-1, 1, BET_PLACES))
    return _chances(spread * np.exp(lean))


_PRIOR = _rising_prior()


class BitOpponent:
    """`bets`, `limits` and `agrees` are chances by betting round, class of card, and place."""

    def __init__(self) -> None:
        self._clues: deque[Places] = deque(maxlen=MEMORY_ROUNDS)
        self._held: deque[Floats] = deque(maxlen=MEMORY_ROUNDS)
        self.bets = np.array([_PRIOR, _PRIOR])
        self.at_random = np.array([0, 0.5])  # the share of bets that follow no wish
        self._fit_limits(np.zeros((2, *self.bets.shape)))

    def see(self, rounds: Sequence[BettingRound], card: int | None, rules: BitRules) -> None:
        """Keep one round for the next `fit`. `card` is the opponent's, if it was shown."""
        self._clues.append(np.array([*(clue_of(seen, rules) for seen in rounds), Clue()][:2]))
        self._held.append(holdings(card, rules))

    def bets_from(self, number: int, lows: Places) -> Floats:
        """In the betting round of this `number`, the chances by card, lowest legal bet and bet."""
        places, lowest, wishes = np.arange(BET_PLACES), lows[:, None], self.bets[number][:, None]
        legal = places >= lowest
        wished = wishes * legal + below(wishes) * (places == lowest)
        chances: Floats = wished + self.at_random[number] * (_chances(legal.astype(float)) - wished)
        return chances

    def fit(self) -> None:
        """Bring the chances up to date with the rounds that were seen."""
        clues, held = np.array(self._clues).transpose(2, 1, 0), np.array(self._held).T
        weights = np.geomspace(KEPT_EACH_ROUND ** (len(self._held) - 1), 1, len(self._held))
        # Many different first bets are a sign that it draws them from a wide range.
        first = Clue(*clues[:, 0])
        sizes = np.unique(
            np.where(first.declined, first.asked_to, first.unasked_to * (first.asked_to == 0))
        )
        prior_weight = max(len(sizes) - 2.0 * CARD_CLASSES, 0) + PRIOR_WEIGHT
        for _ in range(EM_STEPS):
            bets, answers = self._expected_counts(clues, held, weights)
            second_bets = weights @ Clue(*clues[:, 1]).played
            self.at_random[1] = (second_bets - bets[1].sum() + 1) / (second_bets + 2)
            bets += prior_weight * _PRIOR
            self.bets = _chances(bets + OTHER_ROUND_WEIGHT * _chances(bets[::-1]))
            self._fit_limits(answers)

    def _expected_counts(
        self, clues: Places, held: Floats, weights: Floats
    ) -> tuple[Floats, Floats]:
        """The E-step: shares each round out among the cards and bets that could explain it.

        Returns the counts of bets, and those of agreeing and of declining, shaped as `bets`.
        """
        # Every array below is by betting round, class of card, and round.
        width = BET_PLACES + 1
        rows = width * np.arange(2 * CARD_CLASSES).reshape(2, CARD_CLASSES, 1)
        edges, (low, stake, declined, played) = clues[:4, :, None], clues[4:, :, None]
        asked_from, asked_to, unasked_from, unasked_to = places = edges + rows
        stake, at_random = stake + rows, self.at_random[:, None, None]
        padding = np.zeros((2, CARD_CLASSES, 1))
        lower = below(np.concatenate([self.bets, padding], axis=-1))
        agrees = np.concatenate([self.agrees, padding], axis=-1).take(stake)
        answer = np.where(declined, 1 - agrees, agrees)
        mass = (1 - at_random) * lower.take(places)
        mass += at_random * np.maximum(edges, low) / (BET_PLACES - low)
        asked = (mass[1] - mass[0]) * answer
        chance = asked + mass[3] - mass[2]
        share = _chances(held * chance.prod(axis=0), axis=0) * weights * played / chance

        def summed(places: Places, amounts: Floats) -> Floats:
            sums = np.bincount(places.ravel(), amounts.ravel(), 2 * CARD_CLASSES * width)
            return np.asarray(sums, float).reshape(2, CARD_CLASSES, width)[..., :-1]

        steps = summed(asked_from, share * answer) - summed(asked_to, share * answer)
        steps += summed(unasked_from, share) - summed(unasked_to, share)
        answers = [summed(stake, share * asked * (declined == each)) for each in (0, 1)]
        bets = np.maximum(steps.cumsum(axis=-1), 0) * self.bets * (1 - at_random)
        return bets, np.array(answers)

    def _fit_limits(self, answers: Floats) -> None:
        """The posterior over each card's limit, from how often it agreed and declined by stake."""
        up_to = answers.cumsum(axis=-1)
        counts = np.concatenate([up_to, up_to[..., -1:] - up_to])
        logs = _STYLE_LOGS @ np.moveaxis(counts, 0, -2)  # betting round, card, style, limit
        likelihood = np.exp(logs - logs.max(axis=(-2, -1), keepdims=True))
        by_style = _chances((likelihood * _PRIOR[:, None]).sum(axis=-1))
        usual = _chances(_STYLE_PRIOR * (by_style + ODD_STYLE_SHARE).prod(axis=(0, 1)))
        usual += ODD_STYLE_SHARE * _chances(_STYLE_PRIOR)
        alone = _chances(usual[:, None] * _PRIOR[:, None], (-2, -1))
        other = _chances(likelihood * alone, (-2, -1))[::-1]
        prior = SAME_LIMIT_SHARE * other + (1 - SAME_LIMIT_SHARE) * alone
        posterior = _chances(likelihood * prior, (-2, -1))
        self.limits = posterior.sum(axis=-2)
        drops = (_UP_TO - _ABOVE) @ posterior
        self.agrees = (_UP_TO @ posterior).sum(axis=-1, keepdims=True) - below(drops)
