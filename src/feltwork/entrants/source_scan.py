"""The files that a bot needs, as far as its source shows. None of its code is run."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from feltwork.entrants.bot_file import imports_in, read_source, syntax_tree
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import Program
from feltwork.errors import InputError

_QUOTED = re.compile(r"""(?=["']([^"'\n\0]{1,200})["'])""")


def code_files(entrant: Entrant) -> list[Path]:
    """The bot's own file first, then the modules of its folder that it imports."""
    if isinstance(entrant.source, type | BotObject) or not (own := entrant.file):
        return []
    return [own, *sorted(imported_files(own) if own.suffix == ".py" else ())]


def option_files(entrant: Entrant) -> list[Path]:
    """Those that the bot's options, or a program's arguments, name."""
    source = entrant.source
    words = source.words[1:] if isinstance(source, Program) else entrant.options.values()
    return [Path(word).absolute() for word in words if os.path.isfile(word)]


def quoted_files(script: Path) -> Iterator[Path]:
    """What a script names in quotes: files and folders beside it, or files in this folder."""
    with suppress(InputError):  # a large program
        for text in sorted(set(_QUOTED.findall(read_source(script)))):
            if os.path.isabs(text) or not text.strip("./"):
                continue
            beside = script.parent / text
            # JavaScript and others leave the ending out of an import.
            named = (beside, Path(f"{beside}{script.suffix}"), Path(text).absolute())
            yield from filter(os.path.isfile, named)
            if os.path.isdir(beside) and ".." not in Path(text).parts:
                inside = (p for p in beside.rglob("*") if "__pycache__" not in p.parts)
                yield from filter(os.path.isfile, inside)


def imported_files(script: Path) -> set[Path]:
    """The modules beside a script that it imports, at any depth. A package counts whole."""
    script = script.absolute()
    found, waiting = {script}, [script]
    while waiting:
        for module, _ in imports_in(waiting.pop()):
            place = script.parent / module.partition(".")[0]
            files = [
                place.with_suffix(".py"),
                *(place.rglob("*.py") if os.path.isdir(place) else ()),
            ]
            new = set(filter(os.path.isfile, files)) - found
            found |= new
            waiting += new
    return found - {script}


def may_hold_a_bot(script: Path) -> bool:
    """Whether a class extends one from an engine or a module beside it, or none can tell."""
    if not (tree := syntax_tree(script)):
        return True
    nodes, roots = list(ast.walk(tree)), set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                top = (getattr(node, "module", None) or alias.name).partition(".")[0]
                if top in ("feltwork", "pypokerengine") or os.path.isfile(
                    script.parent / f"{top}.py"
                ):
                    roots.add(alias.asname or alias.name.partition(".")[0])
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    bases = {ast.unparse(base).partition(".")[0] for node in classes for base in node.bases}
    return bool(bases if "*" in roots else bases & roots)
