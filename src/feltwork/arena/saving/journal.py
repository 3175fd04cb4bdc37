"""A file that only grows: a line of JSON, then records that each carry a length and a checksum."""

import fcntl
import json
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from feltwork.errors import InputError
from feltwork.text import quote

FORMAT, VERSION = "feltwork run", 1
HEAD_LIMIT_BYTES = 16 << 20
_LENGTH = struct.Struct("<Q")


def read_head(path: Path) -> dict[str, Any]:
    try:
        if not path.is_file():
            raise InputError(f"There is no saved run at {path}.")
        with path.open("rb") as file:
            line = file.readline(HEAD_LIMIT_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        head = json.loads(line) if line.endswith(b"\n") else None
    except (ValueError, RecursionError):
        head = None
    if not isinstance(head, dict) or head.get("format") != FORMAT:
        raise InputError(f"{path} is not a saved run, or its start is damaged.")
    if (version := head.get("version")) != VERSION:
        raise InputError(f"{path} has version {quote(version)}, and this feltwork reads {VERSION}.")
    return head


class Journal:
    """Holds the file's lock until it is closed. Its methods raise OSError."""

    def __init__(self, path: Path, head: Mapping[str, object] | None) -> None:
        """With a `head` the file is made, and without one it is opened."""
        flags = os.O_RDWR if head is None else os.O_RDWR | os.O_CREAT | os.O_EXCL
        # Only its owner may read it: the seed gives away the cards to come.
        self._file = open(os.open(path, flags, 0o600), "r+b", buffering=0)  # noqa: SIM115
        try:
            # Unlike flock's, this lock is not shared with forked workers, who might outlive us.
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if head is not None:
                line = json.dumps({"format": FORMAT, "version": VERSION, **head})
                self._write(f"{line}\n".encode())
        except OSError as error:
            self.close()
            if head is not None:  # a full disk still lets an empty file be made
                path.unlink()
            elif isinstance(error, BlockingIOError | PermissionError):
                raise InputError(f"The run in {path} is still being played.") from None
            raise

    def records(self) -> Iterator[bytes]:
        """Those that are whole. Read to the end before appending: the rest is then cut off."""
        size = os.fstat(self._file.fileno()).st_size
        with open(self._file.fileno(), "rb", closefd=False) as file:
            end = len(file.readline())
            while end + _LENGTH.size <= size:
                (length,) = _LENGTH.unpack(file.read(_LENGTH.size))
                try:
                    record = zlib.decompress(file.read(length if length <= size - end else 0))
                except zlib.error:
                    break
                end = file.tell()
                yield record
        self._file.truncate(end)
        self._file.seek(end)

    def append(self, record: bytes, compress: bool) -> None:
        data = zlib.compress(record, int(compress))  # at level 0 this only adds the checksum
        self._write(_LENGTH.pack(len(data)) + data)

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]
