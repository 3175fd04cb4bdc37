"""Gives a command the flags of `flags` and `rule_flags` by name, so that none lists them again."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import TypeAlias, get_args

from feltwork.cli import flags, rule_flags

Command: TypeAlias = Callable[..., None]

LIMITS = "isolate time_bank memory log_size logs"
LONG_RUN = f"seed workers cluster resume state {LIMITS} debug json"
_DEFAULTS = {"game": "nolimit", "estimator": "aivat", "on_fault": "disqualify", "from_hand": 1}


def with_flags(*groups: str) -> Callable[[Command], Command]:
    """The named flags come last, in this order. `time_bank` is of the type `flags.TimeBank`.

    A command reads them from its context. One that it declares itself keeps that declaration.
    """
    names = " ".join(groups).split()

    def decorate(command: Command) -> Command:
        own = signature(command).parameters

        @wraps(command)
        def call(**values: object) -> None:
            command(**{name: values[name] for name in own})

        ordered = [*(name for name in own if name not in names), *names]
        parameters = [
            (own.get(n) or _shared(n)).replace(kind=Parameter.KEYWORD_ONLY) for n in ordered
        ]
        call.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        return call

    return decorate


def _shared(name: str) -> Parameter:
    annotation = (vars(flags) | vars(rule_flags))[name.title().replace("_", "")]
    default = False if get_args(annotation)[0] is bool else _DEFAULTS.get(name)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
