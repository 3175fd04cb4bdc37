"""A bot that is a program in any language: `cmd:./mybot --fast`."""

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
        if not shutil.which(first := words[0]):
            if not os.path.isfile(first):
                raise InputError(f"There is no program {quote(first)}.")
            if os.access(first, os.X_OK):
                raise InputError(f"For a program in this folder, write {quote(f'./{first}')}.")
            raise InputError(
                f"{quote(first)} is not executable. Use chmod +x, or name what runs it, "
                f'as in "{PREFIX}node mybot.js".'
            )
        return cls(tuple(words), os.getcwd())

    @property
    def argv(self) -> tuple[str, ...]:
        """What to run. For a script saved on Windows, the system would look for `node\\r`."""
        if os.sep in (first := self.words[0]):
            with suppress(OSError), Path(self.folder, first).open("rb") as file:
                line = file.readline(SHEBANG_LIMIT_BYTES)
                if line.startswith(b"#!") and line.endswith(b"\r\n") and b"\0" not in line:
                    return (*os.fsdecode(line[2:]).strip().split(maxsplit=1), *self.words)
        return self.words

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
