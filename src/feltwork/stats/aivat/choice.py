"""One decision of a bot that states its policy."""

from dataclasses import dataclass

from feltwork.cards.weights import Floats
from feltwork.games.action import Action


@dataclass(frozen=True)
class StatedMove:
    """The actions that the policy offered, their probabilities, and the one that was taken."""

    actions: list[Action]
    taken: int  # a place in `actions`
    chances: Floats  # by action, for the hole that the bot held
    by_hole: Floats | None = None  # by action and hole, from `range_policy`
