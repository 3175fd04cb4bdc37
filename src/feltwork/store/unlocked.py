"""Reads a store without write permission, and notices when someone else changes it.

SQLite's locks live in side files that such a reader cannot make. Its `immutable` mode reads without
them, but mixes old pages with new ones if the file changes. So each row is checked before use.
"""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from feltwork.errors import InputError


class UnlockedConnection(sqlite3.Connection):
    """A read-only connection whose queries raise InputError once the file has changed."""

    def __init__(self, path: Path) -> None:
        self._name, self._file = path, path.absolute()
        self._opened = self._version()
        uri = f"{self._file.as_uri()}?mode=ro&immutable=1"
        super().__init__(uri, isolation_level=None, check_same_thread=False, uri=True)

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        """As in `sqlite3`, but refused if the file has changed since it was opened."""
        cursor = _Cursor(self)
        self.checked(lambda: cursor.execute(sql, parameters))
        return cursor

    def checked(self, read: Callable[[], Any]) -> Any:
        """What `read` returns or raises, unless the file has changed since it was opened."""
        try:
            return read()
        finally:
            if self._version() != self._opened:
                raise InputError(
                    f"Another program wrote to {self._name} while it was being read. The store is "
                    "sound: try again. With write permission for it and its folder, you could read "
                    "while others write."
                ) from None

    def _version(self) -> tuple[int, int]:
        status = os.stat(self._file)
        return status.st_mtime_ns, status.st_size


class _Cursor(sqlite3.Cursor):
    def __init__(self, connection: UnlockedConnection) -> None:
        super().__init__(connection)
        self._checked = connection.checked

    def __next__(self) -> Any:
        return self._checked(super().__next__)

    def fetchone(self) -> Any:
        return self._checked(super().fetchone)

    def fetchall(self) -> Any:
        return self._checked(super().fetchall)
