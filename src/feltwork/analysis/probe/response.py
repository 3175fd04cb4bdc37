"""Local best response (Lisý and Bowling, 2017): the best move if no more bets were to follow."""

from collections import defaultdict
from collections.abc import Callable

from feltwork._native import Betting
from feltwork.analysis.probe.ranges import size_of
from feltwork.analysis.probe.target_bot import Chances
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.games.setup import Setup
from feltwork.models.model import Floats

# With the smallest and the largest raise, ten sizes. Most are on no blueprint's tree.
BET_POTS = (0.33, 0.5, 0.75, 1.0, 1.4, 2.0, 3.0, 6.0)
MOST_RAISES = 12  # on a street: limit with no cap and no stacks could go on for ever
TIE_CHIPS = 1e-6


class LocalBestResponse:
    """Values betting states for one seat, in chips won over the hand."""

    def __init__(self, setup: Setup, seat: int) -> None:
        self._seat, self._stack = seat, setup.stacks[seat]

    def checked_down(self, state: Betting, equity: float) -> float:
        """If both only check and call from here."""
        while state.turn >= 0:
            state = state.call()
        ahead = (2, 1) if self._seat == 0 else (1, 2)  # the two hands' ranks
        won, lost = state.settle(ahead)[self._seat], state.settle(ahead[::-1])[self._seat]
        return lost - self._stack + equity * (won - lost)

    def worth(self, state: Betting, equity: float) -> float:
        """The same, but the seat may fold to a bet that it faces now."""
        value = self.checked_down(state, equity)
        if state.turn == self._seat and state.to_call:
            return max(value, self.checked_down(state.fold(), equity))
        return value

    def after_reply(self, state: Betting, joint: Chances, equities: Floats) -> float:
        """The mean worth after the bot's move, from its weight on each action and hole.

        Raises of one size get one answer, since a lone sampled hole would give itself away.
        """
        choices: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for action, weights in joint.items():
            if chance := float(weights.sum()):
                after, equity = advance(state, action), float(weights @ equities) / chance
                raised = action.kind == "raise"
                values = choices[size_of(state, action.amount) if raised else action.kind]
                values[0] += chance * (call := self.checked_down(after, equity))
                may_fold = after.turn == self._seat and after.to_call
                values[1] += chance * (
                    self.checked_down(after.fold(), equity) if may_fold else call
                )
        return sum(map(max, choices.values()))

    def best(
        self, state: Betting, equity: float, waiting: bool, look: Callable[[Betting], float]
    ) -> Action:
        """`look` values a state in which the bot is to answer on this street."""
        called = state.call()
        # A probe that waits for a later street still folds when there will be no later betting.
        if waiting and called.turn >= 0:
            return CALL
        best, most = CALL, -float("inf")
        passive = [CALL, FOLD] if state.to_call else [CALL]
        for action in [*passive, *_raises(state)]:
            after = advance(state, action)
            replies = after.turn >= 0 and after.street == state.street
            value = look(after) if replies else self.checked_down(after, equity)
            if value > most + TIE_CHIPS:
                best, most = action, value
        return best


def _raises(state: Betting) -> list[Action]:
    if not state.can_raise or state.raises >= MOST_RAISES:
        return []
    most = max(min(state.max_raise, state.cover), state.min_raise)
    totals = {state.min_raise, most, *(min(state.pot_raise(pots), most) for pots in BET_POTS)}
    return [Action("raise", total) for total in sorted(totals)]
