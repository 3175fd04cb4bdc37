"""Finds the file of a submission that says what to play. None of its code is run.

docs/how-to/contests.md gives the rule.
"""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from feltwork.bots import BUILT_IN
from feltwork.entrants.adapters.pypokerengine import BASE_CLASS
from feltwork.entrants.bot_file import imports_in, read_source, syntax_tree
from feltwork.entrants.program import is_program
from feltwork.entrants.submissions.manifest import MANIFESTS, OURS
from feltwork.errors import InputError
from feltwork.text import printable

USUAL_NAMES = ("bot", "player", "agent", "main")  # the first that a candidate has decides a tie
LISTED_CANDIDATES = 5
_BOT_CLASSES = {"Bot", "BitBot", "RuleBot", BASE_CLASS}
_BOT_CLASSES |= {target.partition(":")[2] for target in BUILT_IN.values()}
_UNSEARCHED_FOLDER = re.compile(r"\..*|tests?|node_modules|pypokerengine", re.IGNORECASE)
_NEVER_AN_ENTRY = re.compile(
    r"[._].*|(conftest|tests?|train(ing|er)?|setup|build|install)([\W_\d].*)?|.*_test\..*",
    re.IGNORECASE | re.DOTALL,
)


def find_entry(top: Path) -> Path:
    """The manifest of the submission in the folder `top`, or else its bot's file.

    Raises InputError if there is none, or if several have an equal claim.
    """
    files = sorted(_files(top))
    for name in MANIFESTS:
        if manifests := [path for path in files if path.name == name]:
            return _only(_shallowest(manifests), top)
    files = [path for path in files if not _NEVER_AN_ENTRY.fullmatch(path.name)]
    scripts = [path for path in files if path.suffix == ".py"]
    bots, bases = _bot_files(scripts)
    broken = [path for path in scripts if _is_broken_bot(path)]
    programs = list(filter(is_program, files))
    importers = [path for path in scripts if path.stem == "bot" and _imports(path, bots)]
    named = [p for p in (*bots, *broken, *programs, *importers) if p.stem.lower() == "bot"]
    leaves = [path for path in bots if path not in bases]
    for candidates in (named, leaves or bots, broken, programs):
        if candidates:
            # A file that another bot extends is only its base, whatever its name.
            candidates = [path for path in candidates if path not in bases] or candidates
            return _only(_by_name(_shallowest(candidates)), top)
    raise InputError(
        f"It has no entry file: no Python file with a bot, no script with a #! line, and no {OURS}."
    )


def is_python_bot(entry: Path) -> bool:
    """A Python script with a `#!` line and no bot in it is a program, which speaks the protocol."""
    if entry.suffix != ".py":
        return False
    bots = _bot_files(sorted(entry.parent.glob("*.py")))[0]
    return not is_program(entry) or entry in bots or _is_broken_bot(entry) or _imports(entry, bots)


def _files(top: Path) -> Iterator[Path]:
    for folder, inside, names in os.walk(top):
        inside[:] = [name for name in inside if not _UNSEARCHED_FOLDER.fullmatch(name)]
        yield from (path for name in names if not (path := Path(folder, name)).is_symlink())


def _bot_files(scripts: Sequence[Path]) -> tuple[list[Path], set[Path]]:
    """Those that define a bot's class, and those among them whose bot another file extends."""
    classes = [(path, name, bases) for path in scripts for name, bases in _classes(path)]
    known = set(_BOT_CLASSES)
    while new := {name for _, name, bases in classes if bases & known} - known:
        known |= new
    bots = [(path, name, bases) for path, name, bases in classes if bases & known]
    extended = {
        path
        for path, name, _ in bots
        for other, _, bases in bots
        if name in bases - _BOT_CLASSES and _imports(other, [path])
    }
    return list(dict.fromkeys(path for path, _, _ in bots)), extended


def _classes(script: Path) -> Iterator[tuple[str, set[str]]]:
    """Each class's name, and those of its bases as they were before any `import ... as`."""
    nodes = list(ast.walk(syntax_tree(script) or ast.parse("")))
    renamed = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            names = [getattr(base, "attr", getattr(base, "id", "")) for base in node.bases]
            yield node.name, {renamed.get(name, name) for name in names}


def _imports(script: Path, others: Iterable[Path]) -> bool:
    names = {part for module, name in imports_in(script) for part in (*module.split("."), name)}
    return any(other.stem in names for other in others if other != script)


def _is_broken_bot(script: Path) -> bool:
    """It does not compile, and seems meant as a bot. So its forfeit can name the line."""
    if syntax_tree(script):
        return False
    with suppress(InputError):
        return bool(re.search(f"feltwork|{BASE_CLASS}", read_source(script)))
    return True


def _shallowest(paths: Sequence[Path]) -> list[Path]:
    least = min(len(path.parts) for path in paths)
    return [path for path in dict.fromkeys(paths) if len(path.parts) == least]


def _by_name(paths: list[Path]) -> list[Path]:
    named = ([path for path in paths if path.stem.lower() == name] for name in USUAL_NAMES)
    return next(filter(None, named), paths)


def _only(paths: Sequence[Path], top: Path) -> Path:
    if len(paths) > 1:
        names = ", ".join(str(path.relative_to(top)) for path in paths[:LISTED_CANDIDATES])
        more = ", ..." if len(paths) > LISTED_CANDIDATES else ""
        raise InputError(
            f"Its entry could be any of {printable(names)}{more}. Name one in a {OURS}, "
            f'as entry = "{printable(str(paths[0].relative_to(top)))}".'
        )
    return paths[0]
