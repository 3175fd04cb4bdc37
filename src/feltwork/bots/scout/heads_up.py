"""`scout` at two seats: the simulating bot, on a model that learns the opponent."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from feltwork._native import Dealer, rollout_context
from feltwork.bots.nash import Nash
from feltwork.bots.scout.evidence import MEMORY_HANDS, LikelihoodRatio
from feltwork.games.action import Action
from feltwork.games.engine import advance
from feltwork.games.hand import Hand
from feltwork.games.situation import betting_of, situation_after, situation_at, states_of
from feltwork.games.view import View
from feltwork.models.decisions import decisions
from feltwork.models.learned.learned import MOST_MOVES_READ, Forecast, Learned
from feltwork.models.model import SMALL
from feltwork.models.simulation import own_policy, reason, simulate
from feltwork.models.table import Layout, Policy, layout_for
from feltwork.models.tracker import Tracker

# A player's table for rollouts is remade when its hands have grown by half, or by this many.
REFRESH_HANDS = 60
ALL_IN_WITHIN_POTS = 1_000.0  # a player who calls anything should be asked for everything
NOTABLE_DEPARTURE = 0.15  # of a move's chance, from the population's
LEAST_SUPPORT = 0.6  # for a raise: its equilibrium chance, plus the familiarity of the answer
_BLUEPRINT = Nash(resolve=False)
_MOVES = ("folds", "calls", "raises")


class HeadsUp:
    """Learns a heads-up opponent, and plays by that model as far as the evidence supports.

    Args:
        model: what is known so far. It goes on learning.
        rollouts: the most deals to simulate for a decision.
    """

    def __init__(self, model: Learned, rollouts: int) -> None:
        self.model, self._rollouts = model, rollouts
        self._tracker = Tracker(model, MOST_MOVES_READ)
        self._tables: dict[str, tuple[Layout, float, Policy]] = {}
        self._evidence: dict[str, LikelihoodRatio] = defaultdict(LikelihoodRatio)
        self._hand_draw = 0.5  # One draw serves a whole hand, so that its moves fit together.

    def departure(self, view: View, rng: random.Random) -> Action | None:
        """The move that simulates best, or None in a hand that is played by the equilibrium."""
        name = view.names[1 - view.seat]
        if self._evidence[name].exploit_share <= self._hand_draw:
            return None
        dealer = Dealer(view.hole, view.board, self._tracker.ranges(view), rng.getrandbits(64))
        tables = [own_policy(view), self._table(name, layout_for(view))]
        values = simulate(view, dealer, tables, self._rollouts, True, ALL_IN_WITHIN_POTS)
        action = next(value.action for value in values if self._supported(view, value.action))
        label, read = self._exploited(view, action)
        return action.because(label, read + reason(view, values))

    def learn(self, hand: Hand, players: Sequence[str], rng: random.Random) -> None:
        """Learn the habits of `players` from `hand`, and draw how to play the next one."""
        self._learn(hand, players, weighed=True)
        if 0 < self._evidence[players[0]].exploit_share < 1:  # Until then it draws as nash would.
            self._hand_draw = rng.random()

    def recall(self, name: str, hands: Sequence[Hand]) -> None:
        """Learn the habits of the player `name` from its earlier `hands`."""
        for number, hand in enumerate(hands):
            latest = number >= len(hands) - MEMORY_HANDS
            self._learn(hand, [name], weighed=latest and len(hand.players) == 2)

    def _learn(self, hand: Hand, players: Sequence[str], weighed: bool) -> None:
        if (made := decisions(hand)) is None:
            return
        if weighed:
            self._evidence[players[0]].update(made, players[0], self.model)
        self.model.learn_decisions(hand, made, players, population=False)

    def _supported(self, view: View, action: Action) -> bool:
        """A raise needs the equilibrium's backing, or a record of how he answers it."""
        if action.kind != "raise":
            return True
        answer = rollout_context(advance(betting_of(view), action))
        known = self.model.habits(view.names[view.opponents[0]]).familiarity(answer)
        solved = sum(p for each, p in _BLUEPRINT.policy(view).items() if each.kind == "raise")
        return known + solved >= LEAST_SUPPORT

    def _table(self, name: str, layout: Layout) -> Policy:
        seen, kept = self.model.habits(name).hands, self._tables.get(name)
        if kept is None or kept[0] is not layout or seen > kept[1]:
            fresh_until = min(1.5 * seen + 2, seen + REFRESH_HANDS)  # in the player's hands
            self._tables[name] = kept = layout, fresh_until, self.model.table(name, layout)
        return kept[2]

    def _exploited(self, view: View, action: Action) -> tuple[str, str]:
        """The biggest departure from the usual, in the last opponent's move or the next one's."""
        latest_first = (situation_at(view, step) for step in reversed(range(len(states_of(view)))))
        last = next((spot for spot in latest_first if spot.seat in view.opponents), None)
        spots = [(last, self.model.forecast(last))] if last else []
        after = advance(betting_of(view), action)
        if action.kind != "fold" and after.turn >= 0 and after.street == view.street:
            states = [betting_of(situation_at(view, 0)), *states_of(view), after]
            answer = situation_after(view.setup, view.names, states, view.board)
            spots.append((answer, self.model.forecast_answer(view, answer)))
        label, words, biggest = "best EV", "", NOTABLE_DEPARTURE
        for spot, forecast in spots:
            expected, usual = _by_kind(forecast)
            kind = int((expected - usual).argmax())
            if expected[kind] - usual[kind] > biggest:
                move = "checks" if kind == 1 and not spot.to_call else _MOVES[kind]
                biggest, label = expected[kind] - usual[kind], f"{move} too often"
                words = f"{spot.names[spot.seat]} {move} {expected[kind]:.0%} here, "
                words += f"not the usual {usual[kind]:.0%}; "
        return label, words


def _by_kind(forecast: Forecast) -> np.ndarray:
    return np.add.reduceat([forecast.expected, forecast.usual], range(SMALL + 1), axis=1)
