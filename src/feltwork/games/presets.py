"""Where rules come from: a preset's name or a TOML file, and changes on top."""

import math
import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from feltwork.checks import is_whole, one_of
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.games.rules import Rules
from feltwork.games.setup import UNLIMITED
from feltwork.text import quote, suggest

FILE_VERSION = 1
FILE_LIMIT_BYTES = 64 * 1024

PRESETS = {
    "nolimit": Rules(),
    "potlimit": Rules(betting="potlimit"),
    "limit": Rules(betting="limit"),
    "holdem-high": Rules(
        small_blind=0, big_blind=20, stack=1_000, min_raise="blind", show_all=True, max_seats=2
    ),
    "pokerbots": Rules(small_blind=1, big_blind=2, stack=400, show_all=True, max_seats=2),
}

Game: TypeAlias = str | PathLike[str] | Rules


def load_rules(game: Game = "nolimit", **changes: Any) -> Rules:
    """The `Rules` of a game, which is a preset's name, a TOML file or `Rules`.

    The presets are "nolimit", "potlimit", "limit", "holdem-high" and "pokerbots". `changes` replace
    any fields, as in `load_rules("limit", big_blind=10)`. Given only the big blind, the small one
    is half.
    """
    if isinstance(game, Rules):
        rules = game
    elif isinstance(game, str) and game.lower() in PRESETS:
        rules = PRESETS[game.lower()]
    elif isinstance(game, str | PathLike):
        rules = _read(Path(game))
    else:
        raise InputError(f"A game is a preset's name, a file or Rules, not {quote(game)}.")
    return _changed(rules, changes)


def _changed(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    for key in changes:
        one_of("rule", key, (field.name for field in fields(Rules)))
    values = {key: _plain(value) for key, value in changes.items()}
    if values.get("stack") in ("unlimited", math.inf):
        values["stack"] = UNLIMITED
    if isinstance(values.get("big_blind"), int) and rules.small_blind:
        values.setdefault("small_blind", values["big_blind"] // 2)
    return replace(rules, **values)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's own, which JSON and PHH can hold."""
    if isinstance(value, list | tuple):
        return [int(item) if is_whole(item) else item for item in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _read(path: Path) -> Rules:
    if not path.suffix and (os.path.isdir(path) or not os.path.exists(path)):
        raise InputError(f"There is no game {quote(str(path))}. {suggest(str(path), PRESETS)}")
    text = read_text(path, "rules file", FILE_LIMIT_BYTES)
    try:
        values = tomllib.loads("\n".join(text.splitlines()))
        if not values:  # as a failed download or redirection leaves it
            raise InputError('It holds no rules. For the usual ones, write game = "nolimit".')
        if not is_whole(version := values.pop("version", FILE_VERSION)):
            raise InputError(f"Write version = {FILE_VERSION}: a whole number, without quotes.")
        if version != FILE_VERSION:
            raise InputError(f"This release reads version {FILE_VERSION}, not {quote(version)}.")
        preset = values.pop("game", "nolimit")
        preset = preset.lower() if isinstance(preset, str) else preset
        one_of("game", preset, PRESETS)
        return _changed(PRESETS[preset], values)
    except RecursionError:
        raise InputError(f"{path}: the values are nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
