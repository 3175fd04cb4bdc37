"""A hold'em bot's answers as messages, and back. Whatever is read here may be garbage."""

import base64
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import HOLES
from feltwork.errors import IllegalActionError
from feltwork.games.action import CALL, DETAIL_LIMIT_CHARS, FOLD, LABEL_LIMIT_CHARS, Action
from feltwork.games.engine import advance, choices
from feltwork.games.policy import checked_policy
from feltwork.games.situation import betting_of
from feltwork.games.view import View
from feltwork.net.messages import Message, clean
from feltwork.text import quote
from feltwork.workers.fault import Foul

_PLAIN = {"fold": FOLD, "call": CALL, "check": CALL}
_FLOAT64 = np.dtype("<f8")


def write_action(action: Action, view: View) -> Message:
    """Raises IllegalActionError, in the words that a table would use."""
    advance(betting_of(view), action)
    message: Message = {"action": str(action.kind)}
    if action.kind == "raise":
        message["to"] = int(action.amount)
    if action.label or action.detail:
        message["label"] = str(action.label)[:LABEL_LIMIT_CHARS]
        message["detail"] = str(action.detail)[:DETAIL_LIMIT_CHARS]
    return message


def read_action(message: Message, view: View) -> Action:
    """A legal action, or Foul."""
    kind = message.get("action")
    if kind in ("call", "fold") or (kind == "check" and not view.to_call):
        action = _PLAIN[kind]
    elif kind in ("raise", "bet") and "to" in message:
        action = Action("raise", message["to"])
        try:
            advance(betting_of(view), action)
        except IllegalActionError as error:
            raise Foul("illegal", str(error)) from None
    else:
        raise Foul(
            "illegal",
            f"{quote(message)} is not a legal answer. The legal choices: {choices(view._state)}. "
            'Write {"action":"call"}, {"action":"fold"} or {"action":"raise","to":TOTAL}.',
        )
    if "label" in message or "detail" in message:
        label = clean(message.get("label", ""), LABEL_LIMIT_CHARS)
        return action.because(label, clean(message.get("detail", ""), DETAIL_LIMIT_CHARS))
    return action


def write_policy(kind: str, policy: Mapping[Action, Any] | None, view: View) -> Message:
    """`kind` is `policy` or `range_policy`. Both keep every bit of a float64."""
    if policy is None:
        return {kind: None}
    write = float if kind == "policy" else _write_chances
    entries = checked_policy(kind, policy, view).items()
    return {kind: [{**write_action(a, view), "p": write(p)} for a, p in entries]}


def read_policy(kind: str, message: Message, view: View) -> dict[Action, Any] | None:
    read = _read_chance if kind == "policy" else _read_chances
    try:
        if (entries := message[kind]) is None:
            return None
        return {read_action(entry, view): read(entry["p"]) for entry in entries}
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        each = "a number" if kind == "policy" else f"{len(HOLES):,} numbers"
        problem = f'"{kind}" must be a list of actions, each with {each} as "p".'
        raise Foul("illegal", problem) from None


def _write_chances(chances: Any) -> str:
    return base64.b64encode(np.asarray(chances, _FLOAT64).tobytes()).decode()


def _read_chance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError
    return float(value)


def _read_chances(value: Any) -> NDArray[np.float64]:
    if isinstance(value, str):
        chances = np.frombuffer(base64.b64decode(value, validate=True), _FLOAT64).astype(float)
    else:
        chances = np.array(list(map(_read_chance, value)))
    if len(chances) != len(HOLES):
        raise ValueError
    return chances
