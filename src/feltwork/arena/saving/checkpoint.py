"""Saves each finished sitting of a run, so that a run which was stopped can go on."""

import logging
import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, Self, TypeAlias

from platformdirs import user_state_path

from feltwork.arena.saving.fingerprint import differences, fingerprint
from feltwork.arena.saving.journal import Journal, read_head
from feltwork.entrants.entrant import Entrant
from feltwork.errors import InputError
from feltwork.machine import pick_seed
from feltwork.text import quote
from feltwork.workers.codec import decode, encode

State: TypeAlias = str | PathLike[str] | bool  # True: a new file in the user's state folder
KEPT_RUNS = 20  # unfinished ones of each command, in that folder

_log = logging.getLogger("feltwork")


def runs_folder() -> Path:
    with suppress(RuntimeError):  # with no home, platformdirs raises this or leaves the `~` in
        if (folder := user_state_path("feltwork", appauthor=False)).is_absolute():
            return folder / "runs"
    raise InputError("There is no home folder for saved runs. Name a file with --state.")


class Checkpoint:
    """Use in a `with` block, and `replay` before any `add`. A run that ends well leaves no file.

    The file holds what the workers handed in. A resumed run adds that up again with the same code,
    so its result, files and records are those of an unbroken run.
    """

    def __init__(
        self,
        command: str,
        entrants: Sequence[Entrant],
        seed: int | None,
        settings: Mapping[str, object],
        state: State,
        resume: bool,
    ) -> None:
        """`settings` are all that decide the result, beside the bots and the seed."""
        if not isinstance(state, bool | str | PathLike):
            raise InputError(f"state must be a file's path, True or False, not {quote(state)}.")
        self.seed, self.started, self.resumed = pick_seed(seed), datetime.now(UTC), resume
        self._clock, self._earlier_seconds = perf_counter(), 0.0
        self._wanted, self._named = bool(state or resume), not isinstance(state, bool)
        self._journal: Journal | None = None
        # Hands compress well and luck does not. Each sitting of `leaks` holds example hands.
        self._compress = bool(settings.get("save")) or command == "leaks"
        self._empty = not resume
        if not self._wanted:
            return
        own = f"{command}-{self.started:%Y-%m-%d}-{secrets.token_hex(4)}.run"
        try:
            self._path = runs_folder() / own if isinstance(state, bool) else Path(state).absolute()
        except InputError as error:
            if resume:
                raise
            self._wanted = False
            _log.warning(f"Play goes on, but is not saved. {error}")
            return
        self._head = fingerprint(command, entrants, settings)
        if resume:
            self._take_up(self._head if seed is None else {**self._head, "seed": self.seed})
        elif os.path.lexists(self._path):
            raise InputError(f"{state} is there already. Add --resume, or name another --state.")

    @property
    def seconds(self) -> float:
        """Of play, before a stop too."""
        return self._earlier_seconds + perf_counter() - self._clock

    def __enter__(self) -> Self:
        if not self._wanted:
            return self
        head = {**self._head, "seed": self.seed, "started": self.started.isoformat()}
        try:
            if not (self._named or self.resumed):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                _prune(self._head["command"])
            self._journal = Journal(self._path, None if self.resumed else head)
        except OSError as error:
            if self._named or self.resumed:
                raise InputError(
                    f"Cannot keep the run in {self._path}: {error.strerror}."
                ) from None
            self._give_up(error)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._journal:
            if kind is None or (self._empty and issubclass(kind, Exception)):
                with suppress(OSError):
                    self._path.unlink()
            self._journal.close()

    def replay(self) -> Iterator[Any]:
        if not (self.resumed and self._journal):
            return
        for record in self._journal.records():
            try:
                self._earlier_seconds, result = decode(record)
            except ValueError as error:
                raise InputError(f"{self._path} is damaged: {error}.") from None
            self._clock = perf_counter()
            yield result

    def add(self, result: object) -> None:
        if self._wanted and self._journal:
            try:
                self._journal.append(encode([self.seconds, result]), self._compress)
                self._empty = False
            except OSError as error:
                self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        """A full disk should not end a run that needs none."""
        self._wanted = False
        _log.warning(f"Play goes on, but is not saved in {self._path}: {error.strerror}.")

    def _take_up(self, wanted: Mapping[str, Any]) -> None:
        """Of the saved runs that fit, the one that got furthest."""
        found = []
        for path in [self._path] if self._named else _saved(wanted["command"]):
            try:
                head = read_head(path)
                found.append((differences(head, wanted), path.stat().st_size, path, head))
            except (InputError, OSError):
                if self._named:
                    raise
        if not found:
            raise InputError(f"There is no unfinished {wanted['command']} to resume.")
        changes, _, self._path, head = min(found, key=lambda run: (len(run[0]), -run[1]))
        if changes:
            raise InputError(f"Cannot resume the run in {self._path}: {'; '.join(changes[:5])}.")
        try:
            self.seed = pick_seed(int(head["seed"]))
            self.started = datetime.fromisoformat(head["started"])
        except (KeyError, TypeError, ValueError, OverflowError):
            raise InputError(f"{self._path} is damaged: it has no seed or no time.") from None


def _saved(command: str) -> list[Path]:
    """The latest first."""
    times = {}
    for path in runs_folder().glob(f"{command}-*.run"):
        with suppress(OSError):  # its run has just ended
            times[path] = path.stat().st_mtime
    return sorted(times, key=times.__getitem__, reverse=True)


def _prune(command: str) -> None:
    for path in _saved(command)[KEPT_RUNS:]:
        with suppress(OSError, InputError):  # one that is being played stays
            Journal(path, None).close()
            path.unlink()
