"""Finds PHH files and cuts them into the text of each hand, whatever way they were saved."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from feltwork.errors import InputError
from feltwork.text import quote, sniff_encoding

SUFFIXES = (".phh", ".phhs")
HAND_LIMIT_CHARS = 4_000_000
SNIFF_BYTES = 4096
BLOCK_CHARS = 64 * 1024

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# A table whose name has a dot or starts with `_` is a user's field, not a hand.
# A header that was cut short still ends the hand above it.
_HEADER = re.compile(r"""\[\s*([^\W_][\w-]*|"[^"]*"|'[^']*')\s*\]\s*(#.*)?$|\[\d+$""")
_VARIANT = re.compile(r"variant\s*=")
# The first line of a file, joined to another that did not end in a line break.
_JOINED = re.compile(r"""(?<=[\]'"\d])(\[1\]|variant *= *['"][\w/]+['"])$""")
_FILE_STARTS = ("[1]", "variant")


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
    hand: list[str] = []
    start = size = 0
    has_header = has_variant = False
    for first, lines in _runs_of_lines(file):
        for number, line in enumerate(lines, first):
            initial = line[:1]
            if initial in "[v" or not hand:
                header = initial == "[" and _HEADER.match(line) is not None
                variant = initial == "v" and _VARIANT.match(line) is not None
                if header or (variant and has_variant) or not hand:
                    if initial in ("", "#"):
                        continue
                    if hand:
                        yield HandText(start, hand, has_header, size > HAND_LIMIT_CHARS)
                    hand, start, size, has_header, has_variant = [], number, 0, header, False
                has_variant |= variant
            size += len(line) + 1
            if size <= HAND_LIMIT_CHARS or not hand:
                hand.append(line)
    if len(hand) > 1 and hand[-1] == "[":
        yield HandText(start, hand[:-1], has_header, size > HAND_LIMIT_CHARS)
        hand, start, size, has_header = hand[-1:], start + len(hand) - 1, 0, True
    if hand:
        yield HandText(start, hand, has_header, size > HAND_LIMIT_CHARS)


def _runs_of_lines(file: str) -> Iterator[tuple[int, Iterable[str]]]:
    """Stripped lines, many at a time for speed, with the number of the first."""
    number = 1
    for block in _blocks(file):
        lines = block.removesuffix("\n").split("\n")
        if any(block.count(start) > f"\n{block}".count(f"\n{start}") for start in _FILE_STARTS):
            for below, line in enumerate(lines):
                for part in _unjoin(line.strip()):
                    yield number + below, (part,)
        else:
            yield number, map(str.strip, lines)
        number += len(lines)


def _unjoin(line: str) -> tuple[str, ...]:
    joined = None if line.startswith("#") else _JOINED.search(line)
    return (line[: joined.start()], joined[0]) if joined else (line,)


def _blocks(file: str) -> Iterator[str]:
    """The text in pieces that end with a line. Of an overlong line, only the start is kept."""
    with open(file, "rb") as raw:
        encoding = sniff_encoding(raw.peek(SNIFF_BYTES)[:SNIFF_BYTES])
        wide = encoding.startswith("utf-16")
        with io.TextIOWrapper(raw, encoding if wide else "latin-1", errors="replace") as text:
            while block := text.read(BLOCK_CHARS):
                block += (rest := text.readline(HAND_LIMIT_CHARS))
                while rest and not rest.endswith("\n"):
                    rest = text.readline(HAND_LIMIT_CHARS)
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
