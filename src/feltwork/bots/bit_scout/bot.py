"""`bit-scout`: a best response to a learned model of the BitPoker opponent."""

import numpy as np

from feltwork.bots.bit_nash import BitNash
from feltwork.bots.bit_scout.evidence import BitEvidence
from feltwork.bots.bit_scout.rival import (
    BET_PLACES,
    BettingRound,
    BitOpponent,
    bets_between,
    card_classes,
    level,
)
from feltwork.cards.weights import Floats
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.bot import BitBot

OWN_PLACES = np.array([0, 0.01, *np.arange(1, 10) / 10, 0.95, 0.99, 1])
# It tries a random bet this often at first, and half as often after so many rounds.
EXPLORE_SHARE, EXPLORE_ROUNDS = 0.1, 25


class BitScout(BitBot):
    """Starts as `bit-nash`, learns its opponent, and best-responds as far as the evidence goes."""

    def __init__(self) -> None:
        self._opponent, self._played = BitOpponent(), 0
        self._evidence, self._nash = BitEvidence(), BitNash()
        self._nash.rng = self.rng
        self.introduce(BitRules())

    def introduce(self, rules: BitRules) -> None:
        """Start a round under `rules`, and draw whether to play the best response in it."""
        self._rules = rules
        self._rounds: list[BettingRound] = []
        self._shown: int | None = None
        self._exploits = self.rng.random() < self._evidence.exploit_share

    def bet(self, view: BitView) -> int:
        """The best response's bet, or the equilibrium's."""
        self._rules, number = view.rules, view.betting_round - 1
        del self._rounds[number:]
        bet = self._best_bet(view) if self._exploits else self._nash.bet(view)
        self._rounds.append(BettingRound(view.min_stake, bet))
        return bet

    def _best_bet(self, view: BitView) -> int:
        low, number = np.array([view.min_stake]), view.betting_round - 1
        values = self._values(view.card, number, low, self._beliefs()[None])[0]
        choice = int(values.argmax())
        if self.rng.random() < EXPLORE_SHARE / (1 + self._played / EXPLORE_ROUNDS):
            choice = self.rng.randrange(len(values))
        return int(bets_between(view.min_stake, view.max_stake, OWN_PLACES)[choice])

    def agree(self, view: BitView) -> bool:
        """Whether to match the higher bet."""
        self._rules, number = view.rules, view.betting_round - 1
        self._rounds[number:] = [BettingRound(view.min_stake, view.own_bet, view.stake)]
        if not self._exploits:
            return self._nash.agree(view)
        beliefs = self._beliefs()
        worth = self._agreed_value(view.card, number, np.array([view.stake]), beliefs[None])[0]
        return bool(worth > -view.own_bet * beliefs.sum())

    def showdown(self, opponent_card: int) -> None:
        """Note the opponent's card."""
        self._shown = opponent_card

    def end_of_round(self, score: int) -> None:
        """Learn from the round, which won `score`."""
        last = self._rounds[-1]
        if self._shown is None and last.theirs is None:
            last.theirs, last.declined = score, True
        self._evidence.update(self._opponent, self._rounds, self._shown, self._rules)
        self._evidence.add_winnings(score / max(self._rules.max_stake, 1) if self._exploits else 0)
        self._opponent.learn(self._rounds, self._shown, self._rules)
        self._played += 1

    def _beliefs(self) -> Floats:
        """Weights on the opponent's class of card, after this round's betting so far."""
        return self._opponent.joint(self._rounds, None, self._rules)

    def _agreed_value(self, card: int, number: int, stakes: Floats, beliefs: Floats) -> Floats:
        """The worth of each agreed stake, times the total weight of its row of beliefs."""
        starts = card_classes(self._rules)
        sizes = np.diff(starts)
        edge = np.clip(card - starts[:-1], 0, sizes) - np.clip(starts[1:] - 1 - card, 0, sizes)
        shown: Floats = stakes * (beliefs @ (edge / np.maximum(sizes, 1)))
        if number:
            return shown
        again = self._values(card, 1, stakes, beliefs).max(axis=-1)
        return np.where(stakes < self._rules.max_stake, again, shown)

    def _values(self, card: int, number: int, lows: Floats, beliefs: Floats) -> Floats:
        """For each lowest bet and its row of beliefs, the worth of each of our bets."""
        own = bets_between(lows, self._rules.max_stake, OWN_PLACES)  # ..., ours
        theirs = bets_between(lows, self._rules.max_stake, BET_PLACES)  # ..., theirs
        joint = beliefs[..., None, :] * self._opponent.bets[number].T  # ..., theirs, card
        agrees = self._opponent.agrees[number].T[level(own, self._rules)]  # ..., ours, card
        above = theirs[..., None, :] - own[..., None]  # ..., ours, theirs

        paid = np.where(above < 0, theirs[..., None, :], 0) @ joint * (1 - agrees)
        level_with_us = (above < 0) @ joint * agrees + (above == 0) @ joint
        values: Floats = paid.sum(axis=-1) + self._agreed_value(card, number, own, level_with_us)
        calling = self._agreed_value(card, number, theirs, joint)[..., None, :]
        declining = -own[..., None] * joint.sum(axis=-1)[..., None, :]
        values += np.where(above > 0, np.maximum(calling, declining), 0).sum(axis=-1)
        return values
