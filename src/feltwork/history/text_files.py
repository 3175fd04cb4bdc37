"""Finds the files that paths name, and reads their text, whatever way it was saved."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from feltwork.errors import InputError
from feltwork.text import quote, sniff_encoding

SNIFF_BYTES = 4096
BLOCK_CHARS = 64 * 1024

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def existing(paths: Paths) -> Iterator[str]:
    """Each of `paths` as text. Raises InputError at one that does not exist."""
    for path in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"A path is text or a Path, not {quote(path)}.")
        name = os.fspath(path)
        if not os.path.exists(name):
            raise InputError(f"There is no file or folder {name}.")
        yield name


def files_under(folder: str) -> list[str]:
    """The files at any depth of a `folder`, in the order of the numbers in their names."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read the folder {error.filename}: {error.strerror}.")

    found = [
        os.path.join(parent, name)
        for parent, _, names in os.walk(folder, onerror=refuse)
        for name in names
        if not is_side_file(name)
    ]
    return sorted(found, key=numbers_in_order)


def is_side_file(name: str) -> bool:
    """macOS writes one beside each file, on foreign disks and in archives."""
    return os.path.basename(name).startswith("._")


def numbers_in_order(name: str) -> list[str]:
    """A sort key that puts `hand2` before `hand10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def check_encoding(encoding: str | None) -> None:
    """Raise InputError unless `encoding` is None or names a text encoding that Python has."""
    try:
        io.TextIOWrapper(io.BytesIO(), "ascii" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"There is no encoding {quote(encoding)}. Names look like cp1251, gbk or shift_jis."
        ) from None


def text_blocks(
    raw: io.BufferedReader, line_chars: int, encoding: str | None = None
) -> Iterator[str]:
    """The text of `raw` in pieces that end with a line. A line over `line_chars` may be cut.

    `encoding` is for a file with no byte order mark. The default is UTF-8, else Windows-1252.
    """
    head = raw.peek(SNIFF_BYTES)[:SNIFF_BYTES]
    sniffed = sniff_encoding(head)
    if sniffed.startswith("utf-16"):
        encoding = sniffed
    elif head.startswith(codecs.BOM_UTF8):
        encoding = None
    with io.TextIOWrapper(raw, encoding or "latin-1", errors="replace") as text:
        while block := text.read(BLOCK_CHARS):
            block += (rest := text.readline(line_chars))
            while rest and not rest.endswith("\n"):
                rest = text.readline(line_chars)
            if not (encoding or block.isascii()):  # line by line: joined files may differ
                block = "\n".join(map(_decode, block.split("\n")))
            # Byte order marks, and DOS's mark for the end of a file.
            yield block.replace("\ufeff", "").replace("\x1a", "")


def _decode(line: str) -> str:
    raw = line.encode("latin-1")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
