"""A run's work and its bots' files, packed for another machine and unpacked there.

Each file keeps its whole path, under a temporary root. So relative paths work as they did at home,
and a traceback reads the same once the root is cut from it.
"""

import io
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import cloudpickle

from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import Program
from feltwork.entrants.source_scan import code_files, option_files, quoted_files
from feltwork.errors import InputError
from feltwork.text import printable
from feltwork.workers.codec import decode, encode
from feltwork.workers.fault import is_installed, is_ours
from feltwork.workers.pickling import by_value, pickled
from feltwork.workers.worker import Work

LIMIT_BYTES = 256 << 20
LIMIT_FILES = 10_000


def pack(work: Work) -> bytes:
    """Pickles go only this way, from the user to the workers."""
    entrants: list[Entrant] = []

    def set_aside(item: object) -> int | None:
        if not isinstance(item, Entrant):
            return None
        entrants.append(item)
        return len(entrants) - 1

    pickler = cloudpickle.Pickler(file := io.BytesIO())
    pickler.persistent_id = set_aside
    pickler.dump(work)
    bots = list(map(_by_value, entrants))
    return encode([_versions(), os.getcwd(), _files(entrants), bots, file.getvalue()])


def unpack(bundle: bytes, root: str) -> Work:
    """Write the files under `root`, and move to the copy of the user's working folder."""
    versions, folder, files, bots, wrapped = decode(bundle)
    if versions != _versions():
        raise InputError(f"A worker has {_versions()}, but this machine has {versions}.")
    for name, (data, mode) in files.items():
        (path := Path(root + name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        path.chmod(mode)
    os.makedirs(root + folder, exist_ok=True)
    os.chdir(root + folder)
    try:
        entrants = [_moved(pickle.loads(bot), root) for bot in bots]
    except ImportError as error:
        raise InputError(f"A worker cannot load a bot: {error}.") from None

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> Entrant:
            return entrants[pid]

    work: Work = Unpickler(io.BytesIO(wrapped)).load()
    return work


def _versions() -> str:
    return "feltwork {} on Python {}.{}".format(version("feltwork"), *sys.version_info)


def _by_value(entrant: Entrant) -> bytes:
    with by_value(_own_modules(entrant.source)):
        try:
            return pickled(entrant)
        except Exception as error:
            name = printable(entrant.name)
            raise InputError(f"Cannot send {name} to a cluster ({error}). Use a file.") from None


def _own_modules(source: object) -> Iterator[Any]:
    """Those of a bot's class that are the user's own, which no worker could import."""
    parts = list(source.__mro__) if isinstance(source, type) else []
    if isinstance(source, BotObject):
        parts = source.parts()
    for name in {part.__module__ for part in parts}:
        file = getattr(sys.modules.get(name), "__file__", None)
        if file and not (is_installed(file) or is_ours(file) or name in sys.stdlib_module_names):
            yield sys.modules[name]


def _files(entrants: list[Entrant]) -> dict[str, tuple[bytes, int]]:
    files: dict[str, tuple[bytes, int]] = {}
    size = 0
    for entrant in entrants:
        for path in _needed_by(entrant):
            if (name := os.path.abspath(path)) in files:
                continue
            with suppress(OSError):  # the bot will say what it misses
                status = path.stat()
                if (size := size + status.st_size) > LIMIT_BYTES or len(files) >= LIMIT_FILES:
                    raise InputError(
                        f"With {printable(f'{path}, which {entrant.name}')} names, the bots' files "
                        f"pass the limit of {LIMIT_BYTES >> 20} MB or {LIMIT_FILES:,} files. "
                        "Put it on each worker, and write its absolute path in the bot."
                    )
                files[name] = path.read_bytes(), status.st_mode & 0o700 | 0o600
    return files


def _needed_by(entrant: Entrant) -> Iterator[Path]:
    if entrant.submission:
        return filter(os.path.isfile, Path(entrant.submission.copy).rglob("*"))
    code = code_files(entrant)
    return chain(code, option_files(entrant), *map(quoted_files, code))


def _moved(entrant: Entrant, root: str) -> Entrant:
    def copy_of(word: str) -> str:
        copies = (root + word, root + os.path.abspath(word)) if os.path.isabs(word) else ()
        return next(filter(os.path.isfile, copies), word)

    source = entrant.source
    if isinstance(source, Program):
        source = Program(tuple(map(copy_of, source.words)), root + source.folder)
    elif isinstance(source, BotFile):
        with suppress(InputError):  # a league's entry that does not compile, and never plays
            source = replace(source, code=BotFile.read(Path(copy_of(source.code.co_filename))).code)
    options = {key: copy_of(value) for key, value in entrant.options.items()}
    if submission := entrant.submission:
        submission = replace(
            submission, copy=root + submission.copy, folder=root + submission.folder
        )
    return replace(entrant, source=source, options=options, submission=submission)
