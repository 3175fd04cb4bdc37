"""The installed libraries that a bot imports. The fork server loads them once, for all."""

import importlib
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from feltwork.cards.card import DECK
from feltwork.entrants.bot_file import imports_in
from feltwork.games.bot import Bot, overrides
from feltwork.games.rules import Rules
from feltwork.games.table import Table
from feltwork.workers.fault import is_installed

MOST_FILES = 100  # of one bot's folder, to look through
_ALWAYS = ("numpy.random:", "feltwork.entrants.loader:", "feltwork:Bot")


@cache
def imports_of(file: str) -> tuple[str, ...]:
    """The top-level imports of a file and of its helpers, as `module:name`. None of it runs."""
    folder, files, found = Path(file).parent, [Path(file)], []
    for path in files:
        for module, name in imports_in(path, top_level_only=True):
            top, own = module.partition(".")[0], folder.joinpath(*module.split("."))
            if not ((folder / top).is_dir() or (folder / f"{top}.py").is_file()):
                found.append(f"{module}:{name}")
            for helper in (own.with_suffix(".py"), own / "__init__.py", own / f"{name}.py"):
                if helper not in files and len(files) < MOST_FILES and helper.is_file():
                    files.append(helper)
    return tuple(dict.fromkeys(found))


def preload(imports: Iterable[str]) -> None:
    for wanted in (*_ALWAYS, *imports):
        _preload(*wanted.split(":"))


@cache
def _preload(module: str, name: str) -> None:
    # Whatever fails here fails again in the bot's own process, which reports it.
    with suppress(Exception, SystemExit):
        if _is_library(module.partition(".")[0]) and "__main__" not in (name, *module.split(".")):
            library = importlib.__import__(module, fromlist=[name] if name else [])
            found = getattr(library, name, None)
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
