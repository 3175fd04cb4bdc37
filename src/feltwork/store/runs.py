"""The runs that the store holds, and their hands."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.results import Reported
from feltwork.store.database import MAX_ID, Location, damaged
from feltwork.store.store import Store, open_existing

# The key of a stored result that holds what the table has no column for. Early runs lack it.
ABOUT = "about"
ABOUT_VERSION = 1
PAGE_RUNS = 20

_SELECT = (
    "SELECT id, command, started, version, seed, rules, bots, result, "
    "(SELECT count(*) FROM (SELECT 1 FROM run_hands WHERE run = runs.id LIMIT ?)) FROM runs"
)


@dataclass(frozen=True, kw_only=True)
class Run(Reported):
    """One recorded run: what was played, how to repeat it, and its result.

    docs/how-to/runs.md describes each field.
    """

    id: int
    command: str
    started: str
    summary: str
    seed: int
    rules: dict[str, Any] | None
    bots: tuple[dict[str, Any], ...]  # each has `name`, `options`, `file` and `sha256`
    versions: dict[str, str]
    command_line: str | None
    folder: str | None  # where the command line works
    rules_file: str | None  # the text of the rules.toml that it names, if it does
    result: dict[str, Any] | None  # None if the run was killed, or is still going
    stored_hands: int
    examples: tuple[dict[str, Any], ...]  # each has `hand`, a stored hand's id, and `text`
    curve: tuple[dict[str, Any], ...]  # `hands`; and by player `raw`, `rate`, `low` and `high`


@dataclass(frozen=True, kw_only=True)
class RunsResult(Reported):
    """A page of `runs`, the `total` number in the store, and the store's file `db`."""

    _LISTED = "runs"

    runs: tuple[Run, ...]  # the latest first
    total: int  # in the store
    db: str


def runs(
    id: int | None = None, *, db: Location = None, last: int = PAGE_RUNS, skip: int = 0
) -> RunsResult:
    """The recorded runs of a store, the latest first, as a `RunsResult`.

    Args:
        id: only the run with this id.
        db: the store's file; by default $FELTWORK_DB, else one in the user's data folder.
        last: how many runs to give.
        skip: how many of the latest to leave out first.
    """
    page = whole("last", last, 1, MAX_ID), whole("skip", skip, 0, MAX_ID)
    with open_existing(db) as store:
        store.hold_still()
        ((total,),) = store.rows("SELECT count(*) FROM runs")
        found = latest_runs(store, *page) if id is None else (read_run(store, id),)
        return RunsResult(runs=found, total=total, db=str(store.path))


def latest_runs(store: Store, last: int, skip: int, count_to: int = MAX_ID) -> tuple[Run, ...]:
    """Counting a run's hands takes time, so `stored_hands` stops at `count_to`."""
    rows = store.rows(f"{_SELECT} ORDER BY id DESC LIMIT ? OFFSET ?", (count_to, last, skip))
    return tuple(_run(store, row) for row in rows)


def read_run(store: Store, id: int, count_to: int = MAX_ID) -> Run:
    """The run with this `id`, counting its hands up to `count_to`. InputError if there is none."""
    wanted = count_to, whole("A run's id", id, 1, MAX_ID)
    for row in store.rows(f"{_SELECT} WHERE id = ?", wanted):
        return _run(store, row)
    raise InputError(f"The store has no run {id}. `feltwork runs` lists them.")


def run_hands(
    store: Store, id: int, last: int = MAX_ID, skip: int = 0
) -> Iterator[tuple[int, Hand]]:
    """A page of a run's hands in the order of their ids, each with its id."""
    query = (
        "SELECT id, record FROM run_hands JOIN hands ON id = hand "
        "WHERE run = ? ORDER BY hand LIMIT ? OFFSET ?"
    )
    page = whole("last", last, 1, MAX_ID), whole("skip", skip, 0, MAX_ID)
    rows = store.rows(query, (whole("A run's id", id, 1, MAX_ID), *page))
    return ((number, store.unpack(record)) for number, record in rows)


def _run(store: Store, row: tuple[Any, ...]) -> Run:
    number, command, started, version, seed, rules, bots, kept, hands = row
    try:
        result = None if kept is None else json.loads(kept)
        about = result.pop(ABOUT, {}) if result else {}
        return Run(
            id=number,
            command=command,
            started=started,
            summary=_summary(result),
            seed=int(seed),
            rules=json.loads(rules),
            bots=tuple({**bot, "name": str(bot["name"])} for bot in json.loads(bots)),
            versions={"feltwork": version, **about.get("versions", {})},
            command_line=about.get("command_line"),
            folder=about.get("folder"),
            rules_file=about.get("rules_file"),
            result=result,
            stored_hands=hands,
            examples=tuple(about.get("examples", ())),
            curve=tuple(about.get("curve", ())),
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise damaged(store.path, f"run {number} cannot be read") from None


def _summary(result: dict[str, Any] | None) -> str:
    if result is None:
        return "It has not finished."
    stopped = "Interrupted. " if result.get("interrupted") else ""
    if "verdict" not in result and "games" in result:  # sit-and-gos
        best = max(result["players"], key=lambda player: player["roi"])
        return f"{stopped}{best['name']} has the highest ROI, {best['roi']:+.1%}."
    return stopped + str(result.get("verdict", ""))
