"""The installed libraries that a bot imports. The fork server loads them once, for all."""

import ast
import importlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from feltwork.cards.card import DECK
from feltwork.entrants.bot_file import read_source
from feltwork.entrants.import_scope import is_installed
from feltwork.errors import InputError
from feltwork.games.bot import Bot, overrides
from feltwork.games.rules import Rules
from feltwork.games.table import Table

MOST_FILES = 100  # of one bot's folder, to look through
_ALWAYS = ("numpy.random:", "feltwork.entrants.loader:", "feltwork:Bot")


@cache
def imports_of(file: str) -> tuple[str, ...]:
    """The top-level imports of a file and of its helpers, as `module:name`. None of it runs."""
    folder, files, found = Path(file).parent, [Path(file)], []
    for path in files:
        for module, name in _imports(path):
            top, own = module.partition(".")[0], folder.joinpath(*module.split("."))
            if not ((folder / top).is_dir() or (folder / f"{top}.py").is_file()):
                found.append(f"{module}:{name}")
            for helper in (own.with_suffix(".py"), own / "__init__.py", own / f"{name}.py"):
                if helper not in files and len(files) < MOST_FILES and helper.is_file():
                    files.append(helper)
    return tuple(dict.fromkeys(found))


def _imports(path: Path) -> Iterator[tuple[str, str]]:
    with suppress(InputError, SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.parse(read_source(path)).body:
            if isinstance(node, ast.Import):
                yield from ((alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield from ((node.module, alias.name) for alias in node.names)


def preload(imports: Iterable[str]) -> None:
    for wanted in (*_ALWAYS, *imports):
        _preload(*wanted.split(":"))


@cache
def _preload(module: str, name: str) -> None:
    # Whatever fails here fails again in the bot's own process, which reports it.
    with suppress(Exception, SystemExit):
        if _is_library(module.partition(".")[0]) and "__main__" not in (name, *module.split(".")):
            found = getattr(
                importlib.__import__(module, fromlist=[name] if name else []), name, None
            )
            if module.startswith("feltwork") and isinstance(found, type) and issubclass(found, Bot):
                _warm_up(found())


def _warm_up(bot: Bot) -> None:
    """Fill the tables that a built-in bot makes on first use, or each fork would do that."""
    table = Table(Rules().setup([10_000] * 2), ("a", "b"), (DECK[-2:], DECK[-4:-2]), DECK[:25:5])
    while table.turn >= 0:
        view = table.view()
        view.equity()
        if overrides(type(bot), Bot, "act"):
            bot.act(view)
        table.apply(view.call())
    bot.observe(table.record().seen_by(0))


def _is_library(top: str) -> bool:
    if top == "feltwork" or top in sys.stdlib_module_names:
        return True
    spec = find_spec(top)
    return spec is not None and is_installed(spec.origin or "")
