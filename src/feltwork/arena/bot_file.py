"""A user's bot file: compiled once, and run afresh for every instance of its bot."""

import sys
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType

from feltwork.errors import InputError
from feltwork.games.bot import BitBot, Bot, Player
from feltwork.text import quote, sniff_encoding, suggest

FILE_LIMIT_BYTES = 8 * 1024 * 1024

# The modules that bot files imported from their own folders. Only one folder's are visible at a
# time, so that old/util.py and new/util.py can sit at one table.
_siblings: dict[Path, dict[str, ModuleType]] = {}


@dataclass(frozen=True)
class BotFile:
    path: Path
    code: CodeType
    class_name: str

    @classmethod
    def read(cls, path: Path, class_name: str = "") -> "BotFile":
        """Compile the file without running any of it."""
        try:
            code = compile(read_source(path), str(path.absolute()), "exec", dont_inherit=True)
        except SyntaxError as error:
            raise InputError(f"{path}, line {error.lineno or 1}: {error.msg}.") from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError(f"{path} is not Python that can be compiled.") from None
        return cls(path, code, class_name)

    def load(self, base: type[Player]) -> type[Player]:
        """Run the file in a new namespace, so that no global or class attribute is shared."""
        module = ModuleType(f"_bot_{self.path.stem}")
        module.__file__ = self.code.co_filename
        sys.modules[module.__name__] = module
        folder = Path(module.__file__).parent
        _show_siblings(folder)
        before = set(sys.modules)
        exec(self.code, vars(module))
        for name in set(sys.modules) - before:
            top = name.partition(".")[0]
            if (folder / f"{top}.py").exists() or (folder / top).is_dir():
                _siblings.setdefault(folder, {})[name] = sys.modules[name]
        return self._pick(module, base)

    def _pick(self, module: ModuleType, base: type[Player]) -> type[Player]:
        bots = {
            name: value
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Player) and value not in (Bot, BitBot)
        }
        if not bots:
            raise InputError(f"{self.path} has no class that extends feltwork.{base.__name__}.")
        if self.class_name:
            if self.class_name not in bots:
                hint = suggest(self.class_name, bots)
                raise InputError(f"{self.path} has no bot {quote(self.class_name)}. {hint}")
            return bots[self.class_name]
        found = list(dict.fromkeys(bots.values()))
        found = [bot for bot in found if bot.__module__ == module.__name__] or found
        found = [bot for bot in found if issubclass(bot, base)] or found
        found = [bot for bot in found if not any(bot in other.__mro__[1:] for other in found)]
        if len(found) > 1:
            names = ", ".join(bot.__name__ for bot in found)
            example = f"{self.path}:{found[0].__name__}"
            raise InputError(f"{self.path} has several bots ({names}). Name one, as in {example}.")
        return found[0]


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(FILE_LIMIT_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > FILE_LIMIT_BYTES:
        raise InputError(f"{path} is over the limit of {FILE_LIMIT_BYTES >> 20} MB for a bot.")
    return raw.decode(sniff_encoding(raw), errors="replace")


def _show_siblings(folder: Path) -> None:
    for modules in _siblings.values():
        for name in modules:
            sys.modules.pop(name, None)
    sys.modules.update(_siblings.get(folder, {}))
    if str(folder) in sys.path:
        sys.path.remove(str(folder))
    sys.path.insert(0, str(folder))
