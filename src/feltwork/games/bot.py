"""The base classes that users' bots extend."""

import math
import random
from functools import cached_property

from feltwork.games.action import Action
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.event import Event
from feltwork.games.hand import Hand
from feltwork.games.view import View
from feltwork.time_left import TimeLeft, time_left


class Player:
    """What bots of both games have."""

    @cached_property
    def rng(self) -> random.Random:
        """Seeded by the run, before `__init__` is called. The deck cannot be derived from it."""
        return random.Random(0)

    def time_left(self) -> TimeLeft:
        """The seconds that are left now, for this `move` and in the time `bank`."""
        return time_left()


class Bot(Player):
    """A hold'em bot. Only `act` is needed."""

    # True if `act` keeps nothing from move to move. Beside a `BatchBot`, one instance is then
    # asked about many hands in turn.
    stateless = False

    def act(self, view: View) -> Action:
        """Decide: return `view.fold()`, `view.call()`, `view.raise_to(...)` or another `Action`."""
        raise NotImplementedError(f"{type(self).__name__} has no act method")

    def on_event(self, event: Event) -> None:
        """Hear of each thing as it happens, without other seats' hole cards or reasons."""

    def observe(self, hand: Hand) -> None:
        """See each finished hand, as far as this seat saw it."""


class BitBot(Player):
    """A BitPoker bot. `bet` and `agree` are needed."""

    def bet(self, view: BitView) -> int:
        """Return a whole number from `view.min_stake` to `view.max_stake`."""
        raise NotImplementedError(f"{type(self).__name__} has no bet method")

    def agree(self, view: BitView) -> bool:
        """Return True to play on for `view.stake`, or False to give up `view.own_bet`."""
        raise NotImplementedError(f"{type(self).__name__} has no agree method")

    def introduce(self, rules: BitRules) -> None:
        """Hear this round's rules."""

    def showdown(self, opponent_card: int) -> None:
        """See the other card, if the round got that far."""

    def end_of_round(self, score: int) -> None:
        """Hear what this round won or lost."""

    def end_of_duel(self, total: int) -> None:
        """Hear the final score."""


def overrides(bot: type, base: type, method: str) -> bool:
    """Whether a bot's class has a method other than the one that `base` gives it."""
    found = getattr(bot, method, None)
    return found is not None and found is not getattr(base, method)


def defines(bot: Player, base: type, method: str) -> bool:
    """Whether a bot has an optional method of its own. Else calling it would do nothing."""
    return method in vars(bot) or overrides(type(bot), base, method)


def believed(bot: Player) -> list[str]:
    """Which of `policy` and `range_policy` speak for a bot's play.

    One that is inherited from above the class that changed the play does not.
    """
    act, policy, whole = (_depth(bot, name) for name in ("act", "policy", "range_policy"))
    fresh = {"policy": policy <= act, "range_policy": whole <= min(act, policy)}
    return [name for name, holds in fresh.items() if holds and _depth(bot, name) < math.inf]


def outdated(bot: Player) -> list[str]:
    """Which of `policy` and `range_policy` a bot has, if it has some and none is believed."""
    held = [name for name in ("policy", "range_policy") if _depth(bot, name) < math.inf]
    return held if held and not believed(bot) else []


def _depth(bot: Player, method: str) -> float:
    """How many classes up a method is defined. Looking runs none of the bot's code."""
    for depth, owner in enumerate((bot, *type(bot).__mro__)):
        if method in (names := vars(owner)):
            found = names[method]
            return depth if callable(found) or isinstance(found, classmethod) else math.inf
    return math.inf
