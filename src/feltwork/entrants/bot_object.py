"""A bot that is given as an object: an instance, a function of a view, or a `functools.partial`."""

import inspect
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot, Player
from feltwork.games.view import View
from feltwork.text import printable, quote
from feltwork.workers.pickling import pickled


class FunctionBot(Bot):
    """Plays what a function of a view returns."""

    def __init__(self, function: Callable[[View], Action]) -> None:
        self._function = function
        self.stateless = getattr(function, "stateless", _has_no_data(function))

    def act(self, view: View) -> Action:
        """The function's answer."""
        return self._function(view)


@dataclass(frozen=True, eq=False)
class BotObject:
    """The user's `value`, with a pickle of it from which each sitting gets its own copy."""

    value: Any = field(repr=False)
    snapshot: bytes = field(repr=False)

    @classmethod
    def of(cls, value: object) -> "BotObject":
        """Raises InputError if this is no bot, or cannot be pickled. It is not called."""
        if not isinstance(value, Player) and not _makes_a_bot(value):
            _check_function(value)
        try:
            return cls(value, pickled(value))
        except Exception as error:
            raise InputError(
                f"Cannot send {printable(_name(value))} to a worker: {printable(str(error))}. "
                "Write a class that makes that part in its __init__, and pass the class."
            ) from None

    @property
    def name(self) -> str:
        """That of the function or the class, and a partial's plain keywords: `cautious,odds=2`."""
        return _name(self.value)

    @property
    def code(self) -> Any:
        """The function or the class that says how it plays."""
        return _code(self.value)

    @property
    def bot_class(self) -> type[Player]:
        """Of the instances that it gives."""
        code = self.code
        return code if isinstance(code, type) and issubclass(code, Player) else FunctionBot

    def parts(self) -> list[Any]:
        """The classes and functions of the value, and of its own attributes."""
        codes = map(_code, (self.value, *getattr(self.value, "__dict__", {}).values()))
        return [part for code in codes for part in getattr(code, "__mro__", (code,))]

    def copy(self) -> Any:
        """The value as it was when the run began."""
        return pickle.loads(self.snapshot)

    def __reduce__(self) -> tuple[Any, ...]:
        return BotObject.of, (self.value,)  # pickled afresh: a cluster needs more of it by value


def _makes_a_bot(value: object) -> bool:
    return isinstance(value, partial) and isinstance(value.func, type)


def _check_function(value: object) -> None:
    if not callable(value):
        raise InputError(
            "A bot is a name, a file, a class that extends feltwork.Bot, an instance of one, or a "
            f"function of a view; not {quote(value)}."
        )
    try:
        inspect.signature(value).bind(None)
    except TypeError as error:
        raise InputError(
            f"{printable(_name(value))} cannot be called with a view alone: {error}. "
            "For a function of observations and masks, pass BatchBot(function)."
        ) from None
    except ValueError:  # a function in C has no signature to check
        pass


def _code(value: Any) -> Any:
    if isinstance(value, partial):
        return _code(value.func)
    return value if inspect.isroutine(value) or isinstance(value, type) else type(value)


def _name(value: Any) -> str:
    if isinstance(value, partial):
        plain = {k: v for k, v in value.keywords.items() if isinstance(v, int | float | str)}
        return ",".join([_name(value.func), *(f"{key}={item}" for key, item in plain.items())])
    if isinstance(value, Player) and "decide" in vars(value):  # a BatchBot made from a function
        return _name(vars(value)["decide"])
    return str(_code(value).__name__).strip("<>")


def _has_no_data(function: object) -> bool:
    """Whether it has no closure and no arguments of its own in which to remember a hand."""
    if isinstance(function, partial):
        given = (*function.args, *function.keywords.values())
        return all(isinstance(v, int | float | str) for v in given) and _has_no_data(function.func)
    return inspect.isfunction(function) and not function.__closure__
