"""Where bots' prints go: to standard error, so that they never corrupt a report."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class _Outlet:
    """A stream that a bot cannot close, and that does not fail once nobody reads it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except BrokenPipeError:
            _discard_the_rest()
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except BrokenPipeError:
            _discard_the_rest()

    def close(self) -> None:
        self.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _discard_the_rest() -> None:
    with open(os.devnull, "wb") as nowhere:
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    sys.stdout.flush()
    kept, outlet = os.dup(1), cast(TextIO, _Outlet(sys.stderr))
    os.dup2(2, 1)
    try:
        with redirect_stdout(outlet), redirect_stderr(outlet):
            yield
    finally:
        _Outlet(sys.stdout).flush()
        os.dup2(kept, 1)
        os.close(kept)
