"""From a bot's name on the command line to the players that it stands for."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike, fspath
from os.path import commonpath, isfile, realpath
from pathlib import Path
from typing import TypeAlias

from feltwork.bots import BUILT_IN
from feltwork.checks import whole
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.catalogue import BOT_FOLDER, local_files, plugins
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import PREFIX, Program
from feltwork.entrants.submissions import submission
from feltwork.errors import InputError
from feltwork.games.bot import Player
from feltwork.games.setup import MAX_SEATS
from feltwork.text import quote, suggest

BotSpec: TypeAlias = str | PathLike[str] | Player | Callable[..., object] | Entrant


def entrants(specs: Iterable[BotSpec], seated: Iterable[Entrant] = ()) -> list[Entrant]:
    """`seated`, then the players that `specs` name. Twins become `caller` and `caller#2`."""
    if isinstance(specs, str) or not isinstance(specs, Iterable):
        specs = [specs]
    players = {entrant.name: entrant for entrant in seated}
    for entrant in told_apart([entrant for spec in specs for entrant in _read_spec(spec)]):
        name, number = entrant.name, 1
        while name in players:
            number += 1
            name = f"{entrant.name}#{number}"
        players[name] = replace(entrant, name=name)
    return list(players.values())


def one_entrant(spec: BotSpec) -> Entrant:
    found = entrants([spec])
    if len(found) > 1:
        raise InputError(f"{quote(spec)} names {len(found)} bots where one is needed.")
    return found[0]


def submitted(origin: Path) -> Entrant:
    """The one bot of a folder or a zip, in a fresh working copy and under the folder's name."""
    found, source, options = submission.read_submission(origin)
    return Entrant(submission.name_of(origin), source, options, submission=found)


def submission_in(text: str) -> Path | None:
    """The folder or the zip that a word names. A bot of the same name comes before a folder."""
    if text.startswith(submission.PREFIX):
        if not submission.is_submission(place := text.removeprefix(submission.PREFIX)):
            raise InputError(f"There is no folder or .zip file {quote(place)}.")
        return Path(place)
    if not submission.is_submission(text) or text in BUILT_IN | plugins() | local_files():
        return None
    return Path(text)


def told_apart(players: list[Entrant]) -> list[Entrant]:
    """Different files of one name become `old/mine` and `new/mine`."""
    files = [(p.name, realpath(p.source.path)) for p in players if isinstance(p.source, BotFile)]

    def renamed(player: Entrant) -> Entrant:
        namesakes = {file for name, file in files if name == player.name}
        source = player.source
        if not isinstance(source, BotFile) or len(namesakes) < 2 or player.submission:
            return player
        place = Path(realpath(source.path)).relative_to(commonpath(list(namesakes)))
        rest = f":{player.name}" if source.class_name else player.name[len(source.path.stem) :]
        return replace(player, name=f"{place.with_suffix('')}{rest}")

    return [renamed(player) for player in players]


def _read_spec(spec: BotSpec) -> list[Entrant]:
    if isinstance(spec, Entrant):
        return [spec]
    if isinstance(spec, type):
        return [Entrant(spec.__name__, spec)]
    if not isinstance(spec, str | PathLike):
        given = BotObject.of(spec)
        return [Entrant(given.name, given)]
    text, copies = fspath(spec), 1
    if command := re.fullmatch(rf"(?s)(?:(\d{{1,4}})x)?{PREFIX}(.*)", text):
        program = Program.read(command[2])
        return [Entrant(program.name, program)] * _copies(command[1] or "1")
    if origin := submission_in(text):
        return [submitted(origin)]
    # A file's name may hold commas; options start only after it.
    file = re.match(r".*?\.py(?::\w+)?(?=,|$)", text.partition("=")[0])
    target = file[0] if file else text.partition(",")[0]
    tail = text[len(target) :]
    if (many := re.fullmatch(r"(\d{1,4})x(.+)", target)) and not _is_local(target):
        copies, target = _copies(many[1]), many[2]
        if not tail and (origin := submission_in(target)):
            return [submitted(origin) for _ in range(copies)]
    options = {}
    for option in filter(None, tail.split(",")):
        key, equals, value = option.partition("=")
        if not equals:
            raise InputError(f"In {quote(text)}, write the option {quote(option)} as name=value.")
        options[key.strip().replace("-", "_")] = value.strip()
    name, source = _find(target)
    return [Entrant(name + tail, source, options)] * copies


def _copies(digits: str) -> int:
    return whole("The number of copies", int(digits), 1, MAX_SEATS)


def _is_local(target: str) -> bool:
    file = target.partition(":")[0]
    return isfile(file) or file in local_files()


def _find(target: str) -> tuple[str, BotFile | str]:
    """The user's own bots come first, so that a new built-in name never takes one's place."""
    place, colon, class_name = target.rpartition(":")
    if not (colon and class_name.isidentifier()):
        place, class_name = target, ""
    local = local_files()
    if place in local:
        return class_name or place, BotFile.read(local[place], class_name)
    installed = BUILT_IN | plugins()
    if target in installed:
        return target, installed[target]
    for path in (Path(place), BOT_FOLDER / place):
        if path.suffix == ".py" and isfile(path):
            return class_name or path.stem, BotFile.read(path, class_name)
    nearby = [str(path) for path in sorted(Path(place).parent.glob("*.py"))]
    known = nearby if place.endswith(".py") else [*local, *installed, *nearby]
    hint = suggest(place, known) if known else "`feltwork new` writes a starter bot."
    raise InputError(f"There is no bot {quote(place)}. {hint}")
