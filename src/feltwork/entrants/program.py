"""A bot that is a program in any language: `cmd:./mybot --fast`."""

import codecs
import os
import shlex
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from feltwork.errors import InputError
from feltwork.text import quote

PREFIX = "cmd:"
SHEBANG_LIMIT_BYTES = 256
_BINARY_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
_LIBRARY_SUFFIXES = {".so", ".dylib", ".o", ".node"}


def interpreter_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """The words of a script's `#!` line. Empty for any other file."""
    line = _first_line(path).removeprefix(codecs.BOM_UTF8)
    if not line.startswith(b"#!") or b"\0" in line:
        return ()
    return tuple(os.fsdecode(line[2:]).strip().split(maxsplit=1))


def is_program(path: Path) -> bool:
    """Whether a file is a script with a `#!` line, or a binary that may be run."""
    # On some disks every file counts as executable, so the first bytes must agree.
    binary = os.access(path, os.X_OK) and _first_line(path).startswith(_BINARY_STARTS)
    return bool(interpreter_of(path)) or (binary and _LIBRARY_SUFFIXES.isdisjoint(path.suffixes))


def _first_line(path: str | os.PathLike[str]) -> bytes:
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.readline(SHEBANG_LIMIT_BYTES)
    return b""


@dataclass(frozen=True)
class Program:
    words: tuple[str, ...]
    folder: str  # in which it runs

    @classmethod
    def read(cls, command: str) -> "Program":
        """Words are split as a shell would split them, but no shell runs and nothing expands."""
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"Cannot read the command {quote(command)}: {error}.") from None
        if not words or "\0" in command:
            raise InputError(f"Write a program after {PREFIX}, as in {PREFIX}./mybot.")
        first = words[0]
        if not (shutil.which(first) or (os.sep in first and interpreter_of(first))):
            if not os.path.isfile(first):
                raise InputError(f"There is no program {quote(first)}.")
            if os.access(first, os.X_OK) or interpreter_of(first):
                raise InputError(f"For a program in this folder, write {quote(f'./{first}')}.")
            raise InputError(
                f"{quote(first)} is not executable. Use chmod +x, or name what runs it, "
                f'as in "{PREFIX}node mybot.js".'
            )
        return cls(tuple(words), os.getcwd())

    @property
    def argv(self) -> tuple[str, ...]:
        """What to run. A `#!` line is read here, so a script needs no run bit or Unix line end."""
        first = self.words[0]
        return (*(interpreter_of(Path(self.folder, first)) if os.sep in first else ()), *self.words)

    @property
    def file(self) -> Path | None:
        """The bot's own file: `bot.js` in `node bot.js`, and `./bot` in `./bot table.bin`."""
        first = self.words[0]
        own = [first] if os.sep in first and not os.path.isabs(first) else []
        paths = (Path(self.folder, word) for word in (*own, *self.words[1:], first))
        return next(filter(os.path.isfile, paths), None)

    @property
    def name(self) -> str:
        return (self.file or Path(self.words[0])).stem

    def __str__(self) -> str:
        return PREFIX + shlex.join(self.words)
