"""Who plays in a league: the bots of a folder or a list, with those that cannot be read."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from feltwork.bots import BUILT_IN
from feltwork.entrants.adapters import pokerbots
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.catalogue import file_listing, local_files
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import Program, is_program
from feltwork.entrants.source_scan import imported_files, may_hold_a_bot
from feltwork.entrants.specs import BotSpec, entrants, submission_in, submitted
from feltwork.entrants.submissions.submission import PREFIX, has_manifest, is_submission, name_of
from feltwork.entrants.submissions.working_copy import LITTER
from feltwork.errors import InputError
from feltwork.games.bot import BitBot
from feltwork.text import printable, quote

MAX_BOTS = 200
LISTED_LEFT_OUT = 30  # names, for one folder
_UNREAD = compile("", "", "exec")  # stands for the code of a file that does not compile


class _Submitted(NamedTuple):
    """A folder or a zip that is one entrant."""

    origin: Path
    name: str


def entries(
    specs: Iterable[BotSpec] | BotSpec,
    notice: Callable[[str], None] = lambda _: None,
    submissions: str | PathLike[str] | None = None,
    fewest: int = 2,
) -> tuple[list[Entrant], dict[int, str]]:
    """The players, and by number, why any of them cannot be read. A wrong name is refused.

    The `submissions` come first. `notice` is told what a folder leaves out, which may be
    somebody's entry.
    """
    specs = [specs] if isinstance(specs, str) or not isinstance(specs, Iterable) else list(specs)
    found: list[Entrant] = []
    unread = {}
    handed_in = [] if submissions is None else _submissions_in(submissions, notice)
    for spec in (*handed_in, *_without_folders(specs, notice)):
        try:
            found += _read(spec)
        except InputError as error:
            if isinstance(spec, _Submitted):
                path, name = spec
            elif file := _file_of(spec):
                path, name = file, file.stem
            else:
                raise
            unread[len(found)] = str(error)
            code = _UNREAD.replace(co_filename=str(path.absolute()))
            found.append(Entrant(name, BotFile(path, code, "")))
    if not fewest <= len(found) <= MAX_BOTS:
        folders = (Path(s) for s in specs if isinstance(s, str | PathLike) and os.path.isdir(s))
        hint = next(filter(None, map(_subfolder_hint, folders)), "")
        raise InputError(f"A league is for 2 to {MAX_BOTS} bots, not {len(found)}.{hint}")
    return entrants(found), unread


def holds_submissions(word: str) -> bool:
    """Whether a word names a contest's folder: one with subfolders or zips, and no bot's file."""
    if not (os.path.isdir(word) and submission_in(word)) or has_manifest(word):
        return False
    inside = _listing(Path(word), (".", *LITTER))
    has_bot = any(path.suffix == ".py" or is_program(path) for path in inside)
    return not has_bot and sum(map(is_submission, inside)) > 1


def implied_game(players: Sequence[Entrant], rounds: int | None, games: int | None) -> str:
    """The game that a length is given for, else that of most bots, as far as their source shows."""
    if rounds is not None or games is not None:
        return "bitpoker" if games is None else "sng"
    votes = Counter(map(_game, players))
    if 2 * votes[pokerbots.PRESET] >= max(sum(not player.built_in for player in players), 1):
        return pokerbots.PRESET
    return "bitpoker" if votes["bitpoker"] > votes["holdem"] else "nolimit"


def _game(player: Entrant) -> str:
    source = player.source
    if isinstance(source, BotFile):
        return file_listing(player.name, Path(source.code.co_filename)).game
    if source == pokerbots.SOURCE:
        return pokerbots.PRESET
    if isinstance(source, str) and source in BUILT_IN.values():
        source = resolve_name(source)
    if isinstance(source, BotObject):
        source = source.bot_class
    if isinstance(source, type):
        return "bitpoker" if issubclass(source, BitBot) else "holdem"
    return ""


def _submissions_in(place: str | PathLike[str], notice: Callable[[str], None]) -> list[_Submitted]:
    if not isinstance(place, str | PathLike):
        raise InputError(f"submissions must be a folder's path, not {quote(place)}.")
    inside = _listing(folder := Path(place), (".", *LITTER))
    origins = list(filter(is_submission, inside))
    if not 1 <= len(origins) <= MAX_BOTS:
        held = f"{len(origins):,} subfolders and .zip files"
        raise InputError(
            f"{folder} has {held}. A contest is for up to {MAX_BOTS}, one for each entrant."
        )
    _say_left_out(folder, set(inside) - set(origins), notice)
    # Where both ann/ and ann.zip are there, the zip keeps its whole name.
    names = Counter(map(name_of, origins))
    return [_Submitted(p, p.name if names[name_of(p)] > 1 else name_of(p)) for p in origins]


def _without_folders(
    specs: Iterable[BotSpec], notice: Callable[[str], None]
) -> Iterator[BotSpec | _Submitted]:
    for spec in specs:
        word = os.fspath(spec) if isinstance(spec, PathLike) else spec
        # A folder that is named as a bot is must be written as a path, such as ./scout.
        origin = submission_in(word) if isinstance(word, str) else None
        if isinstance(spec, PathLike) and is_submission(spec):
            origin = Path(spec)
        if origin is None:
            yield word
        elif str(word).startswith(PREFIX) or has_manifest(origin) or not origin.is_dir():
            yield _Submitted(origin, name_of(origin))
        else:
            yield from _bots_in(origin, notice)


def _bots_in(folder: Path, notice: Callable[[str], None]) -> Sequence[Path | _Submitted]:
    inside = _listing(folder, (".", "__"))
    files = [path for path in inside if path.name[0] != "_" and os.path.isfile(path)]
    scripts = [path for path in files if path.suffix == ".py"]
    if len(scripts) > 10 * MAX_BOTS:
        raise InputError(f"{folder} has {len(scripts):,} Python files; a league takes {MAX_BOTS}.")
    imported = {helper for path in scripts for helper in imported_files(path)}
    helpers = {p for p in scripts if p.absolute() in imported and not may_hold_a_bot(p)}
    bots = [p for p in files if (p not in helpers if p.suffix == ".py" else is_program(p))]
    if not bots and len(list(filter(os.path.isdir, inside))) == 1:  # one entry, a folder deeper
        return [_Submitted(folder, name_of(folder))]
    if not bots:
        hint = _subfolder_hint(folder)
        raise InputError(f"{folder} has no bots: no .py file, and no program.{hint}")
    _say_left_out(folder, set(inside) - set(bots) - helpers, notice)
    return bots


def _listing(folder: Path, hidden: tuple[str, ...]) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith(hidden))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {folder}: {getattr(error, 'strerror', error)}.") from None


def _subfolder_hint(folder: Path) -> str:
    if not any(map(is_submission, _listing(folder, (".", "__")))):
        return ""
    return f" For the bots of its subfolders, write {folder / '*'}/, or --submissions {folder}."


def _say_left_out(folder: Path, paths: set[Path], notice: Callable[[str], None]) -> None:
    if left := sorted(paths):
        names = [f"{p.name}/" if os.path.isdir(p) else p.name for p in left[:LISTED_LEFT_OUT]]
        more = f" and {len(left) - len(names):,} more" if len(left) > len(names) else ""
        notice(printable(f"Not entered from {folder}: {', '.join(names)}{more}."))


def _read(spec: BotSpec | _Submitted) -> list[Entrant]:
    """Unlike a word of the command line, a file's name may hold anything."""
    if isinstance(spec, _Submitted):
        return [replace(submitted(spec.origin), name=spec.name)]
    if not isinstance(spec, Path):
        return _named(spec)
    if spec.suffix == ".py":
        return [Entrant(spec.stem, BotFile.read(spec))]
    return [Entrant(spec.stem, Program((os.path.join(".", spec),), os.getcwd()))]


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
