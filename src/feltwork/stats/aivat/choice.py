"""A decision that was left to chances which the bot has stated."""

from dataclasses import dataclass

from feltwork.games.action import Action
from feltwork.stats.aivat.luck import Floats


@dataclass(frozen=True)
class Choice:
    actions: list[Action]
    taken: int  # a place in `actions`
    chances: Floats  # by action, for the hole that the bot held
    by_hole: Floats | None = None  # by action and hole, from `range_policy`
