"""When `bit-scout` may leave the equilibrium."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feltwork.bots.bit_scout.rival import BitOpponent
from feltwork.bots.bit_scout.rounds import (
    CARD_CLASSES,
    BettingRound,
    amounts_of,
    holdings,
    place_of,
)
from feltwork.cards.weights import Floats
from feltwork.games.bitpoker import BitRules
from feltwork.solvers.bitpoker.fit import shipped
from feltwork.solvers.bitpoker.game import below
from feltwork.solvers.bitpoker.strategy import Strategy

# The odds that the opponent plays as learned, and not as an equilibrium, as a logarithm.
PRIOR_LOG_ODDS, SETTLED_LOG_ODDS, MOST_LOG_ODDS = -5.0, 20.0, 30.0
# In largest stakes: what departures may lose before they stop, and the most that their wins add.
ALLOWANCE_STAKES, MOST_CREDIT_STAKES = 4.0, 8.0
CREDIT_KEPT_EACH_ROUND = 0.999  # so a debt is slowly forgiven, and it tries again
# Both predict only the class of a bet, by its place in the legal range: each end, or a tenth.
SIZE_EDGES = np.array([0.025, *np.arange(1, 10) / 10, 0.975])
SLIP_SHARE = 0.01  # of an equilibrium's rounds are taken to go astray, so that none is proof


class BitEvidence:
    """Two things must hold: the learned model foretells the play better, and using it pays."""

    def __init__(self) -> None:
        self._log_odds, self._credit = PRIOR_LOG_ODDS, 0.0
        self._equilibrium = shipped()[1]

    @property
    def exploit_share(self) -> float:
        """The share of rounds in which to play the best response."""
        return 1 / (1 + math.exp(-self._log_odds)) if self._credit > -ALLOWANCE_STAKES else 0.0

    @property
    def settled(self) -> bool:
        """Whether no few rounds could change that share."""
        return abs(self._log_odds) > SETTLED_LOG_ODDS

    def update(
        self, rival: BitOpponent, rounds: Sequence[BettingRound], card: int | None, rules: BitRules
    ) -> None:
        """Take in a round that `rival` has not learned from yet."""
        held = holdings(card, rules)
        learned = held @ _learned_likelihood(rival, rounds, rules)
        if not learned:  # a bet that falls between the model's places, under wide rules
            return
        solved = held @ _equilibrium_likelihood(self._equilibrium, rounds, rules)
        self._log_odds -= math.log(SLIP_SHARE + (1 - SLIP_SHARE) * solved / learned)
        self._log_odds = min(max(self._log_odds, -MOST_LOG_ODDS), MOST_LOG_ODDS)

    def add_winnings(self, stakes: float) -> None:
        """Count what a round won by the best response, in largest `stakes`; else 0."""
        self._credit = min(self._credit * CREDIT_KEPT_EACH_ROUND + stakes, MOST_CREDIT_STAKES)


def _like_theirs(bets: Floats, seen: BettingRound, rules: BitRules) -> NDArray[np.bool_]:
    """Which of these `bets` are in the same class of size as the one that was seen."""
    shares = (np.append(bets, seen.theirs or 0) - seen.low) / max(rules.max_stake - seen.low, 1)
    classes = SIZE_EDGES.searchsorted(shares)
    alike: NDArray[np.bool_] = classes[:-1] == classes[-1]
    return alike


def _learned_likelihood(
    rival: BitOpponent, rounds: Sequence[BettingRound], rules: BitRules
) -> Floats:
    """For each card, the chance that the model shows such betting."""
    total, amounts = np.ones(CARD_CLASSES), amounts_of(rules)
    for number, seen in enumerate(rounds):
        places, bets = place_of([seen.low, seen.own], rules), np.maximum(amounts, seen.low)
        chances = rival.bets_from(number, places[:1])[:, 0]
        agreed = rival.agrees[number, :, places[1]]
        if seen.theirs is None:
            total *= chances @ (bets == seen.own) + agreed * (chances @ (bets < seen.own))
        elif seen.declined:
            total *= (1 - agreed) * (
                chances @ (_like_theirs(bets, seen, rules) & (bets < seen.own))
            )
        else:
            total *= chances @ (_like_theirs(bets, seen, rules) & (bets > seen.own))
    return total


def _equilibrium_likelihood(
    strategy: Strategy, rounds: Sequence[BettingRound], rules: BitRules
) -> Floats:
    """For each card, the chance that this strategy shows such betting.

    Under other rules, its bets are stretched by ratio to fit.
    """
    steps, logs = np.log1p(strategy.stakes), np.log1p([rules.min_stake, rules.max_stake])
    amounts = np.expm1(np.interp(steps, steps[[0, -1]], logs)).round()
    weights = np.ones((1, CARD_CLASSES))  # by role and card
    for number, seen in enumerate(rounds):
        own, low = (int(abs(amounts - bet).argmin()) for bet in (seen.own, seen.low))
        bets, declines = (part[:, :, low] for part in strategy.second) if number else strategy.first
        smaller = below(bets)
        declined = np.clip((declines * smaller)[..., own, None] - smaller, 0, bets)
        if seen.theirs is None:
            by_role = bets[..., own], smaller[..., own] - declined.sum(axis=-1)
        else:
            moves = declined if seen.declined else np.where(amounts > seen.own, bets, 0)
            chance = moves @ _like_theirs(amounts, seen, rules)
            by_role = chance, np.zeros_like(chance)
        weights = np.array([(weights * chance).sum(axis=0) for chance in by_role])
    total: Floats = weights.sum(axis=0)
    return total
