"""Reads a submission into a working copy, and says what bot it holds."""

import json
import os
import shutil
import tempfile
import weakref
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from feltwork.entrants.adapters import pokerbots
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.program import Program, is_program
from feltwork.entrants.submissions.entry import find_entry, is_python_bot
from feltwork.entrants.submissions.manifest import MANIFESTS, POKERBOTS, Manifest, read_manifest
from feltwork.entrants.submissions.working_copy import copy_submission
from feltwork.errors import InputError
from feltwork.text import printable, quote

PREFIX = "submission:"

Source: TypeAlias = BotFile | Program | str


class _TemporaryFolder:
    """It is removed when the process that made it drops it. A fork or a pickle does not own it."""

    def __init__(self) -> None:
        try:
            self.path = Path(tempfile.mkdtemp(prefix="feltwork-work-")).resolve()
        except OSError as error:
            raise InputError(f"Cannot make a working folder: {error.strerror}.") from None
        weakref.finalize(self, _remove, self.path, os.getpid())

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self.path),)


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


@dataclass(frozen=True, kw_only=True)
class Submission:
    """Where a submitted bot came from, and where it plays."""

    origin: Path  # the folder or the zip, as the user named it
    entry: Path  # its bot's file or its manifest, within `origin`
    digest: str  # of all its files
    copy: str  # the working copy of `origin`
    folder: str  # within `copy`: where it is built and run
    build: tuple[str, ...] = ()
    lifetime: object = field(default=None, compare=False, repr=False)  # of `copy`

    @property
    def file(self) -> Path:
        """The entry as the user knows it, such as `entries/ann.zip/src/bot.py`."""
        return self.origin / self.entry

    def as_submitted(self, text: str) -> str:
        """`text`, such as a traceback, with the paths of the working copy as the user's own."""
        return text.replace(self.copy, str(self.origin))


def is_submission(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a folder or a .zip file."""
    return os.path.isdir(path) or (Path(path).suffix.lower() == ".zip" and os.path.isfile(path))


def has_manifest(folder: str | os.PathLike[str]) -> bool:
    """Whether a folder says at its top that it is one bot."""
    return any(os.path.isfile(Path(folder, name)) for name in MANIFESTS)


def name_of(origin: Path) -> str:
    """The name of the entrant in a folder or a zip."""
    place = Path(os.path.abspath(origin))
    return place.name if os.path.isdir(origin) else place.stem


def read_submission(origin: Path) -> tuple[Submission, Source, dict[str, str]]:
    """A fresh working copy of a folder or a zip, with the source and the options of its bot.

    None of its code is run. Raises InputError with the reason if it holds no bot that can be read.
    """
    lifetime = _TemporaryFolder()
    (copy := lifetime.path / "submission").mkdir()
    digest = copy_submission(origin, copy)
    try:
        entry = find_entry(copy)
    except InputError as error:
        raise InputError(f"{printable(str(origin))}: {error}") from None
    submission = Submission(
        origin=origin,
        entry=entry.relative_to(copy),
        digest=digest,
        copy=str(copy),
        folder=str(entry.parent),
        lifetime=lifetime,
    )
    try:
        if entry.name in MANIFESTS:
            return _by_manifest(submission, entry)
        return submission, _source(submission, entry, ""), {}
    except InputError as error:
        raise InputError(submission.as_submitted(str(error))) from None


def _by_manifest(submission: Submission, path: Path) -> tuple[Submission, Source, dict[str, str]]:
    manifest = read_manifest(path)
    submission = replace(submission, build=manifest.build, folder=str(path.parent))
    if path.name == POKERBOTS:
        return submission, pokerbots.SOURCE, {"command": json.dumps(manifest.run)}
    if manifest.run:
        return submission, Program(manifest.run, submission.folder), {}
    entry, class_name = _named_entry(manifest, path, Path(submission.copy))
    submission = replace(submission, entry=entry.relative_to(submission.copy))
    if entry.name == POKERBOTS:
        return _by_manifest(submission, entry)
    return submission, _source(submission, entry, class_name), {}


def _named_entry(manifest: Manifest, path: Path, copy: Path) -> tuple[Path, str]:
    file, _, class_name = manifest.entry.partition(":")
    entry = Path(os.path.realpath(path.parent / file))
    if not entry.is_relative_to(copy):
        raise InputError(f"{path}: The entry {quote(file)} leaves its folder.")
    if not os.path.isfile(entry):
        hint = " For a file that the build makes, use run." if manifest.build else ""
        raise InputError(f"{path}: There is no file {quote(file)}.{hint}")
    return entry, class_name


def _source(submission: Submission, entry: Path, class_name: str) -> BotFile | Program:
    if class_name or is_python_bot(entry):
        return replace(BotFile.read(entry, class_name), path=submission.file)
    if not is_program(entry):
        raise InputError(f"{entry} has no #! line. Add one, or give its command as run.")
    return Program((f"./{os.path.relpath(entry, submission.folder)}",), submission.folder)
