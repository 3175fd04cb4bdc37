"""Writes a starter bot."""

from importlib.resources import files
from os import PathLike
from pathlib import Path

from feltwork.checks import one_of
from feltwork.entrants.catalogue import BOT_FOLDER
from feltwork.errors import InputError
from feltwork.games.presets import PRESETS
from feltwork.text import quote


def new_bot(name: str | PathLike[str], *, game: str = "holdem") -> Path:
    """Write a starter bot, and return its path. No file is overwritten.

    Args:
        name: a path that ends in .py, or a plain name for a file in ./bot.
        game: `holdem` or `bitpoker`.
    """
    one_of("game", game, ("holdem", "bitpoker", *PRESETS))
    if not isinstance(name, str | PathLike):
        raise InputError(f"A bot's name is text or a path, not {quote(name)}.")
    path = Path(name)
    if path.suffix != ".py":
        if not str(name).replace("-", "_").isidentifier():
            raise InputError(f"{quote(str(name))} is neither a plain name nor a .py file.")
        path = BOT_FOLDER / f"{name}.py"
    starter = "bitpoker" if game == "bitpoker" else "holdem"
    text = (files("feltwork.entrants") / "starters" / f"{starter}.txt").read_text(encoding="utf-8")
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return path
