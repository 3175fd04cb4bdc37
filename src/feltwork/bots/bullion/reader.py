"""What both Bullion bots share: their beliefs about the others."""

from feltwork._native import Dealer
from feltwork.bots.bullion.default_model import DefaultModel
from feltwork.checks import whole
from feltwork.games.bot import Bot
from feltwork.games.view import View
from feltwork.models.choice import ModelSpec
from feltwork.models.model import Floats
from feltwork.models.simulation import MAX_ROLLOUTS
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.model import pick_any_model


class Reader(Bot):
    """A bot that tracks its opponents' ranges.

    Args:
        model: the opponent model for all streets: a name, a file or a `Model`.
        preflop: the model before the flop, in place of `model`.
        postflop: the model after it, likewise.
        depth: 1 to 4 makes the model after the flop recursive.
        rollouts: the deals to sample for a decision.
    """

    def __init__(
        self,
        *,
        model: ModelSpec | None = None,
        preflop: ModelSpec | None = None,
        postflop: ModelSpec | None = None,
        depth: int | None = None,
        rollouts: int = 600,
    ) -> None:
        self.rollouts = whole("rollouts", rollouts, 1, MAX_ROLLOUTS)
        options = model, preflop, postflop, depth
        given = any(option is not None for option in options)
        self.tracker = Tracker(pick_any_model(*options) if given else DefaultModel())

    def dealer(self, view: View, ranges: Floats) -> Dealer:
        """A sampler of deals from the opponents' `ranges`, seeded from the bot's generator."""
        return Dealer(view.hole, view.board, ranges, self.rng.getrandbits(64))
