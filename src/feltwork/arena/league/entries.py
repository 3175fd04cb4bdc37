"""Who plays in a league: the bots of a folder or a list, with those that cannot be read."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name

from feltwork.bots import BUILT_IN
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.catalogue import file_listing, local_files
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import Program
from feltwork.entrants.source_scan import imported_files, may_hold_a_bot
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.games.bot import BitBot
from feltwork.text import printable

MAX_BOTS = 200
LISTED_LEFT_OUT = 30  # names, for one folder
_UNREAD = compile("", "", "exec")  # stands for the code of a file that does not compile
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")


def entries(
    specs: Iterable[BotSpec] | BotSpec, notice: Callable[[str], None] = lambda _: None
) -> tuple[list[Entrant], dict[int, str]]:
    """The players, and by number, why any of them cannot be read. A wrong name is refused.

    `notice` is told what a folder leaves out, which may be somebody's entry.
    """
    if isinstance(specs, str) or not isinstance(specs, Iterable):
        specs = [specs]
    found: list[Entrant] = []
    unread = {}
    for spec in _without_folders(specs, notice):
        try:
            found += [_in_file(spec)] if isinstance(spec, Path) else _named(spec)
        except InputError as error:
            if (path := _file_of(spec)) is None:
                raise
            unread[len(found)] = str(error)
            code = _UNREAD.replace(co_filename=str(path.absolute()))
            found.append(Entrant(path.stem, BotFile(path, code, "")))
    if not 2 <= len(found) <= MAX_BOTS:
        raise InputError(f"A league is for 2 to {MAX_BOTS} bots, not {len(found)}.")
    return entrants(found), unread


def implied_game(players: Iterable[Entrant], rounds: int | None, games: int | None) -> str:
    """The game that a length is given for, else that of most bots, as far as their source shows."""
    if rounds is not None or games is not None:
        return "bitpoker" if games is None else "sng"
    votes = Counter(map(_game, players))
    return "bitpoker" if votes["bitpoker"] > votes["holdem"] else "nolimit"


def _game(player: Entrant) -> str:
    source = player.source
    if isinstance(source, BotFile):
        return file_listing(player.name, source.path).game
    if isinstance(source, str) and source in BUILT_IN.values():
        source = resolve_name(source)
    if isinstance(source, type):
        return "bitpoker" if issubclass(source, BitBot) else "holdem"
    return ""


def _without_folders(specs: Iterable[BotSpec], notice: Callable[[str], None]) -> Iterator[BotSpec]:
    for spec in specs:
        # A folder that is named as a bot is must be written as a path, such as ./scout.
        named = isinstance(spec, str) and (spec in BUILT_IN or spec in local_files())
        if isinstance(spec, str | PathLike) and not named and os.path.isdir(spec):
            yield from _bots_in(Path(spec), notice)
        else:
            yield os.fspath(spec) if isinstance(spec, PathLike) else spec


def _bots_in(folder: Path, notice: Callable[[str], None]) -> list[Path]:
    try:
        inside = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__")))
        files = [path for path in inside if path.name[0] != "_" and path.is_file()]
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from None
    scripts = [path for path in files if path.suffix == ".py"]
    if len(scripts) > 10 * MAX_BOTS:
        raise InputError(f"{folder} has {len(scripts):,} Python files; a league takes {MAX_BOTS}.")
    imported = {helper for path in scripts for helper in imported_files(path)}
    helpers = {p for p in scripts if p.absolute() in imported and not may_hold_a_bot(p)}
    bots = [p for p in files if (p not in helpers if p.suffix == ".py" else _is_program(p))]
    if not bots:
        nested = any(map(os.path.isdir, inside))
        hint = f" For the bots of its subfolders, write {folder / '*'}/." if nested else ""
        raise InputError(f"{folder} has no bots: no .py file, and no program.{hint}")
    if left := sorted(set(inside) - set(bots) - helpers):
        names = [f"{p.name}/" if os.path.isdir(p) else p.name for p in left[:LISTED_LEFT_OUT]]
        more = f" and {len(left) - len(names):,} more" if len(left) > len(names) else ""
        notice(printable(f"Not entered from {folder}: {', '.join(names)}{more}."))
    return bots


def _is_program(path: Path) -> bool:
    # On some disks every file counts as executable, so the first bytes must agree.
    with suppress(OSError), path.open("rb") as file:
        program = os.access(path, os.X_OK) and file.read(4).startswith(_PROGRAM_STARTS)
        return program and path.suffix not in (".so", ".dylib")
    return False


def _in_file(path: Path) -> Entrant:
    """Unlike a word of the command line, a file's name may hold anything."""
    if path.suffix == ".py":
        return Entrant(path.stem, BotFile.read(path))
    return Entrant(path.stem, Program((os.path.join(".", path),), os.getcwd()))


def _named(spec: BotSpec) -> list[Entrant]:
    # Copies are numbered later, among all the players.
    first, *copies = entrants([spec])
    return [first] * (1 + len(copies))


def _file_of(spec: BotSpec) -> Path | None:
    """The file behind a bot that was refused, if the file itself is what is wrong."""
    if not isinstance(spec, str):
        return spec if isinstance(spec, Path) else None
    file = re.match(r".*?\.py(?=[:,]|$)", spec)
    path = Path(file[0]) if file else local_files().get(re.split("[:,]", spec)[0])
    try:
        if path and path.is_file():
            BotFile.read(path)
    except InputError:
        return path
    return None
