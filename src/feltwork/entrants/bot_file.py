"""A user's bot file: compiled once, and run afresh for every instance of its bot."""

import ast
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from feltwork.entrants.adapters.pypokerengine import FACTORY, adapted, is_player_class
from feltwork.entrants.import_scope import scope_of
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.games.bot import BitBot, Bot, Player
from feltwork.games.learning.batch_bot import BatchBot
from feltwork.text import quote, suggest
from feltwork.workers.fault import is_installed, is_ours

FILE_LIMIT_BYTES = 8 * 1024 * 1024
MODULE_PREFIX = "_bot_"
_BASES = (Bot, BitBot, BatchBot)


class _Run(ModuleType):
    """One run of a bot file. All runs have one name, and `sys.modules` holds only the latest.

    So that `pickle` finds an instance's own classes, a name is looked up in the run that asks.
    """

    def __getattribute__(self, name: str) -> Any:
        own_name = super().__getattribute__("__name__")
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame.f_globals.get("__name__") == own_name and name in frame.f_globals:
                return frame.f_globals[name]
        return super().__getattribute__(name)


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
        module = _Run(MODULE_PREFIX + self.path.stem.replace(".", "_"))
        folder = scope_of(os.path.dirname(self.code.co_filename))
        folder.show()
        vars(module).update(__file__=self.code.co_filename, __builtins__=folder.builtins)
        sys.modules[module.__name__] = module
        exec(self.code, vars(module))
        return self._pick(module, base)

    def place_of(self, error: BaseException) -> str:
        """`bot.py, line 2: helper.py, line 9: `, as far as the error came from this folder."""
        own = Path(self.code.co_filename)
        lines = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            lines.append((error.filename, error.lineno))
        places = {
            self.path.parent / Path(file).relative_to(own.parent): line
            for file, line in lines
            if Path(file).is_relative_to(own.parent)
            and not (is_installed(file.removeprefix(str(own.parent))) or is_ours(file))
        }
        return "".join(f"{path}, line {line}: " for path, line in places.items())

    def _pick(self, module: ModuleType, base: type[Player]) -> type[Player]:
        bots = {
            name: value
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Player) and value not in _BASES
        }
        if bots:
            return self._choose(bots, module, base)
        if players := {name: c for name, c in vars(module).items() if is_player_class(c)}:
            if callable(factory := vars(module).get(FACTORY)) and not self.class_name:
                return adapted(factory)
            return adapted(self._choose(players, module, object))
        raise InputError(f"{self.path} has no class that extends feltwork.{base.__name__}.")

    def _choose(self, bots: dict[str, type[Any]], module: ModuleType, base: type) -> type[Any]:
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
    return read_text(path, "bot file", FILE_LIMIT_BYTES)


def syntax_tree(path: Path) -> ast.Module | None:
    """None if the file cannot be read as Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(read_source(path))
    except (InputError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imports_in(path: Path, top_level_only: bool = False) -> Iterator[tuple[str, str]]:
    """Each absolute import of a file, as the module and the name that is taken from it, if any."""
    tree = syntax_tree(path) or ast.parse("")
    for node in tree.body if top_level_only else ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from ((node.module, alias.name) for alias in node.names)
