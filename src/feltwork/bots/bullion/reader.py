"""What both Bullion bots share: their beliefs about the others."""

from feltwork._native import Dealer
from feltwork.checks import whole
from feltwork.games.bot import Bot
from feltwork.games.view import View
from feltwork.models.choice import ModelSpec
from feltwork.models.model import Floats
from feltwork.models.simulation import MAX_ROLLOUTS
from feltwork.models.tracker import Tracker
from feltwork.solvers.playing.model import pick_any_model


class Reader(Bot):
    """A bot that tracks ranges. Its arguments are those of `Bullion`."""

    def __init__(
        self,
        model: ModelSpec | None,
        preflop: ModelSpec | None,
        postflop: ModelSpec | None,
        depth: int | None,
        rollouts: int,
    ) -> None:
        self.rollouts = whole("rollouts", rollouts, 1, MAX_ROLLOUTS)
        self.tracker = Tracker(pick_any_model(model, preflop, postflop, depth))

    def dealer(self, view: View, ranges: Floats) -> Dealer:
        """A sampler of deals from the opponents' `ranges`, seeded from the bot's generator."""
        return Dealer(view.hole, view.board, ranges, self.rng.getrandbits(64))
