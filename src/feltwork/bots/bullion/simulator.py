"""`bullion-sim`: range tracking, and a choice by rollouts."""

from feltwork.bots.bullion.reader import Reader
from feltwork.cards.holes import hole_index
from feltwork.games.action import Action
from feltwork.games.view import View
from feltwork.models.choice import ModelSpec
from feltwork.models.fixed import Chart
from feltwork.models.model import CALL_COLUMN, SMALL
from feltwork.models.simulation import policies, reason, simulate

# Before the flop in no-limit, most holes are worth about 0, and the best of several noisy values
# would play nearly all of them. So a move that this chart does not make must win by a margin.
SOUND_PREFLOP = Chart(aggression=1, noise=0, allows_wildness=False, minds_opener=True)
UNSOUND_MARGIN_POTS = 1.5
MOST_MARGIN_POT_BB = 6  # in a larger pot, the values are further apart than their noise
SOUND_SHARE = 0.5  # a move that the chart makes this often needs no margin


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
        values = simulate(
            view, dealer, tables, self.rollouts, stop_early=True, handicaps=_handicaps(view)
        )
        return values[0].action.because("best EV", reason(view, values))


def _handicaps(view: View) -> dict[str, float] | None:
    """The margin, in chips, by which each kind of move must win."""
    if view.board or view.setup.betting == "limit":
        return None
    row = SOUND_PREFLOP.predict(view)[hole_index(*view.hole)]
    chances = {"fold": 1.0, "call": row[CALL_COLUMN], "raise": row[SMALL:].sum()}
    margin = UNSOUND_MARGIN_POTS * min(view.pot, MOST_MARGIN_POT_BB * view.big_blind)
    margins = {kind: margin * max(1 - chance / SOUND_SHARE, 0) for kind, chance in chances.items()}
    if view.can_raise and view.to_call and not view.raises and row[SMALL:].sum() > SOUND_SHARE:
        margins["call"] = view.stacks[view.seat]  # The model overpays a limp with a good hole.
    return margins
