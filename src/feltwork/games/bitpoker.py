"""BitPoker: one card each, two rounds of unseen bets. One round, driven a step at a time."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from feltwork.checks import is_whole, positive, whole
from feltwork.errors import IllegalActionError
from feltwork.text import quote

MAX_VALUE = 10**9  # of a card or a stake
_FROM_RULES = -1

Question: TypeAlias = Literal["bet", "agree"]


@dataclass(frozen=True, slots=True, kw_only=True)
class BitRules:
    """The values of one round of BitPoker.

    Each player gets a card from `min_card` to `max_card`, and bets from `min_stake` to
    `max_stake`. Both ranges include their ends. `timeout` is the seconds for each answer.
    """

    min_card: int = 0
    max_card: int = 4
    min_stake: int = 10
    max_stake: int = 200
    timeout: float = 1.0  # seconds for each answer

    def __post_init__(self) -> None:
        whole("min_card", self.min_card, -MAX_VALUE, MAX_VALUE)
        whole("max_card", self.max_card, self.min_card, MAX_VALUE)
        whole("min_stake", self.min_stake, 0, MAX_VALUE)
        whole("max_stake", self.max_stake, self.min_stake, MAX_VALUE)
        positive("timeout", self.timeout)


@dataclass(frozen=True, slots=True, kw_only=True)
class BitView:
    """What a bot knows when it is asked to bet or to agree.

    It holds `card`, and may bet from `min_stake` to `max_stake`. `stake` is the stake so far, or
    for `agree` the opponent's higher bet. `own_bet` is its latest bet, in `betting_round` 1 or 2.
    To make one for a test, only `card` is needed: the limits follow from `rules`.
    """

    card: int
    min_stake: int = _FROM_RULES  # in the second betting round, the stake so far
    max_stake: int = _FROM_RULES
    stake: int = 0  # to `agree`, the opponent's higher bet; to `bet`, the stake so far
    own_bet: int = 0  # this bot's latest bet of the round
    betting_round: int = 1
    rules: BitRules = BitRules()

    def __post_init__(self) -> None:
        if self.min_stake == _FROM_RULES:
            so_far = self.stake if self.stake <= self.own_bet else 0
            object.__setattr__(self, "min_stake", max(self.rules.min_stake, so_far))
        if self.max_stake == _FROM_RULES:
            object.__setattr__(self, "max_stake", self.rules.max_stake)


def question_of(view: BitView) -> Question:
    # A bot that agreed also has its own bet below the stake, which is then the minimum.
    """Which of a bot's two methods this view is for."""
    settled = view.betting_round == 2 and view.stake == view.min_stake
    return "agree" if view.stake > view.own_bet and not settled else "bet"


def legal_bet(bet: object, low: int, high: int) -> int:
    """The bet as an int. Raises IllegalActionError unless it is a whole number in the range."""
    if not is_whole(bet) or not low <= bet <= high:
        raise IllegalActionError(
            f"A bet of {quote(bet)} is not allowed. Legal bets: an int from {low} to {high}."
        )
    return int(bet)


def legal_agreement(answer: object) -> bool:
    """The answer as a bool. Raises IllegalActionError unless it is a bool, 0 or 1."""
    if not isinstance(answer, bool | np.bool_) and not (is_whole(answer) and answer in (0, 1)):
        raise IllegalActionError(f"agree must return True or False, not {quote(answer)}.")
    return bool(answer)


class BitRound:
    """`turn` is asked the `question`; it is -1 once `scores` holds the result."""

    def __init__(self, rules: BitRules, cards: tuple[int, int]) -> None:
        self.rules, self.cards = rules, cards
        self.turn = 0
        self.question: Question = "bet"
        self.scores = (0, 0)
        self.shown = False
        self._betting_round = 1
        self._stake = 0
        self._bets = [0, 0]

    def view(self) -> BitView:
        """What the player at `turn` knows."""
        return BitView(
            card=self.cards[self.turn],
            min_stake=max(self._stake, self.rules.min_stake),
            max_stake=self.rules.max_stake,
            stake=max(self._bets) if self.question == "agree" else self._stake,
            own_bet=self._bets[self.turn],
            betting_round=self._betting_round,
            rules=self.rules,
        )

    def apply(self, answer: object) -> None:
        """Take the answer, or raise IllegalActionError and change nothing."""
        if self.question == "bet":
            self._bet(answer)
        elif legal_agreement(answer):
            self._settle_stake()
        else:
            self._end(loser=self.turn, points=self._bets[self.turn])

    def _bet(self, bet: object) -> None:
        low, high = max(self._stake, self.rules.min_stake), self.rules.max_stake
        self._bets[self.turn] = legal_bet(bet, low, high)
        if self.turn == 0:
            self.turn = 1
        elif self._bets[0] == self._bets[1]:
            self._settle_stake()
        else:
            self.turn, self.question = self._bets.index(min(self._bets)), "agree"

    def _settle_stake(self) -> None:
        self._stake = max(self._bets)
        if self._betting_round == 1 and self._stake < self.rules.max_stake:
            self._betting_round, self.turn, self.question = 2, 0, "bet"
            return
        self.shown = True
        tied = self.cards[0] == self.cards[1]
        self._end(loser=self.cards.index(min(self.cards)), points=0 if tied else self._stake)

    def _end(self, loser: int, points: int) -> None:
        self.scores = (points, -points) if loser else (-points, points)
        self.turn = -1
