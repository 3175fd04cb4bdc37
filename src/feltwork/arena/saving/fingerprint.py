"""What must be the same for a saved run to go on: the program, the bots' code and the settings."""

import inspect
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.limits import limit_flags
from feltwork.entrants.program import Program
from feltwork.entrants.source_scan import code_files, option_files
from feltwork.errors import InputError
from feltwork.files import sha256_of
from feltwork.text import printable, quote

_SAVE = "keeping the hands (--save or --record)"


def fingerprint(
    command: str, entrants: Sequence[Entrant], settings: Mapping[str, object]
) -> dict[str, Any]:
    """As plain JSON values. A class or a function stands as the digest of its source."""
    limits = entrants[0].limits if entrants else None
    head = {
        "command": command,
        "feltwork": version("feltwork"),
        "settings": {**settings, "isolate": False, **limit_flags(limits)},
        "bots": [entrant.name for entrant in entrants],
        "code": {entrant.name: _digests(entrant) for entrant in entrants},
    }
    return dict(json.loads(json.dumps(head, default=_source_digest)))


def differences(saved: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    """Each in words. The seed counts only if `wanted` has one."""
    try:
        return list(map(printable, _differences(saved, wanted)))
    except (KeyError, TypeError, AttributeError):
        raise InputError("The saved run is damaged: it lacks its bots or its settings.") from None


def _differences(saved: Mapping[str, Any], wanted: Mapping[str, Any]) -> Iterator[str]:
    then, now = (
        {key: run[key] for key in ("command", "feltwork", "seed") if key in wanted}
        | run["settings"]
        for run in (saved, wanted)
    )
    for key in now | then:
        if then.get(key) != now.get(key):
            what = _SAVE if key == "save" else key
            yield f"{what} was {quote(then.get(key))}, and is now {quote(now.get(key))}"
    before, after = saved["bots"], wanted["bots"]
    yield from (f"{name} played in it" for name in before if name not in after)
    yield from (f"{name} did not play in it" for name in after if name not in before)
    if before != after and set(before) == set(after):
        yield f"the bots were in the order {', '.join(before)}"
    for name in filter(before.__contains__, after):
        old, new = saved["code"][name], wanted["code"][name]
        if changed := [part for part in new | old if old.get(part) != new.get(part)]:
            yield f"the bot {name} has changed ({', '.join(changed[:3])})"


def _digests(entrant: Entrant) -> dict[str, object]:
    """Files go by their place beside the bot's own, so that a folder may be moved."""
    source, files = entrant.source, code_files(entrant)
    digests: dict[str, object] = {"options": dict(entrant.options)}
    if isinstance(source, str | Program):
        digests["command"] = str(source)
    if isinstance(source, str):  # a file that a user's bot is given might be its own log
        files += option_files(entrant)
    if isinstance(source, type):
        digests["class"] = _source_digest(source)
    for path in files:
        if digest := sha256_of(path):
            digests[os.path.relpath(path, files[0].parent)] = digest
    return digests


def _source_digest(code: Any) -> str | None:
    with suppress(OSError, TypeError):  # what was typed at a prompt has no source
        return sha256(inspect.getsource(code).encode()).hexdigest()
    return None
