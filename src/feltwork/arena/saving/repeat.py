"""The command line that plays a run again, and the files that it would read."""

import json
import re
from contextlib import suppress
from dataclasses import asdict

from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.bot_object import BotObject
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.program import Program
from feltwork.entrants.submissions import submission
from feltwork.errors import InputError
from feltwork.files import sha256_of
from feltwork.games.bitpoker import BitRules
from feltwork.games.presets import FILE_VERSION, PRESETS, load_rules
from feltwork.games.rules import Rules
from feltwork.games.setup import UNLIMITED
from feltwork.games.tournament_rules import TournamentRules

RULES_FILE = "rules.toml"  # for a game that flags cannot describe
_FLAGGED = ("small_blind", "big_blind", "stack", "ante", "big_blind_ante", "straddle", "cap")


def describe_bot(entrant: Entrant) -> dict[str, object]:
    path = entrant.file
    if handed_in := entrant.submission:
        path = (handed_in.file if handed_in.origin.is_dir() else handed_in.origin).absolute()
    digest = sha256_of(path) if path else None
    file = str(path) if digest else None
    return {"name": entrant.name, "options": dict(entrant.options), "file": file, "sha256": digest}


def bot_word(entrant: Entrant) -> str:
    """How a command line names this bot."""
    source = entrant.source
    if entrant.submission:
        return f"{submission.PREFIX}{entrant.submission.origin}"
    if isinstance(source, Program):
        return str(source)
    if isinstance(source, BotFile):
        word = f"{source.path}:{source.class_name}".removesuffix(":")
    elif isinstance(source, type):
        word = f"{entrant.file or '?'}:{source.__name__}"
    elif isinstance(source, BotObject):
        word = f"?:{source.name}"
    else:
        return re.sub(r"(#\d+| \((old|new)\))$", "", entrant.name)
    return ",".join([word, *(f"{key}={value}" for key, value in entrant.options.items())])


def rule_flags(rules: object) -> tuple[dict[str, object], str | None]:
    """The flags that give these rules, and the text of RULES_FILE if they name it."""
    if isinstance(rules, BitRules | TournamentRules):
        return _changes(rules, type(rules)()), None
    if not isinstance(rules, Rules):
        return {}, None
    for game, preset in sorted(PRESETS.items(), key=lambda pair: pair[1] != rules):
        with suppress(InputError):
            if load_rules(preset, **{name: getattr(rules, name) for name in _FLAGGED}) == rules:
                flags = _changes(rules, preset)
                if None not in flags.values():
                    return {"game": None if game == "nolimit" else game, **flags}, None
    values = {"version": FILE_VERSION, **asdict(rules)}
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in values.items() if value is not None]
    return {"game": RULES_FILE}, "".join(lines)


def _changes(
    rules: Rules | BitRules | TournamentRules, usual: Rules | BitRules | TournamentRules
) -> dict[str, object]:
    values = asdict(rules)
    flags = {name: value for name, value in values.items() if value != getattr(usual, name)}
    if {flags.pop("small_blind", None), flags.pop("big_blind", None)} != {None}:
        flags["blinds"] = (values["small_blind"], values["big_blind"])
    if flags.get("stack") == UNLIMITED:
        flags["stack"] = "unlimited"
    return flags
