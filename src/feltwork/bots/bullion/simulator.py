"""`bullion-sim`: range tracking, and a choice by rollouts."""

from feltwork.bots.bullion.reader import Reader
from feltwork.games.action import Action
from feltwork.games.view import View
from feltwork.models.choice import ModelSpec
from feltwork.models.simulation import policies, reason, simulate


class BullionSim(Reader):
    """Reads hands by Bayes' rule, simulates fold, call and raise, and takes the best.

    Its arguments are those of `Reader`; `rollouts` is the most for a decision.
    """

    def __init__(
        self,
        *,
        model: ModelSpec | None = None,
        preflop: ModelSpec | None = None,
        postflop: ModelSpec | None = None,
        depth: int | None = None,
        rollouts: int = 768,
    ) -> None:
        super().__init__(
            model=model, preflop=preflop, postflop=postflop, depth=depth, rollouts=rollouts
        )

    def act(self, view: View) -> Action:
        """The action with the highest simulated value."""
        dealer = self.dealer(view, self.tracker.ranges(view))
        tables = policies(view, self.tracker.model)
        values = simulate(view, dealer, tables, self.rollouts, stop_early=True)
        return values[0].action.because("best EV", reason(values))
