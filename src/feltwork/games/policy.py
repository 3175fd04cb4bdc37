"""What a bot states of its strategy, in `policy` or `range_policy`. It may be garbage."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import HOLES, unblocked
from feltwork.errors import IllegalActionError
from feltwork.games.action import CALL, Action
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of
from feltwork.games.view import View

Chances: TypeAlias = dict[Action, NDArray[np.float64]]  # one number each, or one for each hole

SUM_TOLERANCE = 0.01  # how far a policy's chances may be from adding up to 1


def as_played(action: Action, view: View) -> Action:
    """The action as the table takes it, without its reason. Raises IllegalActionError."""
    advance(betting_of(view), action)
    if action.kind == "raise":
        return view.raise_to(int(action.amount))
    return CALL if action.kind == "call" else view.fold()


def normalised_policy(method: str, answer: Any, view: View) -> Chances | None:
    """A bot's answer to `method`, checked, with each hole's chances scaled to add up to 1.

    None if the bot states nothing at this spot. Raises IllegalActionError as `checked_policy` does.
    """
    if answer is None:
        return None
    chances = checked_policy(method, answer, view)
    total = np.array(list(chances.values())).sum(axis=0)
    total = np.where(total > 0, total, 1)  # a hole that the board blocks has no chances
    return {action: chance / total for action, chance in chances.items()}


def checked_policy(method: str, answer: Any, view: View) -> Chances:
    """The legal actions that have a chance. Holes that the board blocks have none.

    Raises IllegalActionError for anything else than a policy.
    """
    possible = unblocked(view.board) if method == "range_policy" else np.array(True)
    found: Chances = {}
    try:
        for stated, given in answer.items() if isinstance(answer, Mapping) else ():
            chances = np.asarray(given, dtype=float)
            if chances.shape != possible.shape:
                raise ValueError
            if (chances := np.where(possible, chances, 0.0)).any():
                action = as_played(stated, view)
                found[action] = found.get(action, 0.0) + chances
    except IllegalActionError:
        raise
    except Exception:  # the answer's own code runs here
        found = {}
    with suppress(ValueError), np.errstate(all="ignore"):
        table = np.array(list(found.values()))
        if table.min() >= 0 and abs(table.sum(axis=0) - possible).max() < SUM_TOLERANCE:
            return found
    each = f"an array of {len(HOLES):,} chances" if possible.ndim else "a chance"
    raise IllegalActionError(f"{method} must map each action to {each}, adding up to 1.")
