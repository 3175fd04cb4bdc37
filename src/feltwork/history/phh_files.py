"""Finds PHH files and cuts them into the text of each hand, whatever way they were saved."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from feltwork.errors import InputError
from feltwork.text import quote, sniff_encoding

SUFFIXES = (".phh", ".phhs")
HAND_LIMIT_CHARS = 4_000_000
SNIFF_BYTES = 4096

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# A table whose name has a dot or starts with `_` is a user's field, not a hand.
_HEADER = re.compile(r"""\[\s*([^\W_][\w-]*|"[^"]*"|'[^']*')\s*\]\s*(#.*)?$""")
_VARIANT = re.compile(r"variant\s*=")
# The first line of a file, joined to another that did not end in a line break.
_JOINED = re.compile(r"""(?<=[\]'"\d])(\[1\]|variant *= *['"][\w/]+['"])$""")
_NOT_TEXT = str.maketrans("", "", "\ufeff\x1a")  # byte order marks, and DOS's end of file


class HandText(NamedTuple):
    """The lines of one hand, stripped. Its `[1]` header, if it has one, is the first."""

    line: int  # the number of the first
    lines: list[str]
    has_header: bool
    too_long: bool  # if so, `lines` holds only its start


def find_files(paths: Paths) -> list[str]:
    """Each file that is named, and each .phh or .phhs under a folder that is named."""
    files = []
    for path in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"A path is text or a Path, not {quote(path)}.")
        name = os.fspath(path)
        if not os.path.exists(name):
            raise InputError(f"There is no file or folder {name}.")
        files += _files_under(name) if os.path.isdir(name) else [name]
    return files


def _files_under(folder: str) -> list[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read the folder {error.filename}: {error.strerror}.")

    found = [
        os.path.join(parent, name)
        for parent, _, names in os.walk(folder, onerror=refuse)
        for name in names
        if name.lower().endswith(SUFFIXES) and not name.startswith("._")  # macOS side files
    ]
    if not found:
        raise InputError(f"There is no .phh or .phhs file under {folder}.")
    return sorted(found, key=_numbers_in_order)


def _numbers_in_order(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def hand_texts(file: str) -> Iterator[HandText]:
    """Cut at each header and at each second `variant`, so that no fault spreads past its hand."""
    lines: list[str] = []
    start = size = 0
    has_header = has_variant = False
    for number, line in _lines(file):
        if not line or line[0] == "#":
            if not lines:
                continue
        else:
            header = line[0] == "[" and _HEADER.match(line) is not None
            variant = line[0] == "v" and _VARIANT.match(line) is not None
            if header or (variant and has_variant) or not lines:
                if lines:
                    yield HandText(start, lines, has_header, size > HAND_LIMIT_CHARS)
                lines, start, size, has_header, has_variant = [], number, 0, header, False
            has_variant |= variant
        size += len(line) + 1
        if size <= HAND_LIMIT_CHARS or not lines:
            lines.append(line)
    if lines:
        yield HandText(start, lines, has_header, size > HAND_LIMIT_CHARS)


def _lines(file: str) -> Iterator[tuple[int, str]]:
    with open(file, "rb") as raw:
        encoding = sniff_encoding(raw.peek(SNIFF_BYTES)[:SNIFF_BYTES])
        wide = encoding.startswith("utf-16")
        # Narrow text is decoded line by line, since joined files may differ in encoding.
        with io.TextIOWrapper(raw, encoding if wide else "latin-1", errors="replace") as text:
            read = partial(text.readline, HAND_LIMIT_CHARS)
            for number, line in enumerate(iter(read, ""), start=1):
                if len(line) == HAND_LIMIT_CHARS:
                    rest = line
                    while rest and not rest.endswith("\n"):
                        rest = read()
                elif not line.isascii() or "\x1a" in line:
                    line = (line if wide else _decode(line)).translate(_NOT_TEXT)
                line = line.strip()
                if (line.endswith("[1]") or "variant" in line) and line[0] not in "#[v":
                    joined = _JOINED.search(line)
                    if joined:
                        yield number, line[: joined.start()]
                        line = joined[0]
                yield number, line


def _decode(line: str) -> str:
    raw = line.encode("latin-1")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
