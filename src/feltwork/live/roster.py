"""Who sits in each chair, people included, and how a saved game names them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os.path import abspath
from pathlib import Path
from typing import Any

from feltwork.bots import BUILT_IN
from feltwork.checks import whole
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.catalogue import plugins
from feltwork.entrants.entrant import Entrant, check_table
from feltwork.entrants.program import Program
from feltwork.entrants.specs import BotSpec, entrants, submitted
from feltwork.errors import InputError
from feltwork.games.setup import MAX_SEATS
from feltwork.store.store import Store
from feltwork.text import quote

HUMAN = "human"
NAME_LIMIT_CHARS = 20

_TWIN_MARK = re.compile(r"#\d+$")
_PERSON = re.compile(rf"(?:(\d{{1,4}})x)?{HUMAN}(?:,(.*))?", re.DOTALL | re.IGNORECASE)


def is_person(entrant: Entrant) -> bool:
    return entrant.source == HUMAN


def roster(specs: Iterable[BotSpec]) -> list[Entrant]:
    """The players in the order given. A person is `human`, `2xhuman` or `human,name=Ann`."""
    names: list[str] = []
    bots: list[BotSpec] = []
    chairs: list[bool] = []  # whether each is a person's
    for spec in specs:
        if isinstance(spec, str) and (person := _PERSON.fullmatch(spec)):
            copies = whole("The number of copies", int(person[1] or 1), 1, MAX_SEATS)
            for _ in range(copies):
                names.append(unused_name(_name(spec, person[2]), names))
            chairs += [True] * copies
        else:
            bots.append(spec)
            chairs += [False] * len(entrants([spec]))
    everyone = entrants(bots, seated=[Entrant(name, HUMAN) for name in names])
    check_table(everyone)
    people, others = iter(everyone[: len(names)]), iter(everyone[len(names) :])
    return [next(people if is_persons else others) for is_persons in chairs]


def _name(spec: str, options: str | None) -> str:
    if not options:
        return HUMAN
    key, _, name = (part.strip() for part in options.partition("="))
    if key != "name" or "=" in name:
        raise InputError(f"In {quote(spec)}: a person takes only a name, as in human,name=Ann.")
    return person_name(name)


def person_name(name: str) -> str:
    if not (0 < len(name) <= NAME_LIMIT_CHARS and name.isprintable()):
        raise InputError(
            f"A name has 1 to {NAME_LIMIT_CHARS} printable characters, not {quote(name)}."
        )
    return name


def name_apart_from_bots(name: str, store: Path, others: Iterable[str] = ()) -> str:
    """A person's name for the record. If a bot has it, it becomes `rock (human)`.

    The bots are the built-in ones, plug-ins, `others`, and those of the runs in the `store`.
    """
    bots = {*BUILT_IN, *plugins(), *others}
    with Store(store, read_only=True) as records:
        query = "SELECT DISTINCT json_extract(value, '$.name') FROM runs, json_each(runs.bots)"
        from_files = "json_extract(value, '$.file') IS NOT NULL"  # a remote player may be a person
        bots.update(bot for (bot,) in records.rows(f"{query} WHERE {from_files}"))
    taken = name != HUMAN and not bots.isdisjoint([name, _TWIN_MARK.sub("", name)])
    return f"{name} ({HUMAN})" if taken else name


def unused_name(name: str, taken: list[str]) -> str:
    twins = (f"{name}#{number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *twins) if choice not in taken)


def with_memory(player: Entrant, store: Path | None) -> Entrant:
    """`scout` reads up on the others in the store that the game records into."""
    if store and player.source == BUILT_IN["scout"]:
        return replace(player, options={"db": str(store), **player.options})
    return player


def entrant_state(entrant: Entrant) -> dict[str, Any]:
    """What finds this player again, from any working folder."""
    source = entrant.source
    where: dict[str, Any]
    if entrant.submission:
        where = {"submission": abspath(entrant.submission.origin)}
    elif isinstance(source, Program):
        where = {"command": list(source.words), "folder": source.folder}
    elif isinstance(source, BotFile):
        where = {"file": abspath(source.path), "class": source.class_name}
    elif isinstance(source, str):  # by its name, since a later release may move its module
        names = {target: name for name, target in (BUILT_IN | plugins()).items()}
        where = {"bot": names.get(source, source)}
    elif isinstance(source, BotObject):
        raise InputError(f"A saved game cannot hold {entrant.name}. Pass a class or a file.")
    else:
        where = {"bot": f"{source.__module__}:{source.__qualname__}"}
    return {"name": entrant.name, **where, "options": dict(entrant.options)}


def restore_entrant(state: Mapping[str, Any]) -> Entrant:
    source: BotFile | Program | str
    if "submission" in state:
        return replace(submitted(Path(state["submission"])), name=state["name"])
    if "command" in state:
        source = Program(tuple(map(str, state["command"])), str(state["folder"]))
    elif "file" in state:
        source = BotFile.read(Path(state["file"]), state["class"])
    else:
        source = (BUILT_IN | plugins() | {HUMAN: HUMAN}).get(state["bot"], state["bot"])
    return Entrant(state["name"], source, state["options"])
