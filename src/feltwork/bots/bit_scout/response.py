"""The best response to a learned BitPoker opponent, over the few stakes that matter against it."""

import numpy as np

from feltwork.bots.bit_scout.rival import BitOpponent
from feltwork.bots.bit_scout.rounds import BET_PLACES, amounts_of, card_classes, place_of
from feltwork.cards.weights import Floats
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.solvers.bitpoker.game import FOLLOWER, LEADER, Flow, below, respond, shape_of
from feltwork.solvers.bitpoker.strategy import reach_of

MOST_CARDS = 15  # beyond this, neighbouring cards play alike
USUAL_PLACES = np.rint(np.array([0, 0.005, *np.arange(1, 10) / 10, 0.995, 1]) * (BET_PLACES - 1))
HABIT_SHARE = 0.2  # of one card's bets: a size this common gets a stake of its own
LIMIT_QUANTILES = (0.1, 0.9)  # a stake that is likely to be agreed to, and one that is not


class BestResponse:
    """Answers the views of a round under `rules`. `stakes` are the bets that it chooses from."""

    def __init__(self, rival: BitOpponent, rules: BitRules) -> None:
        self.rules, self.stakes = rules, _stakes(rival, rules)
        cards = shape_of(rules)[0]
        self._rows = min(cards, MOST_CARDS)
        typical = rules.min_card + (np.arange(self._rows) + 0.5) * cards // self._rows
        classes = card_classes(rules).searchsorted(typical, "right") - 1

        nearest = abs(amounts_of(rules)[:, None] - self.stakes).argmin(axis=1)
        to_stakes, places = np.eye(len(self.stakes))[nearest], place_of(self.stakes, rules)
        agrees = rival.agrees[:, classes][..., places]
        first = self._flow(rival.bets[0, classes] @ to_stakes, agrees[0])
        bets = (rival.bets_from(1, places) @ to_stakes)[classes]  # card, stake so far, bet
        second = Flow(*(reach_of(first) * part for part in self._flow(bets, agrees[1][:, None])))
        self._response = respond(first, second, self.stakes)

    def bet(self, view: BitView) -> int:
        """The best bet."""
        row = self._row(view, view.own_bet)
        place = self._response.bets[view.betting_round - 1][row]
        adds_nothing = view.betting_round == 2 and place == row[-1]
        return view.min_stake if adds_nothing else max(int(self.stakes[place]), view.min_stake)

    def agree(self, view: BitView, first_bet: int) -> bool:
        """Whether to match the higher bet. `first_bet` is its own in the first betting round."""
        threshold = self._response.threshold[view.betting_round - 1][self._row(view, first_bet)]
        return bool(self._place(view.own_bet) >= threshold[self._place(view.stake)])

    def _flow(self, bets: Floats, agrees: Floats) -> Flow:
        return Flow(bets, below(bets) * agrees, below(bets * self.stakes) * (1 - agrees))

    def _place(self, bet: int) -> int:
        return int(abs(self.stakes - bet).argmin())

    def _row(self, view: BitView, first_bet: int) -> tuple[int, ...]:
        card = (view.card - self.rules.min_card) * self._rows // shape_of(self.rules)[0]
        if view.betting_round == 1:
            return (card,)
        role = FOLLOWER if first_bet < view.min_stake else LEADER
        return role, card, self._place(view.min_stake)


def _stakes(rival: BitOpponent, rules: BitRules) -> Floats:
    """The usual ones, the opponent's habitual bets and just more, and either side of its limits."""
    habits = (rival.bets > HABIT_SHARE).nonzero()[-1]
    limits = rival.limits.cumsum(axis=-1)
    agreed, last = ((limits < quantile).sum(axis=-1).ravel() for quantile in LIMIT_QUANTILES)
    places = np.concatenate([USUAL_PLACES, habits, habits + 1, agreed, last + 1])
    return np.unique(amounts_of(rules)[np.minimum(places, BET_PLACES - 1).astype(np.intp)])
