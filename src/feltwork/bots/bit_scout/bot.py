"""`bit-scout`: a best response to a learned model of the BitPoker opponent."""

from feltwork.bots.bit_nash import BitNash
from feltwork.bots.bit_scout.evidence import BitEvidence
from feltwork.bots.bit_scout.response import BestResponse
from feltwork.bots.bit_scout.rival import BitOpponent
from feltwork.bots.bit_scout.rounds import BettingRound
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.bot import BitBot

# It tries a random bet this often at first, and half as often after so many rounds.
EXPLORE_SHARE, EXPLORE_ROUNDS = 0.1, 25
# The model is fitted again when the rounds have grown by this share, or by this many.
REFIT_SHARE, MOST_ROUNDS_A_FIT = 0.12, 50
SETTLED_CHECK_ROUNDS = 4  # once the evidence is overwhelming, one round in so many is weighed


class BitScout(BitBot):
    """Starts as `bit-nash`, learns its opponent, and best-responds as far as the evidence goes."""

    def __init__(self) -> None:
        self._opponent, self._played, self._fitted = BitOpponent(), 0, 0
        self._evidence, self._nash = BitEvidence(), BitNash()
        self._nash.rng = self.rng
        self._response: BestResponse | None = None
        self.introduce(BitRules())

    def introduce(self, rules: BitRules) -> None:
        """Start a round under `rules`, and draw whether to play the best response in it."""
        self._rules = rules
        self._rounds: list[BettingRound] = []
        self._shown: int | None = None
        self._exploits = self.rng.random() < self._evidence.exploit_share

    def bet(self, view: BitView) -> int:
        """The best response's bet, or the equilibrium's."""
        self._rules = view.rules
        del self._rounds[view.betting_round - 1 :]
        if not self._exploits:
            bet = self._nash.bet(view)
        elif self.rng.random() < EXPLORE_SHARE / (1 + self._played / EXPLORE_ROUNDS):
            bet = self.rng.randint(view.min_stake, view.max_stake)
        else:
            bet = self._best_response().bet(view)
        self._rounds.append(BettingRound(view.min_stake, bet))
        return bet

    def agree(self, view: BitView) -> bool:
        """Whether to match the higher bet."""
        self._rules, number = view.rules, view.betting_round - 1
        self._rounds[number:] = [BettingRound(view.min_stake, view.own_bet, view.stake)]
        if not self._exploits:
            return self._nash.agree(view)
        return self._best_response().agree(view, self._rounds[0].own)

    def showdown(self, opponent_card: int) -> None:
        """Note the opponent's card."""
        self._shown = opponent_card

    def end_of_round(self, score: int) -> None:
        """Learn from the round, which won `score`."""
        last = self._rounds[-1]
        if self._shown is None and last.theirs is None:
            last.theirs, last.declined = score, True
        if not self._evidence.settled or self._played % SETTLED_CHECK_ROUNDS == 0:
            self._evidence.update(self._opponent, self._rounds, self._shown, self._rules)
        self._evidence.add_winnings(score / max(self._rules.max_stake, 1) if self._exploits else 0)
        self._opponent.see(self._rounds, self._shown, self._rules)
        self._played += 1
        if self._played - self._fitted >= min(REFIT_SHARE * self._fitted, MOST_ROUNDS_A_FIT):
            self._opponent.fit()
            self._fitted, self._response = self._played, None

    def _best_response(self) -> BestResponse:
        if self._response is None or self._response.rules != self._rules:
            self._response = BestResponse(self._opponent, self._rules)
        return self._response
