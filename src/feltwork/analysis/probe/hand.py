"""One hand between the probe and the bot, scored over the bot's whole range."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from feltwork._native import Betting, Dealer
from feltwork.analysis.probe.equities import equities
from feltwork.analysis.probe.lines import LineTotals, name_line
from feltwork.analysis.probe.ranges import Ranges
from feltwork.analysis.probe.response import LocalBestResponse
from feltwork.analysis.probe.target_bot import TargetBot
from feltwork.games.action import Action
from feltwork.games.engine import advance
from feltwork.games.event import BOARD_CARDS, STREETS, Event
from feltwork.games.situation import Situation, situation_after
from feltwork.games.table import Table
from feltwork.games.view import View

# Kinds of luck, each with a mean of zero and a place for each street: the bot's choice of move,
# and the swing in equity as cards fall, by the pot and by the big blind.
MOVE, POT_SWING, SWING = range(3)
LUCK_SHAPE = (3, len(STREETS))
USUAL_WEIGHTS = np.repeat([1.0, 1.0, 0.0], len(STREETS))
# Before the flop the score's equity is sampled, since the table by class ignores suits.
TRIALS_PER_POT_BB, FEWEST_TRIALS, MOST_TRIALS = 100, 2_000, 20_000


class ProbedHand:
    """After `play`, `won` less any fixed weighting of `luck` is an unbiased score, in chips."""

    def __init__(
        self, table: Table, seat: int, target: TargetBot, holes: int, rng: np.random.Generator
    ) -> None:
        self.table, self._seat, self._target, self._rng = table, seat, target, rng
        self._hole, self._response = table.holes[seat], LocalBestResponse(table.setup, seat)
        self._ranges = Ranges(target, self._hole, table.holes[1 - seat], holes, rng)
        self._equities = equities(self._hole, ())
        self._told, self._street = 0, table.state.street
        # Of this street: each move, between the state and the probe's equity before it.
        self._moves: list[tuple[Betting, Action, float]] = []
        self.won = 0.0
        self.luck = np.zeros(LUCK_SHAPE)

    def play(self, bets_from: int, line_totals: LineTotals) -> None:
        """The probe only checks and calls before the street `bets_from`."""
        table = self.table
        if table.turn < 0:  # the blinds left nothing to decide
            self.won = self._response.checked_down(table.state, self._equity())
        table.play(
            [partial(self._decide, bets_from)], (0, 0), partial(self._after_step, line_totals)
        )
        if self._target.listens or self._target.observes:
            hand = table.record()
            self._announce(hand.events)
            if self._target.observes:
                self._target.observe(hand.seen_by(1 - self._seat))

    def _decide(self, bets_from: int, view: View) -> Action:
        if self._target.listens:
            self._announce(self.table.events())
        equity = float(self._ranges.belief @ self._equities)
        if view.seat == self._seat:
            action = self._respond(equity, waiting=view.street < bets_from)
        else:
            action = self._watch(view)
        self._moves.append((self.table.state, action, equity))
        return action

    def _after_step(self, line_totals: LineTotals) -> None:
        """At the end of a street, charge its gain to the line that was played."""
        state, moves = self.table.state, self._moves
        if state.turn >= 0 and state.street == self._street:
            return
        (start, _, _), (last, action, _), equity = moves[0], moves[-1], self._equity()
        self.won = self._response.checked_down(state, equity)
        gain = self.won - self._response.checked_down(start, equity)
        folded = action.kind == "fold" and last.turn != self._seat
        text = name_line(moves, self._seat, self.table.setup.betting != "limit")
        line_totals.add(STREETS[start.street].name.lower(), text, (1, folded, gain, gain**2))
        if state.turn >= 0:
            self._street, self._moves = state.street, []
            self._deal(equity)

    def _respond(self, equity: float, waiting: bool) -> Action:
        table = self.table
        holes, weights = self._ranges.sample(self._equities)
        # Shifted to the whole range's equity, so that moves with no reply compare fairly.
        shares = self._equities[holes]
        shares = shares + (equity - weights @ shares)

        def look(state: Betting) -> float:
            chances = self._target.chances(self._situation(state), holes)
            joint = {action: weights * chance for action, chance in chances.items()}
            return self._response.after_reply(state, joint, shares)

        return self._response.best(table.state, equity, waiting, look)

    def _watch(self, view: View) -> Action:
        state = self.table.state
        action = self._target.act(view)
        for move, weights in self._ranges.follow(self._situation(), action).items():
            if chance := float(weights.sum()):
                equity = float(weights @ self._equities) / chance
                worth = self._response.worth(advance(state, move), equity)
                self.luck[MOVE, state.street] += ((move == action) - chance) * worth
        return action

    def _deal(self, before: float) -> None:
        state = self.table.state
        board = self.table.board[: BOARD_CARDS[state.street]]
        self._ranges.see(board)
        self._equities = equities(self._hole, board)
        swing = self._ranges.truth @ self._equities - before
        self.luck[POT_SWING, state.street] = swing * state.pot
        self.luck[SWING, state.street] = swing * self.table.setup.big_blind

    def _equity(self) -> float:
        if self._street:
            return float(self._ranges.truth @ self._equities)
        pot = self.table.state.pot // self.table.setup.big_blind
        trials = min(max(TRIALS_PER_POT_BB * pot, FEWEST_TRIALS), MOST_TRIALS)
        dealer = Dealer(self._hole, (), self._ranges.truth[None], int(self._rng.integers(2**63)))
        return dealer.showdowns(trials)[1]

    def _situation(self, *ahead: Betting) -> Situation:
        table = self.table
        return situation_after(table.setup, table.names, [*table.states, *ahead], table.board)

    def _announce(self, events: Sequence[Event]) -> None:
        for event in events[self._told :] if self._target.listens else ():
            self._target.hear(event.seen_by(1 - self._seat))
        self._told = len(events)
