"""A race of several moves against the blueprint's, by rollouts on the same deals."""

from collections.abc import Sequence

import numpy as np

from feltwork._native import RingRollouts
from feltwork.games.action import Action
from feltwork.games.view import View
from feltwork.models.model import Floats
from feltwork.models.simulation import LARGEST_BATCH_ROLLOUTS
from feltwork.solvers.abstraction.translation import to_action

FIRST_BATCH_ROLLOUTS = 40  # each later batch trebles the total
# The model may be wrong, so a departure must gain this share of the chips by which it differs.
MARGIN = 0.03
SURE_ERRORS = 1.0  # and this many standard errors more
# A move is dropped once it trails by so many standard errors, or taken once it leads by so many.
DROP_ERRORS, TAKE_ERRORS = 0.5, 2.0
UNSEEN_LOSSES = 1.5  # A small sample may have missed a rare call. The error allows for so many.


class Race:
    """What each of `moves` gains over `usual`, the blueprint's move at `view`."""

    def __init__(self, view: View, usual: Action, moves: Sequence[Action]) -> None:
        self._usual, self.moves = usual, list(moves)
        self._chips = np.abs([_chips(view, move) - _chips(view, usual) for move in moves])
        self._sums, self._squares = np.zeros(len(moves)), np.zeros(len(moves))
        self.deals = 0.0

    def play(self, rollouts: RingRollouts, deals: int) -> None:
        """Add so many deals of `rollouts`, which must have each of the moves."""
        known = [to_action(move) for move in rollouts.moves]
        stacks = np.empty((len(self.moves) + 1, deals))
        rollouts.play([known.index(move) for move in (self._usual, *self.moves)], stacks)
        gains = stacks[1:] - stacks[0]
        self._sums += gains.sum(axis=1)
        self._squares += (gains * gains).sum(axis=1)
        self.deals += deals

    def run(self, rollouts: RingRollouts, most_deals: int) -> None:
        """Play until the result is clear, dropping the moves that fall behind."""
        while self.moves and self.deals < most_deals:
            batch = max(2 * self.deals, FIRST_BATCH_ROLLOUTS)
            self.play(rollouts, int(min(batch, most_deals - self.deals, LARGEST_BATCH_ROLLOUTS)))
            edges, errors = self._edges_and_errors()
            # What each is worth if its mean holds up to the last deal.
            worths = edges - SURE_ERRORS * errors * (self.deals / most_deals) ** 0.5
            kept = np.flatnonzero(worths + DROP_ERRORS * errors > max(worths.max(), 0))
            self.moves, self._chips = [self.moves[at] for at in kept], self._chips[kept]
            self._sums, self._squares = self._sums[kept], self._squares[kept]
            if len(kept) == 1 and (edges > TAKE_ERRORS * errors)[kept[0]]:
                return

    def fade(self, kept: float) -> None:
        """Count the deals so far as only this share of themselves."""
        self._sums *= kept
        self._squares *= kept
        self.deals *= kept

    def is_clear(self) -> bool:
        """Whether the best move is clearly better than the blueprint's, or clearly worse."""
        edges, errors = self._edges_and_errors()
        bound = TAKE_ERRORS * errors
        return bool((edges > bound).any() or (edges < -bound).all())

    def winner(self) -> tuple[Action, float] | None:
        """The best move and its gain in chips, or None if the blueprint's move stands."""
        if not self.moves:
            return None
        edges, errors = self._edges_and_errors()
        worths = edges - SURE_ERRORS * errors
        best = int(worths.argmax())
        return (self.moves[best], self._sums[best] / self.deals) if worths[best] > 0 else None

    def _edges_and_errors(self) -> tuple[Floats, Floats]:
        """Each move's mean gain less its margin, and the standard error of that."""
        means = self._sums / self.deals
        scatter = np.maximum(self._squares - self._sums * means, 0) + UNSEEN_LOSSES * self._chips**2
        return means - MARGIN * self._chips, np.sqrt(scatter) / self.deals


def _chips(view: View, action: Action) -> float:
    """What the action puts in."""
    if action.kind == "raise":
        return float(action.amount - view.bets[view.seat])
    return float(view.to_call) if action.kind == "call" else 0.0
