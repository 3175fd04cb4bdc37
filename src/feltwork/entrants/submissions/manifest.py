"""What a submission says of itself: our feltwork.toml, or the commands.json of MIT Pokerbots."""

import json
import shlex
import tomllib
from dataclasses import dataclass
from pathlib import Path

from feltwork.checks import one_of
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.text import quote

OURS, POKERBOTS = MANIFESTS = ("feltwork.toml", "commands.json")
VERSION = 1
LIMIT_BYTES = 64 * 1024


@dataclass(frozen=True)
class Manifest:
    entry: str = ""  # a file, or `file.py:Class`
    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()


def read_manifest(path: Path) -> Manifest:
    """Either kind, by the file's name. Raises InputError if it does not say what to play."""
    text = "\n".join(read_text(path, "manifest", LIMIT_BYTES).splitlines())
    try:
        return _pokerbots(text) if path.name == POKERBOTS else _ours(text)
    except RecursionError:
        raise InputError(f"{path}: the values are nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path}: {str(error).removesuffix('.')}.") from None


def _ours(text: str) -> Manifest:
    values = tomllib.loads(text)
    if (version := values.pop("version", VERSION)) != VERSION:
        raise InputError(f"This release reads version {VERSION}, not {quote(version)}.")
    for key in values:
        one_of("key", key, ("entry", "build", "run"))
    if not isinstance(entry := values.get("entry", ""), str) or "\0" in entry:
        raise InputError(f'entry must be a file, such as "src/bot.py", not {quote(entry)}.')
    manifest = Manifest(
        entry.replace("\\", "/"), _command(values, "build"), _command(values, "run")
    )
    if bool(manifest.entry) == bool(manifest.run):
        raise InputError('Give either entry = "FILE" or run = "COMMAND".')
    return manifest


def _pokerbots(text: str) -> Manifest:
    values = json.loads(text)
    if not isinstance(values, dict) or not (run := _command(values, "run")):
        raise InputError('It needs a "run" command, such as ["python3", "player.py"].')
    return Manifest(build=_command(values, "build"), run=run)


def _command(values: dict[str, object], key: str) -> tuple[str, ...]:
    """A list of words, or text that is split as a shell would split it. No shell runs."""
    command = values.get(key, [])
    words = shlex.split(command) if isinstance(command, str) else command
    if not (isinstance(words, list) and all(isinstance(w, str) and "\0" not in w for w in words)):
        raise InputError(f"{key} must be a command, or a list of its words, not {quote(command)}.")
    return tuple(words)
