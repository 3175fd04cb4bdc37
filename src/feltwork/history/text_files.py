"""Finds the files that paths name, and reads their text, whatever way it was saved."""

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
    for path in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"A path is text or a Path, not {quote(path)}.")
        name = os.fspath(path)
        if not os.path.exists(name):
            raise InputError(f"There is no file or folder {name}.")
        yield name


def files_under(folder: str) -> list[str]:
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
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def text_blocks(raw: io.BufferedReader, line_chars: int) -> Iterator[str]:
    """The text in pieces that end with a line. A line may be cut once it is over `line_chars`."""
    encoding = sniff_encoding(raw.peek(SNIFF_BYTES)[:SNIFF_BYTES])
    wide = encoding.startswith("utf-16")
    with io.TextIOWrapper(raw, encoding if wide else "latin-1", errors="replace") as text:
        while block := text.read(BLOCK_CHARS):
            block += (rest := text.readline(line_chars))
            while rest and not rest.endswith("\n"):
                rest = text.readline(line_chars)
            if not (wide or block.isascii()):  # line by line: joined files may differ
                block = "\n".join(map(_decode, block.split("\n")))
            # Byte order marks, and DOS's mark for the end of a file.
            yield block.replace("\ufeff", "").replace("\x1a", "")


def _decode(line: str) -> str:
    raw = line.encode("latin-1")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
