"""The line protocol's version, and its messages as JSON. See docs/reference/protocol.md."""

import json
import sys
from typing import Any, Literal, TypeAlias

from feltwork.games.bot import BitBot, Bot, Player
from feltwork.text import QUOTE_LIMIT_CHARS, quote
from feltwork.workers.fault import Foul

if _HAS_ORJSON := sys.version_info < (3, 15):  # as in pyproject.toml
    import orjson

PROTOCOL = 1
HOST_LINE_LIMIT_BYTES = 32 << 20  # the longest hand that the rules allow fits in this

Message: TypeAlias = dict[str, Any]
GameName: TypeAlias = Literal["holdem", "bitpoker"]

BASES: dict[GameName, type[Player]] = {"holdem": Bot, "bitpoker": BitBot}
# What a bot may ask for in `hears`: the type of a message, and the method that takes it.
NEWS: dict[GameName, dict[str, str]] = {
    "holdem": {"event": "on_event", "hand": "observe"},
    "bitpoker": {name: name for name in ("introduce", "showdown", "end_of_round", "end_of_duel")},
}
POLICIES = ("policy", "range_policy")  # what a hold'em bot may offer in `states`

# orjson is several times quicker. These take what it refuses, such as lone surrogates.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=int).encode
_decode = json.JSONDecoder().decode


def game_of(base: type[Player]) -> GameName:
    return "bitpoker" if issubclass(base, BitBot) else "holdem"


def pack(message: Message) -> bytes:
    if _HAS_ORJSON:
        try:
            return orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)
        except TypeError:
            pass
    return f"{_encode(message)}\n".encode()


def _parse(line: bytes) -> object:
    """None for what is not JSON."""
    if _HAS_ORJSON:
        try:
            return orjson.loads(line)
        except ValueError:
            pass
    try:
        return _decode(line.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return None


def unpack(line: bytes) -> Message:
    message = _parse(line)
    if type(message) is not dict:
        shown = quote(line[:QUOTE_LIMIT_CHARS].decode(errors="replace"))
        raise Foul("illegal", f"It sent {shown}, which is not a JSON object on one line.")
    return message


def clean(value: object, limit: int) -> str:
    """Text from the far end, cut short and without the lone surrogates that JSON can carry."""
    text = (value if isinstance(value, str) else quote(value))[:limit]
    return text if text.isascii() else text.encode(errors="replace").decode()
