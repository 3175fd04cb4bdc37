"""Reads text files of a bounded size, and replaces files only with whole ones."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO

from feltwork.errors import InputError
from feltwork.text import sniff_encoding

_OWNER_ONLY, _ANYONE = 0o600, 0o666  # permissions, before the umask
_DRAFT_NAME_CHARS = 40  # taken from the file's name, which may itself be as long as a name can be


def read_text(path: str | os.PathLike[str], what: str, limit_bytes: int) -> str:
    """The text of a small file, in whichever usual encoding it was saved.

    Raises an InputError that names `what` it is, such as `rules file`, if it cannot be read or is
    over `limit_bytes`.
    """
    try:
        with open(path, "rb") as file:
            raw = file.read(limit_bytes + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise InputError(f"Cannot read the {what} {path}: {why}.") from None
    if len(raw) > limit_bytes:
        limit = f"{limit_bytes >> 20} MB" if limit_bytes >> 20 else f"{limit_bytes >> 10} KB"
        raise InputError(f"{path}: The {what} may have {limit} at most.")
    return raw.decode(sniff_encoding(raw), errors="replace")


def sha256_of(path: str | os.PathLike[str]) -> str | None:
    """The SHA-256 of a regular file in hexadecimal, or None if there is none to read."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file_digest(file, "sha256").hexdigest()
    return None


@contextmanager
def atomic_write(path: str | os.PathLike[str], *, private: bool = False) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` when the block ends without an error.

    Until then, and after any error, a file that is there stays as it is. A symbolic link is
    followed and the old file's permissions are kept; only its owner may read a `private` file.
    An OSError is raised as an InputError that names `path`.
    """
    with _naming(path):
        draft = _Draft(path, private=private)
        try:
            yield draft.file
            draft.commit()
        finally:
            draft.discard()


class GrowingFile:
    """A text file that a run writes as it goes. It is made by the first `write`.

    A new file grows in place, so a killed run loses nothing. An old one is replaced by `close`,
    and stays as it is if a write fails or the process is killed.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        self._draft: _Draft | None = None
        self._whole_bytes = 0

    def write(self, text: str) -> None:
        """Add `text` as UTF-8, all of it or none. Raises InputError if it cannot be written."""
        with _naming(self._path):
            if self._draft is None:
                self._draft = _Draft(self._path, in_place=not os.path.exists(self._path))
            try:
                written = self._draft.file.write(text.encode())
                self._draft.file.flush()
            except OSError:
                self._draft.discard(keep_bytes=self._whole_bytes)
                raise
            self._whole_bytes += written

    def close(self) -> None:
        """Put what was written in the old file's place."""
        if self._draft is not None and not self._draft.file.closed:
            with _naming(self._path):
                try:
                    self._draft.commit()
                finally:
                    self._draft.discard()


class _Draft:
    """An open file beside its target. A pipe or a device cannot be replaced, and is written to."""

    def __init__(
        self, path: str | os.PathLike[str], *, private: bool = False, in_place: bool = False
    ) -> None:
        self._special = os.path.exists(path) and not os.path.isfile(path)
        self._target = self._path = Path(path if self._special else os.path.realpath(path))
        self._private = private
        if not (in_place or self._special):
            name = f".{self._target.name[:_DRAFT_NAME_CHARS]}.{secrets.token_hex(4)}.part"
            self._path = self._target.with_name(name)
        mode = _OWNER_ONLY if private else _ANYONE
        self.file = open(self._path, "wb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115

    def commit(self) -> None:
        self.file.flush()
        if not self._special:
            os.fsync(self.file.fileno())  # else a power cut could leave the new name with no data
        self.file.close()
        if self._path != self._target:
            if not self._private:
                with suppress(OSError):  # there is no old file, or its disk has no permissions
                    shutil.copymode(self._target, self._path)
            self._path.replace(self._target)

    def discard(self, keep_bytes: int | None = None) -> None:
        """Remove what was not committed. A file written in place is cut back to `keep_bytes`."""
        with suppress(OSError):  # closing retries the write that failed
            self.file.close()
        with suppress(OSError):
            if self._path != self._target:
                self._path.unlink()
            elif keep_bytes is not None:
                os.truncate(self._path, keep_bytes)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror or error}.") from None
