"""Small helpers for reading what people save and for wording messages."""

import codecs
import difflib
import shlex
from collections.abc import Iterable, Mapping

QUOTE_LIMIT_CHARS = 60
_FORMULA_STARTS = "=+-@\uff1d\uff0b\uff0d\uff20"  # some spreadsheets take the wide forms too


def printable(text: str) -> str:
    """`text` on one line, with escapes in place of characters that could drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object) -> str:
    """A short, printable repr of a user's value, for an error message."""
    try:
        text = printable(repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= QUOTE_LIMIT_CHARS else text[: QUOTE_LIMIT_CHARS - 3] + "..."


def csv_cell(value: object) -> object:
    """`value`, or if it is text, text that a spreadsheet will not take for a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(tuple(_FORMULA_STARTS)) else text


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the choice nearest to `word`, or lists them if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(word[:QUOTE_LIMIT_CHARS].casefold(), by_folded, n=1)
    if nearest:
        return f"Did you mean {quote(by_folded[nearest[0]])}?"
    return f"Choose from: {printable(', '.join(by_folded.values()))}."


def count(number: int, noun: str) -> str:
    """`1 hand`, `2,000 hands`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def command_line(command: str, arguments: Iterable[str], flags: Mapping[str, object]) -> str:
    """A flag that is True stands alone, and one that is None or False is left out."""
    words = ["feltwork", command, *arguments]
    for name, value in flags.items():
        if value is None or value is False:
            continue
        words.append(f"--{name.replace('_', '-')}")
        if isinstance(value, tuple):  # amounts, as in --stack 500/2000
            value = "/".join(map(str, value))
        words += value if isinstance(value, list) else [] if value is True else [str(value)]
    return shlex.join(words)


def sniff_encoding(head: bytes) -> str:
    """The codec of a text file that starts with `head`: UTF-16, UTF-8, else Windows-1252."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
