"""Each isolated bot's output, kept up to a size. Its instances in all workers share a file."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from feltwork.errors import InputError
from feltwork.text import printable

NAME_LIMIT_CHARS = 50  # of up to four bytes each, in a file's name
STDERR = 2
_FULL = b"\n[The log is full: later output is dropped.]\n"
_APPEND = os.O_WRONLY | os.O_APPEND | os.O_NOFOLLOW


def file_stems(names: Iterable[str]) -> list[str]:
    """For each bot's name, one that is safe for a file, and unlike the others on any disk."""
    stems: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[^\w#=,+-]+", "_", name)[:NAME_LIMIT_CHARS].strip("_") or "bot"
        while stem.casefold() in stems:
            stem += "_"
        stems[stem.casefold()] = stem
    return list(stems.values())


def plan_logs(
    names: Iterable[str], folder: str | os.PathLike[str] | None, keep: bool = False
) -> list[str]:
    """A path for each bot's log, cleared unless it is to be kept. Only output makes the file."""
    files = [f"{stem}.log" for stem in file_stems(names)]
    if folder is None:
        place = Path(tempfile.gettempdir(), f"feltwork-logs-{secrets.token_hex(6)}")
        return [str(place / file) for file in files]
    try:
        (place := Path(folder).absolute()).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=place).close()
        for file in () if keep else files:
            (place / file).unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise InputError(f"Cannot keep logs in {printable(str(folder))}: {why}.") from None
    return [str(place / file) for file in files]


class Log:
    """With no path, output goes to standard error. A log that cannot be written stops no game."""

    def __init__(self, path: str, limit_bytes: int) -> None:
        self._path, self._limit = path, limit_bytes
        self._full = bool(path) and not limit_bytes

    def write(self, data: bytes) -> None:
        if self._full:
            return
        try:
            if self._path:
                self._append(data)
            else:
                os.write(STDERR, data)
        except OSError:
            self._full = True

    def _append(self, data: bytes) -> None:
        with open(self._open(), "wb") as file:
            room = self._limit - os.fstat(file.fileno()).st_size
            self._full = len(data) >= room
            if room > 0:
                file.write(data[:room] + _FULL if self._full else data)

    def _open(self) -> int:
        with suppress(FileNotFoundError):
            return os.open(self._path, _APPEND)
        os.makedirs(os.path.dirname(self._path), 0o700, exist_ok=True)
        with suppress(FileExistsError):  # else another worker was first
            os.close(os.open(self._path, _APPEND | os.O_CREAT | os.O_EXCL, 0o666))
            with suppress(OSError):
                os.write(STDERR, f"A bot's output is in {printable(self._path)}\n".encode())
        return os.open(self._path, _APPEND)
