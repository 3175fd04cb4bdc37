"""Finds PHH files and cuts them into the text of each hand."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from feltwork.errors import InputError
from feltwork.history.text_files import Paths, existing, files_under, text_blocks

SUFFIXES = (".phh", ".phhs")
HAND_LIMIT_CHARS = 4_000_000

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
    for path in existing(paths):
        if not os.path.isdir(path):
            files.append(path)
        elif found := [file for file in files_under(path) if file.lower().endswith(SUFFIXES)]:
            files += found
        else:
            raise InputError(f"There is no .phh or .phhs file under {path}.")
    return files


def file_blocks(file: str) -> Iterator[str]:
    with open(file, "rb") as raw:
        yield from text_blocks(raw, HAND_LIMIT_CHARS)


def hand_texts(blocks: Iterable[str]) -> Iterator[HandText]:
    """Cut at each header and at each second `variant`, so that no fault spreads past its hand."""
    hand: list[str] = []
    start = size = 0
    has_header = has_variant = False
    for first, lines in _runs_of_lines(blocks):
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


def _runs_of_lines(blocks: Iterable[str]) -> Iterator[tuple[int, Iterable[str]]]:
    """Stripped lines, many at a time for speed, with the number of the first."""
    number = 1
    for block in blocks:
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
