"""A bot that is a function of observations and masks, and is asked for many tables at once."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from feltwork.errors import FeltworkError, IllegalActionError, InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot, overrides
from feltwork.games.learning.features import MASKED, Moves, Observations
from feltwork.games.learning.menu import MaskedActionError, Masks, Menu, MenuLike, action_for
from feltwork.games.view import View
from feltwork.text import quote

Decide: TypeAlias = Callable[[Observations, Masks], ArrayLike]
Rolls: TypeAlias = Callable[[], ArrayLike]  # for each row, a random number from 0 up to 1


class BatchBot(Bot):
    """A bot such as a neural network. Pass it a function, or extend it and write `decide`.

    It must keep nothing from move to move: one instance serves all the tables of a worker, so its
    `__init__` is the place to load weights.

    Args:
        decide: a function as the method `decide` describes.
        menu: the actions that it picks from; by default those of `Menu()`.
    """

    menu: MenuLike = Menu()

    def __init__(self, decide: Decide | None = None, menu: "MenuLike | None" = None) -> None:
        if decide is not None:
            if not callable(decide):
                raise InputError(f"A BatchBot is made from a function, not {quote(decide)}.")
            vars(self)["decide"] = decide
        if menu is not None:
            self.menu = Menu(menu)

    def decide(self, observations: Observations, masks: Masks) -> ArrayLike:
        """Return an open action for each row, or for each row the probability of each action.

        `observations` is float32 [rows, 240], and `masks` is bool [rows, actions]. Probabilities
        are floats [rows, actions]. Those of masked actions are ignored, and the rest are scaled to
        add up to 1.
        """
        raise NotImplementedError(f"{type(self).__name__} has no decide method")

    def act(self, view: View) -> Action:
        """The action that `decide` picks for this one view."""
        menu = menu_of(self)
        observations, moves = menu.observe([view])
        answer = self.decide(observations, moves != MASKED)
        return action_for(int(chosen_moves(menu, answer, moves, lambda: [self.rng.random()])[0]))


def is_batched(bot: type) -> bool:
    """Whether a class plays by `decide` alone: it has no `act` of its own, and hears nothing."""
    own = (overrides(bot, BatchBot, method) for method in ("act", "on_event", "observe"))
    return issubclass(bot, BatchBot) and not any(own)


def menu_of(bot: BatchBot) -> Menu:
    return bot.menu if isinstance(bot.menu, Menu) else Menu(bot.menu)


def chosen_moves(menu: Menu, answer: Any, moves: Moves, rolls: Rolls) -> Moves:
    """The move for each row, from what `decide` returned. Raises IllegalActionError."""
    try:
        given = np.asarray(answer)
    except Exception as error:  # the answer's own code runs here
        raise IllegalActionError(f"decide must return an array: {error}") from None
    if given.shape == moves.shape and given.dtype.kind == "f":
        given = _sampled(np.where(moves != MASKED, given, 0), rolls)
    try:
        return menu.picked(given, moves, "row")
    except FeltworkError as error:
        raise _no_answer(str(error), getattr(error, "row", 0)) from None


def _sampled(weights: Any, rolls: Rolls) -> Any:
    sums = weights.cumsum(axis=1, dtype=np.float64)
    totals = sums[:, -1]
    if not (weights.min() >= 0 and totals.min() > 0 and totals.max() < np.inf):
        sound = (weights >= 0).all(axis=1) & (totals > 0) & (totals < np.inf)
        row = int(sound.argmin())
        raise _no_answer(
            f"Row {row}: the probabilities of the open actions must be 0 or more, and not all 0. "
            "For scores or logits, return their argmax.",
            row,
        )
    return (sums > (totals * rolls())[:, None]).argmax(axis=1)


def _no_answer(problem: str, row: int) -> MaskedActionError:
    return MaskedActionError(f"decide gave no legal answer. {problem}", row)
