"""The bots that can be named: files in ./bot, built-in ones, and plug-ins."""

import ast
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name

from feltwork.bots import BUILT_IN
from feltwork.entrants.adapters.pypokerengine import BASE_CLASS
from feltwork.entrants.bot_file import syntax_tree
from feltwork.games.bot import BitBot

BOT_FOLDER = Path("bot")
PLUGIN_GROUP = "feltwork.bots"


@dataclass(frozen=True, kw_only=True)
class Listing:
    name: str
    game: str  # `holdem` or `bitpoker`; empty where only running the bot's code would tell
    source: str  # `built-in`, a file, or a plug-in's `module:Class`
    summary: str


def local_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BOT_FOLDER.glob("[!_.]*.py"))}


@cache
def plugins() -> dict[str, str]:
    return {entry.name: entry.value for entry in entry_points(group=PLUGIN_GROUP)}


def list_bots() -> list[Listing]:
    """Every bot that can be named, each with its `name`, `game`, `source` and `summary`.

    They are the files in ./bot, plug-ins and built-in bots. No code of the first two is run.
    """
    found = {name: file_listing(name, path) for name, path in local_files().items()}
    for name, target in plugins().items():
        found.setdefault(name, Listing(name=name, game="", source=target, summary=""))
    for name, target in BUILT_IN.items():
        bot = resolve_name(target)
        game = "bitpoker" if issubclass(bot, BitBot) else "holdem"
        summary = (bot.__doc__ or "").partition("\n")[0]
        found.setdefault(name, Listing(name=name, game=game, source="built-in", summary=summary))
    return list(found.values())


def file_listing(name: str, path: Path) -> Listing:
    game = summary = ""
    if not (tree := syntax_tree(path)):
        return Listing(name=name, game="", source=str(path), summary="(cannot be read)")
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            for base in (ast.unparse(base).rpartition(".")[2] for base in node.bases):
                if base in ("Bot", "BatchBot", "BitBot", BASE_CLASS):
                    game = "bitpoker" if base == "BitBot" else "holdem"
                    summary = ast.get_docstring(node) or ""
    summary = (summary or ast.get_docstring(tree) or "").partition("\n")[0]
    return Listing(name=name, game=game, source=str(path), summary=summary)
