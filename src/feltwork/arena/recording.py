"""Keeps a match and its hands in the store."""

from dataclasses import asdict
from hashlib import sha256
from inspect import getsourcefile
from pathlib import Path

from feltwork.arena.bot_file import BotFile
from feltwork.arena.entrant import Entrant
from feltwork.arena.plan import Plan
from feltwork.errors import InputError
from feltwork.history.phh_reader import parse_phh
from feltwork.store.database import Location, store_path
from feltwork.store.store import Store, packed


class Recording:
    """The store is open only while it is written: SQLite's locks do not survive a worker's fork."""

    def __init__(self, db: Location, plan: Plan) -> None:
        self._path, self._plan = store_path(db).absolute(), plan
        self._bots = [_describe(entrant) for entrant in plan.entrants]
        self._run: int | None = None
        for entrant in plan.entrants:
            # Its sittings would depend on each other, and on the workers.
            if (read := entrant.options.get("db")) and Path(read).resolve() == self._path.resolve():
                raise InputError(
                    f"{entrant.name} reads the store to be recorded in. Give it a copy."
                )
        with Store(self._path, read_only=True) as store:
            store.verify()

    def write(self, hands: list[str]) -> None:
        """Add hands, each as PHH. A match that is refused never comes here, and leaves no run."""
        with Store(self._path) as store:
            if self._run is None:
                plan = self._plan
                self._run = store.start_run("match", plan.seed, asdict(plan.rules), self._bots)
            store.write(packed(map(parse_phh, hands)), self._run)

    def finish(self, result: object) -> None:
        if self._run is not None:
            with Store(self._path) as store:
                store.finish_run(self._run, result)


def _describe(entrant: Entrant) -> dict[str, object]:
    source, file, digest = entrant.source, None, None
    try:
        if not isinstance(source, str):
            file = source.code.co_filename if isinstance(source, BotFile) else getsourcefile(source)
        digest = file and sha256(Path(file).read_bytes()).hexdigest()
    except (OSError, TypeError):  # a class that was typed at a prompt has no file
        file = None
    return {"name": entrant.name, "options": dict(entrant.options), "file": file, "sha256": digest}
