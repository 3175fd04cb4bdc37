"""Reads the hands of files, folders and zip archives, and tells their formats by content."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, cast

from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.history.phh.files import HAND_LIMIT_CHARS, SUFFIXES
from feltwork.history.phh.reader import read_finished
from feltwork.history.skipped import Skipped
from feltwork.history.text_files import (
    BLOCK_CHARS,
    Paths,
    check_encoding,
    existing,
    files_under,
    is_side_file,
    numbers_in_order,
    text_blocks,
)

ARCHIVE_LIMIT_FILES = 200_000
ARCHIVE_LIMIT_BYTES = 20 * 10**9  # unpacked
ARCHIVE_LIMIT_RATIO = 500  # histories shrink about 15 times, and an archive bomb 1,000
SMALL_ARCHIVE_BYTES = 10**7  # unpacked; any ratio is harmless below this

UNKNOWN_FORMAT = "This is not PHH, an ACPC log or a poker site's hand history."
_PHH = re.compile(r"""^\s*["']?(variant|starting_stacks)["']?\s*=\s*["'\[]""", re.MULTILINE)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_ARCHIVES = {
    b"\x1f\x8b": "gzip",
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7z",
    b"Rar!": "RAR",
}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)
_ENCRYPTED = 0x1  # among a zip entry's flags


class Ignored(NamedTuple):
    """A file in a folder or an archive that is no hand history."""

    file: str


Item: TypeAlias = Hand | Skipped | Ignored


class Sources:
    """Yields an iterator for each file, to be used up before the next is taken.

    `notes` gathers warnings about whole files, as they are read.
    """

    def __init__(
        self,
        paths: Paths,
        leave_out: Collection[str] = (),
        *,
        encoding: str | None = None,
        game: Setup | None = None,
    ) -> None:
        """`leave_out` holds real paths, and `game` the rules of ACPC logs that state none.

        A path that does not exist raises InputError, and so does an unknown `encoding`.
        """
        check_encoding(encoding)
        self._encoding, self._game = encoding, game
        self.notes: list[str] = []
        self._found: list[tuple[str, list[str]]] = []
        for path in existing(paths):
            files = filter(os.path.isfile, files_under(path)) if os.path.isdir(path) else [path]
            self._found.append((path, [f for f in files if os.path.realpath(f) not in leave_out]))
        self.total_bytes = sum(_size(file) for _, files in self._found for file in files)
        self._bytes_before = 0
        self._open: io.BufferedReader | None = None
        self._histories = 0  # files that were read as such, or that were skipped with a reason

    @property
    def bytes_read(self) -> int:
        """How far the reading has come, out of `total_bytes`."""
        file = self._open
        return self._bytes_before + (
            file.tell() if file and not file.closed and file.seekable() else 0
        )

    def __iter__(self) -> Iterator[Iterable[Item]]:
        for path, files in self._found:
            before = self._histories
            for file in files:
                yield from self._file(file, named=file == path)
                self._bytes_before += _size(file)
            if self._histories == before:
                yield self._skip(path, "There is no hand history in it.")

    def _file(self, file: str, named: bool) -> Iterator[Iterable[Item]]:
        try:
            with open(file, "rb") as self._open:
                if self._open.peek(4).startswith(_ZIP):
                    yield from self._archive(self._open, file)
                else:
                    yield self._text(self._open, file, named)
        except (*_ZIP_ERRORS, ValueError) as error:
            yield self._skip(file, f"This zip archive is damaged or cut off: {error}.")
        except OSError as error:
            yield self._skip(file, f"Cannot read this file: {error.strerror}.")

    def _archive(self, raw: io.BufferedReader, file: str) -> Iterator[Iterable[Item]]:
        with zipfile.ZipFile(raw) as archive:
            entries = archive.infolist()
            if excess := _excess(entries, _size(file)):
                yield self._skip(file, f"An archive may {excess}. Unpack it first.")
                return
            for entry in sorted(entries, key=lambda entry: numbers_in_order(entry.filename)):
                if not (entry.filename.endswith("/") or is_side_file(entry.filename)):
                    yield self._entry(archive, entry, f"{file}/{entry.filename}")

    def _entry(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, file: str) -> Iterator[Item]:
        if entry.flag_bits & _ENCRYPTED:
            yield from self._skip(file, "This file needs a password. Unpack it first.")
        # Python cannot bound the memory that the other methods take.
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield from self._skip(file, "Only the deflate method of zip is read. Unpack it first.")
        else:
            try:
                # Its checksum comes last, and no hand of a damaged file may be kept before then.
                with archive.open(entry) as raw:
                    while raw.read(1 << 20):
                        pass
            except (*_ZIP_ERRORS, ValueError, OSError) as error:
                yield from self._skip(file, f"This part of the archive is damaged: {error}.")
                return
            with io.BufferedReader(cast(Any, archive.open(entry))) as buffered:
                yield from self._text(buffered, file, named=False)

    def _text(self, raw: io.BufferedReader, file: str, named: bool) -> Iterator[Item]:
        try:
            if kind := _archive_kind(raw.peek(8)):
                yield from self._skip(file, f"This is {kind}. Unpack it first.")
                return
            blocks = text_blocks(raw, HAND_LIMIT_CHARS, self._encoding)
            head = next(blocks, "")
            start, whole = head[:BLOCK_CHARS], chain([head], blocks)
            phh = _PHH.search(start) is not None
            if not phh and (hands := self._site_hands(start, whole, file)):
                self._histories += 1
                yield from hands
            elif phh or file.lower().endswith(SUFFIXES):
                self._histories += 1
                yield from read_finished(file, whole)
            elif named:
                yield from self._skip(file, UNKNOWN_FORMAT if head else "This file is empty.")
            else:
                yield Ignored(file)
        except OSError as error:
            yield from self._skip(file, f"Cannot read this file: {error.strerror}.")
        except UnicodeError:
            yield from self._skip(file, f"This file is not in the encoding {self._encoding}.")

    def _site_hands(self, start: str, blocks: Iterable[str], file: str) -> Iterator[Item] | None:
        from feltwork.history import sites  # late: an import of PHH alone starts sooner without it

        if not sites.recognise(start):
            return None
        lines = chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)
        return sites.read_site(lines, file, self._game, self.notes.append)

    def _skip(self, file: str, reason: str) -> list[Item]:
        self._histories += 1
        return [Skipped(file=file, line=1, reason=reason)]


def _archive_kind(head: bytes) -> str:
    if head.startswith(_ZIP):
        return "an archive inside an archive"
    kinds = (kind for magic, kind in _OTHER_ARCHIVES.items() if head.startswith(magic))
    return next((f"a {kind} file, and only zip archives are read" for kind in kinds), "")


def _excess(entries: list[zipfile.ZipInfo], packed_bytes: int) -> str:
    """The limit that an archive is past. No entry is ever read beyond the size that it declares."""
    size = sum(entry.file_size for entry in entries)
    if len(entries) > ARCHIVE_LIMIT_FILES:
        return f"hold {ARCHIVE_LIMIT_FILES:,} files at most"
    if size > ARCHIVE_LIMIT_BYTES:
        return f"unpack to {ARCHIVE_LIMIT_BYTES // 10**9} GB at most"
    if size > max(SMALL_ARCHIVE_BYTES, ARCHIVE_LIMIT_RATIO * packed_bytes):
        return f"unpack to {ARCHIVE_LIMIT_RATIO} times its size at most"
    return ""


def _size(file: str) -> int:
    try:
        return os.path.getsize(file)
    except OSError:
        return 0
