"""From the text of one hand to its fields, and from a field back to its line."""

import json
import re
import tomllib
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

from feltwork.errors import InputError
from feltwork.history.memo import Memo
from feltwork.history.phh.files import HAND_LIMIT_CHARS, HandText

Fields: TypeAlias = dict[str, Any]

MAX_KEY_PARTS = 100  # tomllib's time and memory grow with the square of this
MAX_NUMBER_DIGITS = 100

_KEY = re.compile(r"([A-Za-z0-9_-]+) *= *")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_STRING_OR_COMMENT = re.compile(r"""'''.*?'''|\"\"\".*?\"\"\"|'[^']*'|"(?:\\.|[^"\\])*"|#[^\n]*""")
_EXCESS = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\])*+"|'[^']*+')[ \t]*+){{{MAX_KEY_PARTS}}}"""
    rf"|[=,\[]\s*+0[xob]\w{{{MAX_NUMBER_DIGITS}}}"
)


class FieldError(InputError):
    """A fault in a hand, at a field, at one of the actions, or some lines below its start."""

    def __init__(self, reason: str, key: str = "", action: int = -1, below: int = 0) -> None:
        super().__init__(reason)
        self.key, self.action, self.below = key, action, below


def parse_fields(text: HandText) -> Fields:
    """The fields of a hand, with `Decimal` for TOML's floats. Values are shared: do not edit."""
    if text.too_long:
        raise FieldError(f"A hand may have {HAND_LIMIT_CHARS:,} characters at most.")
    lines = [line for line in text.lines[text.has_header :] if line and line[0] != "#"]
    try:
        fields = dict(map(_ONE_LINERS.__getitem__, lines))
    except (ValueError, ArithmeticError, RecursionError):
        return _parse_whole(text)
    return fields if len(fields) == len(lines) else _parse_whole(text)


def _parse_line(line: str) -> tuple[str, Any]:
    """A line that is a whole `key = value`, else ValueError."""
    key = _KEY.match(line)
    if not key:
        raise ValueError(line)
    value = line[key.end() :]
    # Plain numbers, strings and arrays mean the same in JSON, whose parser is 20 times as fast.
    if not ("\\" in value or "{" in value or "null" in value or "\x7f" in value):
        try:
            parsed, end = _JSON.raw_decode(value if '"' in value else value.replace("'", '"'))
            if end == len(value):
                return key[1], parsed
        except ValueError:
            pass
    return key[1], _load(line)[key[1]]


def _not_toml(constant: str) -> None:
    raise ValueError(constant)


_JSON = json.JSONDecoder(parse_float=Decimal, parse_constant=_not_toml)
_ONE_LINERS = Memo(_parse_line)


def _load(toml: str) -> Fields:
    if excess := _EXCESS.search(toml):
        below = toml.count("\n", 0, excess.start())
        raise FieldError("A key is nested too deeply, or a number is too long.", below=below)
    return tomllib.loads(toml, parse_float=Decimal)


def _parse_whole(text: HandText) -> Fields:
    try:
        fields = _load("\n".join(text.lines))
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        last = max(index for index, line in enumerate(text.lines) if line)
        below = min(int(place[1]) - 1, last) if place and place[1] else last
        problem = _PLACE.sub("", str(error))[:100]
        raise FieldError(f"This is not valid TOML: {problem}.", below=below) from None
    except FieldError:
        raise
    except (ValueError, ArithmeticError):
        raise FieldError("A number is too long.") from None
    return next(iter(fields.values())) if text.has_header else fields


def line_of(error: FieldError, text: HandText) -> int:
    """The line at fault where it can be found, else the first of the hand."""
    if not error.key:
        return text.line + error.below
    key = re.compile(rf"""["']?{error.key}["']?\s*=""")
    for below, line in enumerate(text.lines):
        if found := key.match(line):
            rest = "\n".join(text.lines[below:])[found.end() :]
            if error.action >= 0:
                strings = (s for s in _STRING_OR_COMMENT.finditer(rest) if s[0][0] != "#")
                for action in islice(strings, error.action, error.action + 1):
                    below += rest.count("\n", 0, action.start())
            return text.line + below
    return text.line
