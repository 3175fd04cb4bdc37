"""What must be the same for a saved run to go on: the bots' code or revision, and the settings."""

import inspect
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from feltwork.bots import BUILT_IN, REVISIONS
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.imports import imports_of
from feltwork.entrants.isolation.limits import limit_flags
from feltwork.entrants.program import Program
from feltwork.entrants.source_scan import code_files, option_files, quoted_files
from feltwork.errors import InputError
from feltwork.files import sha256_of
from feltwork.text import printable, quote
from feltwork.workers.pickling import digest_of

_SAVE = "keeping the hands (--save or --record)"


def fingerprint(
    command: str, entrants: Sequence[Entrant], settings: Mapping[str, object]
) -> dict[str, Any]:
    """As plain JSON values. A class or a function stands as the digest of its source."""
    limits = entrants[0].limits if entrants else None
    used = {name for entrant in entrants for name in _built_ins(entrant)}
    if command == "leaks":
        used.add("nash")  # its reference
    head = {
        "command": command,
        "feltwork": version("feltwork"),
        "settings": {**settings, "isolate": False, **limit_flags(limits)},
        "bots": [entrant.name for entrant in entrants],
        "revisions": {name: REVISIONS[name] for name in sorted(used)},
        "code": {entrant.name: _digests(entrant) for entrant in entrants},
    }
    return dict(json.loads(json.dumps(head, default=_source_digest)))


def code_digest(entrant: Entrant) -> str:
    """One SHA-256 of all that a bot is: a whole submission, or its code and the files it names."""
    scripts = [] if entrant.submission else code_files(entrant)
    data = sorted(filter(None, (sha256_of(path) for s in scripts for path in quoted_files(s))))
    revisions = {name: REVISIONS[name] for name in _built_ins(entrant)}
    parts = [_digests(entrant), data, revisions]
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def differences(saved: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    """Each in words. The seed counts only if `wanted` has one."""
    try:
        return list(map(printable, _differences(saved, wanted)))
    except (KeyError, TypeError, AttributeError):
        raise InputError("The saved run is damaged: it lacks its bots or its settings.") from None


def _differences(saved: Mapping[str, Any], wanted: Mapping[str, Any]) -> Iterator[str]:
    then, now = (
        {key: run[key] for key in ("command", "seed") if key in wanted} | run["settings"]
        for run in (saved, wanted)
    )
    for key in now | then:
        if then.get(key) != now.get(key):
            what = _SAVE if key == "save" else key
            yield f"{what} was {quote(then.get(key))}, and is now {quote(now.get(key))}"
    for name, revision in wanted["revisions"].items():
        if (earlier := saved.get("revisions", {}).get(name, 1)) != revision:
            yield f"the play of {name} had revision {quote(earlier)}, and now has {revision}"
    before, after = saved["bots"], wanted["bots"]
    yield from (f"{name} played in it" for name in before if name not in after)
    yield from (f"{name} did not play in it" for name in after if name not in before)
    if before != after and set(before) == set(after):
        yield f"the bots were in the order {', '.join(before)}"
    for name in filter(before.__contains__, after):
        old, new = saved["code"][name], wanted["code"][name]
        if "command" not in new:  # the first release kept a built-in bot's module, which may move
            old = {part: old[part] for part in old if part != "command"}
        if changed := [part for part in new | old if old.get(part) != new.get(part)]:
            yield f"the bot {name} has changed ({', '.join(changed[:3])})"


def _built_ins(entrant: Entrant) -> list[str]:
    """The built-in bots that a player is, extends, or imports by name."""
    source, targets = entrant.source, set[str]()
    if isinstance(source, BotObject):
        source = source.bot_class
    if isinstance(source, str):
        targets = {source}
    elif isinstance(source, type):
        targets = {f"{base.__module__}:{base.__name__}" for base in source.__mro__}
    elif isinstance(source, BotFile):
        targets = set(imports_of(source.code.co_filename))
    classes = {target.partition(":")[2] for target in targets if target.startswith("feltwork")}
    return [name for name, target in BUILT_IN.items() if target.partition(":")[2] in classes]


def _digests(entrant: Entrant) -> dict[str, object]:
    """Files go by their place beside the bot's own, so that a folder may be moved."""
    if entrant.submission:
        return {"its files": entrant.submission.digest}
    source, files = entrant.source, code_files(entrant)
    digests: dict[str, object] = {"options": dict(entrant.options)}
    if isinstance(source, str | Program) and source not in BUILT_IN.values():
        digests["command"] = str(source)
    if isinstance(source, str):  # a file that a user's bot is given might be its own log
        files += option_files(entrant)
    if isinstance(source, type):
        digests["class"] = _source_digest(source)
    if isinstance(source, BotObject):
        digests |= {"code": _source_digest(source.code), "object": digest_of(source.value)}
    for path in files:
        if digest := sha256_of(path):
            digests[os.path.relpath(path, files[0].parent)] = digest
    return digests


def _source_digest(code: Any) -> str | None:
    with suppress(OSError, TypeError):  # what was typed at a prompt has no source
        return sha256(inspect.getsource(code).encode()).hexdigest()
    return None
