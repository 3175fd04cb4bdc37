"""`bullion`: range tracking, and a choice by rules of thumb."""

from feltwork.bots.bullion.reader import Reader
from feltwork.cards.holes import hole_index
from feltwork.games.action import Action
from feltwork.games.situation import betting_of
from feltwork.games.view import View
from feltwork.models.chances import Chances, chances
from feltwork.models.fixed import OPENING_SHARES
from feltwork.models.reading import read
from feltwork.models.style import equity_needed

# Margins are shares of the way from a fair share of the pot to all of it.
BET_MARGIN = 0.1
LIMIT_RAISE_MARGIN, NO_LIMIT_RAISE_MARGIN = 0.25, 0.45
PREFLOP_RAISE_MARGIN = 0.12
SEMI_BLUFF_OVERTAKE = 0.3
SEMI_BLUFF_OPPONENTS = 2
BET_POTS = 0.75
# By street: the share of its equity that a hand gets to keep, since later bets may drive it out.
EQUITY_REALISED = (0.85, 0.8, 0.9, 1.0)
# Of the equity, for each player who has yet to act before the flop. A large raise keeps more out.
LIMIT_RISK_PER_SEAT, NO_LIMIT_RISK_PER_SEAT = 0.04, 0.02
IMPLIED_POTS = 0.5  # that a draw wins on top when it hits, if the stacks hold them


class Bullion(Reader):
    """Reads hands by Bayes' rule; bets good ones, calls on the odds, and semi-bluffs draws.

    Its arguments are those of `Reader`: the opponent models, their `depth`, and `rollouts`.
    """

    def act(self, view: View) -> Action:
        """Bet, call or fold by the hole's chances against the tracked ranges."""
        if view.board:
            odds = chances(self.dealer(view, self.tracker.ranges(view)), self.rollouts)
            return self._postflop(view, odds)
        entered = {event.seat for event in view.history if event.kind != "fold"}
        if view.raises and view.setup.betting != "limit":  # a limper who was raised may yet fold
            entered = {
                seat
                for seat in entered
                if view.bets[seat] > view.setup.bring_in or not view.stacks[seat]
            }
        rows = [row for row, seat in enumerate(view.opponents) if seat in entered]
        if not rows:
            return self._first_in(view)
        # Most of those yet to act will fold, so they count as a risk, not as ranges.
        odds = chances(self.dealer(view, self.tracker.ranges(view)[rows]), self.rollouts)
        return self._preflop(view, odds, len(rows))

    def _first_in(self, view: View) -> Action:
        place = 1 - read(()).strength[hole_index(*view.hole)]
        share = OPENING_SHARES[len(view.opponents)]
        detail = f"top {place:.1%} of holes; opens {share:.0%} here"
        if place <= share:
            return view.raise_pot(BET_POTS).because("open", detail)
        if view.equity() * EQUITY_REALISED[0] >= view.pot_odds:
            return view.call().because("pot odds", detail)
        return view.fold().because("weak", detail)

    def _preflop(self, view: View, odds: Chances, entered: int) -> Action:
        limit = view.setup.betting == "limit"
        risk = LIMIT_RISK_PER_SEAT if limit else NO_LIMIT_RISK_PER_SEAT
        equity = odds.equity * (1 - risk * (len(view.opponents) - entered))
        margin = PREFLOP_RAISE_MARGIN * (1 if limit else max(view.raises, 1))
        if view.can_raise and equity >= equity_needed(entered, margin):
            return view.raise_pot(BET_POTS).because("value", str(odds))
        # Later callers sweeten the pot as much as they dilute the equity.
        return self._call_or_fold(view, odds, equity)

    def _postflop(self, view: View, odds: Chances) -> Action:
        opponents = len(view.opponents)
        margin = LIMIT_RAISE_MARGIN if view.setup.betting == "limit" else NO_LIMIT_RAISE_MARGIN
        needed = equity_needed(opponents, margin if view.to_call else BET_MARGIN)
        if view.can_raise and odds.equity >= needed:
            return view.raise_pot(BET_POTS).because("value", str(odds))
        drawing = odds.overtake >= SEMI_BLUFF_OVERTAKE and opponents <= SEMI_BLUFF_OPPONENTS
        if view.can_raise and drawing and not view.to_call:
            return view.raise_pot(BET_POTS).because("semi-bluff", str(odds))
        return self._call_or_fold(view, odds, odds.equity)

    def _call_or_fold(self, view: View, odds: Chances, equity: float) -> Action:
        owed, own = view.to_call, view.stacks[view.seat]
        if not owed:
            return view.call().because("check", str(odds))
        behind = min(own - owed, max(view.stacks[seat] for seat in view.opponents))
        price = betting_of(view).call_odds
        detail = f"{odds}; pot odds {price:.0%}"
        if equity * (EQUITY_REALISED[view.street] if behind else 1) >= price:
            return view.call().because("pot odds", detail)
        if view.board:
            limit = view.setup.betting == "limit"
            later = 2 * view.setup.bets[-1] if limit else IMPLIED_POTS * view.pot
            next_card = odds.overtake / (2 if len(view.board) == 3 and behind else 1)
            if next_card >= owed / (owed / price + min(later, behind)):
                return view.call().because("implied odds", detail)
        return view.fold().because("no odds", detail)
