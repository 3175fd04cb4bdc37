"""The public form of the range tracker."""

from feltwork.cards.ranges import Range
from feltwork.errors import InputError
from feltwork.games.situation import Situation
from feltwork.models.choice import ModelSpec, pick_model
from feltwork.models.tracker import Tracker
from feltwork.text import quote


class RangeTracker:
    """What each opponent may hold, by Bayes' rule from its moves in this hand.

    Keep one from move to move: it then reads each move of a hand only once.

    Args:
        model: how the opponents play: a fixed model's name, a file or a `Model`.
        preflop: for the betting before the flop, in place of `model`.
        postflop: for the later streets, likewise.
    """

    def __init__(
        self,
        model: ModelSpec | None = None,
        *,
        preflop: ModelSpec | None = None,
        postflop: ModelSpec | None = None,
    ) -> None:
        self._tracker = Tracker(pick_model(model, preflop, postflop))

    def ranges(self, view: Situation) -> dict[int, Range]:
        """By seat, the range of each opponent who is still in. Its likeliest hole has weight 1.

        A hole that shares a card with the board, or with the view's own hole, has none.
        """
        if not isinstance(view, Situation):
            raise InputError(f"ranges needs a View, not {quote(view)}.")
        rows = zip(view.opponents, self._tracker.ranges(view), strict=True)
        return {seat: Range(weights / weights.max()) for seat, weights in rows}
