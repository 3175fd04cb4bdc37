"""A bot's options: `depth=2` on the command line is the argument `depth=2` of its `__init__`."""

import inspect
from collections.abc import Callable, Mapping

from feltwork.errors import InputError
from feltwork.text import quote, suggest

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_EXPECTED = {"bool": "true or false", "int": "a whole number", "float": "a number"}


def arguments(bot: Callable[..., object], options: Mapping[str, str]) -> dict[str, object]:
    """The options, each converted to the type of its parameter's annotation or default."""
    if not options:
        return {}
    parameters = inspect.signature(bot).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    values = {}
    for name, text in options.items():
        if name not in parameters and not takes_any:
            hint = suggest(name, parameters) if parameters else "It takes none."
            raise InputError(f"There is no option {quote(name)}. {hint}")
        kind = _kind(parameters[name]) if name in parameters else ""
        try:
            values[name] = _convert(text, kind) if kind else _guess(text)
        except (KeyError, ValueError):
            raise InputError(f"{name} must be {_EXPECTED[kind]}, not {quote(text)}.") from None
    return values


def _kind(parameter: inspect.Parameter) -> str:
    annotated = getattr(parameter.annotation, "__name__", str(parameter.annotation))
    if (kind := annotated.removesuffix(" | None")) in (*_EXPECTED, "str"):
        return kind
    if kind == "bool | str":
        return ""
    # An unannotated default of 1 may well stand for any number.
    return kind if (kind := type(parameter.default).__name__) in ("bool", "float", "str") else ""


def _convert(text: str, kind: str) -> object:
    if kind == "bool":
        return {**_TRUTH, "1": True, "0": False}[text.lower()]
    return {"int": int, "float": float, "str": str}[kind](text)


def _guess(text: str) -> object:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return _TRUTH.get(text.lower(), text)
