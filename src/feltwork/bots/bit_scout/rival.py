"""What a BitPoker opponent bets and agrees to with each card, learned from what a round shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.weights import Floats
from feltwork.games.bitpoker import BitRules

# Cards, bets and stakes are classed by their place in their range, so the rules may change.
CARD_CLASSES = 5
BET_PLACES = np.array([0, *(np.arange(10) + 0.5) / 10, 1])
STAKE_LEVELS = 4
# In observations: what the prior is worth, and what all cards together are worth for one card.
PRIOR_WEIGHT, POOLED_WEIGHT = 3.0, 10.0
# Before any evidence, higher cards are taken to agree more: the odds of declining and agreeing.
PRIOR_LEAN = np.array([(1, 2.0**step) for step in range(-2, 3)])
KEPT_EACH_ROUND = 0.997  # of the counts
DECLINED, AGREED = range(2)


@dataclass
class BettingRound:
    """What one betting round showed."""

    low: int
    own: int
    theirs: int | None = None  # seen only if it was higher, or was paid
    declined: bool = False


def bets_between(low: Floats | int, high: int, places: Floats) -> Floats:
    """The whole bets at these places of the range, along a last axis."""
    start = np.asarray(low)[..., None]
    bets: Floats = np.round(start + (high - start) * places)
    return bets


def level(stake: Floats | int, rules: BitRules) -> NDArray[np.intp]:
    """Which of the `STAKE_LEVELS` each `stake` lies in, under `rules`."""
    place = (np.asarray(stake) - rules.min_stake) / (rules.max_stake - rules.min_stake + 1)
    return np.asarray(place * STAKE_LEVELS, np.intp)


def card_classes(rules: BitRules) -> NDArray[np.int64]:
    """Where each class of card starts, and where the last one ends."""
    cards = rules.max_card - rules.min_card + 1
    return rules.min_card + np.arange(CARD_CLASSES + 1) * cards // CARD_CLASSES


def holdings(card: int | None, rules: BitRules) -> Floats:
    """The weight of each class of card, given the card if it was shown."""
    starts = card_classes(rules)
    held: Floats = np.diff(starts).astype(float)
    return held if card is None else np.where((starts[:-1] <= card) & (card < starts[1:]), held, 0)


class BitOpponent:
    """`bets` and `agrees` are chances by betting round, card class, and bet or stake."""

    def __init__(self) -> None:
        self._bets = np.zeros((2, CARD_CLASSES, len(BET_PLACES)))
        self._answers = np.zeros((2, CARD_CLASSES, STAKE_LEVELS, 2))  # declined, agreed
        self._estimate()

    def likelihood(self, number: int, seen: BettingRound, rules: BitRules) -> tuple[Floats, Floats]:
        """The chance of what was seen, by card class and bet place; and which bets were lower."""
        bets = bets_between(seen.low, rules.max_stake, BET_PLACES)
        agrees = self.agrees[number][:, level(seen.own, rules), None]
        if seen.theirs is None:
            lower = (bets < seen.own).astype(float)
            return self.bets[number] * (lower * agrees + (bets == seen.own)), lower
        gaps = np.abs(bets - seen.theirs)
        chance = np.where(gaps == gaps.min(), self.bets[number], 0)
        if seen.declined:
            return chance * (1 - agrees), np.ones(len(bets))
        return chance, np.zeros(len(bets))

    def joint(self, rounds: Sequence[BettingRound], card: int | None, rules: BitRules) -> Floats:
        """For each class of card, its weight times the chance of what a round showed."""
        held = holdings(card, rules)
        for number, seen in enumerate(rounds):
            held *= self.likelihood(number, seen, rules)[0].sum(axis=1)
        return held

    def learn(self, rounds: Sequence[BettingRound], card: int | None, rules: BitRules) -> None:
        """Share one round out among the cards and bets that could explain it."""
        held = self.joint(rounds, card, rules)
        found = [self.likelihood(number, seen, rules) for number, seen in enumerate(rounds)]
        self._bets *= KEPT_EACH_ROUND
        self._answers *= KEPT_EACH_ROUND
        for number, (seen, (chance, lower)) in enumerate(zip(rounds, found, strict=True)):
            shares = chance / chance.sum(axis=1, keepdims=True) * (held / held.sum())[:, None]
            self._bets[number] += shares
            answer = DECLINED if seen.declined else AGREED
            self._answers[number, :, level(seen.own, rules), answer] += shares @ lower
        self._estimate()

    def _estimate(self) -> None:
        """Each card starts from what all cards do, and those from even odds."""
        pooled = self._bets.sum(axis=1, keepdims=True) + PRIOR_WEIGHT / len(BET_PLACES)
        self.bets = _chances(self._bets + POOLED_WEIGHT * _chances(pooled))

        # A card that agrees more than the others to one stake is taken to do so to every stake.
        overall = _chances(self._answers.sum(axis=(0, 1, 2)) + PRIOR_WEIGHT / 2)
        by_card = self._answers.sum(axis=(0, 2)) + PRIOR_WEIGHT * _chances(overall * PRIOR_LEAN)
        by_stake = self._answers.sum(axis=1, keepdims=True) + PRIOR_WEIGHT * overall
        expected = _chances(by_stake * (by_card / overall)[:, None])
        self.agrees = _chances(self._answers + POOLED_WEIGHT * expected)[..., AGREED]


def _chances(counts: Floats) -> Floats:
    chances: Floats = counts / counts.sum(axis=-1, keepdims=True)
    return chances
