"""Copies a submission's folder, or unpacks its zip, into a working folder. Nothing in it is run."""

import lzma
import os
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from io import FileIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from feltwork.errors import InputError
from feltwork.files import sha256_of
from feltwork.text import printable, quote

LIMIT_BYTES = 256 << 20  # of a zip, and of a submission's files together
LIMIT_FILES = 10_000
LIMIT_DEPTH = 40  # in folders
LINK_LIMIT_BYTES = 4_096
# What tools leave in a folder. It is no part of a submission, and nor is a virtual environment.
LITTER = {".git", ".DS_Store", "__MACOSX", "__pycache__"}
_VIRTUAL_ENVIRONMENT_MARK = "pyvenv.cfg"
_OWNER_MAY_RUN = 0o700  # for every file, since zips and uploads lose the run bit
_BAD_ZIP = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError),
    *(NotImplementedError, RuntimeError, UnicodeError),
)


class _Member(NamedTuple):
    """A folder, a file or a symbolic link of a submission."""

    place: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # of a file
    target: str | None = None  # of a link


def copy_submission(source: Path, copy: Path) -> str:
    """Fill the empty folder `copy` from a folder or a zip, and return a SHA-256 of its contents.

    Raises InputError if the submission cannot be read, is too large, or has a path that leaves it.
    """
    try:
        with ExitStack() as stack:
            if source.is_dir():
                found = _in_folder(source, source)
            else:
                _check_size(source.stat().st_size)
                found = _in_zip(stack.enter_context(zipfile.ZipFile(source)))
            members = list(islice(found, LIMIT_FILES + 1))
            if len(members) > LIMIT_FILES:
                raise InputError(f"It has more than {LIMIT_FILES:,} files and folders.")
            _check_size(sum(member.size for member in members))
            return _write(sorted(members, key=lambda member: member.place), copy)
    except InputError as error:
        raise InputError(f"{printable(str(source))}: {error}") from None
    except OSError as error:
        file = f" ({quote(os.path.basename(error.filename))})" if error.filename else ""
        why = error.strerror or error
        raise InputError(printable(f"Cannot copy {source}: {why}{file}.")) from None
    except (*_BAD_ZIP, ValueError) as error:
        why = "it has a password" if "password" in str(error) else str(error) or "it is cut off"
        raise InputError(printable(f"Cannot unpack {source}: {why}.")) from None


def _check_size(size_bytes: int) -> None:
    if size_bytes > LIMIT_BYTES:
        held = -(-size_bytes >> 20)
        raise InputError(f"It holds {held:,} MB, and a submission may have {LIMIT_BYTES >> 20}.")


def _in_folder(folder: Path, top: Path) -> Iterator[_Member]:
    for path in folder.iterdir():
        place, status = _inside(path.relative_to(top).as_posix()), path.lstat()
        if path.name in LITTER:
            continue
        if stat.S_ISLNK(status.st_mode):
            yield _Member(place, target=os.readlink(path))
        elif stat.S_ISREG(status.st_mode):
            yield _Member(place, status.st_size, partial(FileIO, path))
        elif stat.S_ISDIR(status.st_mode) and not (path / _VIRTUAL_ENVIRONMENT_MARK).exists():
            yield _Member(place)
            yield from _in_folder(path, top)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[_Member]:
    # Some Windows programs write backslashes.
    entries = [(info, info.filename.replace("\\", "/")) for info in archive.infolist()]
    places = [_inside(name) for _, name in entries]
    virtual = {p.parent for p in places if p.name == _VIRTUAL_ENVIRONMENT_MARK and p.parent.parts}
    for (info, name), place in zip(entries, places, strict=True):
        if LITTER.intersection(place.parts) or virtual.intersection([place, *place.parents]):
            continue
        if name.endswith("/"):
            yield _Member(place)
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as link:
                yield _Member(place, target=os.fsdecode(link.read(LINK_LIMIT_BYTES)))
        else:  # zipfile reads no more than the size that is declared
            yield _Member(place, info.file_size, partial(archive.open, info))


def _inside(name: str) -> PurePosixPath:
    place = PurePosixPath(name)
    if place.is_absolute() or ".." in place.parts or re.match("[A-Za-z]:/", name):
        raise InputError(f"The path {quote(name)} leaves its folder.")
    if len(place.parts) > LIMIT_DEPTH:
        raise InputError(f"Its folders are nested more than {LIMIT_DEPTH} deep.")
    return place


def _write(members: list[_Member], copy: Path) -> str:
    """Links are made last, so that nothing is written through one."""
    digest = sha256()
    for place, _, opener, target in members:
        path = copy / place
        (path.parent if opener or target is not None else path).mkdir(parents=True, exist_ok=True)
        if opener:
            with opener() as original, path.open("wb") as file:
                shutil.copyfileobj(original, file)
            path.chmod(_OWNER_MAY_RUN)
        if opener or target is not None:
            digest.update(ascii((str(place), sha256_of(path), target)).encode())
    links = {copy / member.place: member.target for member in members if member.target is not None}
    for path, target in links.items():
        path.symlink_to(target)
    for path in links:
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(copy)):
            raise InputError(f"The link {quote(str(path.relative_to(copy)))} leaves its folder.")
    return digest.hexdigest()
