"""What a league keeps between runs: its finished sittings, and whose deals have been given away."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from feltwork.arena.league.pairings import PairingJob, PairingResult
from feltwork.arena.saving.checkpoint import runs_folder
from feltwork.arena.saving.fingerprint import code_digest, fingerprint
from feltwork.entrants.entrant import Entrant
from feltwork.errors import InputError
from feltwork.machine import pick_seed
from feltwork.text import printable, quote
from feltwork.workers.codec import decode, encode

Keep: TypeAlias = str | PathLike[str] | bool  # True: in the user's state folder

FILE, VERSION = "league.sqlite", 1
_SCHEMA = f"""
BEGIN;
-- The seed of the latest run with these settings.
CREATE TABLE latest (settings TEXT PRIMARY KEY, seed TEXT);
-- Under a league's seed: the deals that a new entry gets now, and those that each entry got.
CREATE TABLE secret (seed TEXT PRIMARY KEY, generation INTEGER, deals TEXT);
CREATE TABLE entries (
    seed TEXT, name TEXT, code TEXT, generation INTEGER, deals TEXT, PRIMARY KEY (seed, name)
);
CREATE TABLE sittings (key TEXT PRIMARY KEY, first_code TEXT, second_code TEXT, result BLOB);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Deals(NamedTuple):
    """One set of deals. Each time that reports give a set away, the next `generation` begins."""

    generation: int
    seed: int


def keep_folder(keep: Keep, submissions: Path | None) -> Path | None:
    """Where the `keep` argument of a league points, if anywhere."""
    if not isinstance(keep, bool | str | PathLike):
        raise InputError(f"keep must be a folder's path, True or False, not {quote(keep)}.")
    if not isinstance(keep, bool):
        return Path(keep)
    if not keep:
        return None
    contest = os.path.realpath(submissions or ".")
    return runs_folder().with_name("leagues") / sha256(os.fsencode(contest)).hexdigest()[:16]


@contextmanager
def open_kept(folder: Path) -> Iterator[sqlite3.Connection]:
    """The folder's database, for this run alone. Its errors are raised as InputError."""
    place = printable(str(folder))
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        (folder / FILE).touch(0o600)  # it holds seeds, and every entrant's cards
        database = sqlite3.connect(folder / FILE, timeout=0, isolation_level=None)
    except (OSError, ValueError, sqlite3.Error) as error:
        why = getattr(error, "strerror", error)
        raise InputError(f"Cannot keep the league in {place}: {why}.") from None
    try:
        for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL"):
            database.execute(f"PRAGMA {pragma}")
        if not (version := database.execute("PRAGMA user_version").fetchone()[0]):
            database.executescript(_SCHEMA)
        elif version != VERSION:
            raise InputError(f"{place} has version {version}, and this feltwork reads {VERSION}.")
        yield database
    except sqlite3.Error as error:
        why = (
            "another league is using it, so name another with --keep"
            if "locked" in str(error)
            else error
        )
        raise InputError(f"Cannot keep the league in {place}: {why}.") from None
    finally:
        database.close()


class KeptLeague:
    """One league's view of the database. Call `enter` once its seed is known."""

    def __init__(
        self,
        database: sqlite3.Connection,
        entrants: Sequence[Entrant],
        settings: Mapping[str, object],
    ) -> None:
        """`settings` are all that decide a sitting, beside its bots and its deals."""
        self._database, self._names = database, [ascii(entrant.name) for entrant in entrants]
        self._codes = list(map(code_digest, entrants))
        head = fingerprint("league", entrants[:1], settings)
        self._settings = _digest([head["feltwork"], head["settings"]])
        self._two_entrants = len(entrants) == 2  # see `results_wait` in pairings.py
        self.deals: list[Deals] = []  # by player

    def latest_seed(self) -> int | None:
        """That of the latest run with these settings."""
        row = self._row("SELECT seed FROM latest WHERE settings = ?", self._settings)
        return int(row[0]) if row else None

    def forget_sittings(self) -> None:
        """Drop every kept sitting. Which deals have been given away is never forgotten."""
        self._database.execute("DELETE FROM sittings")

    def strangers(self) -> list[int]:
        """The players that no earlier run has had as they are now."""
        known = set(self._database.execute("SELECT name, code FROM entries"))
        entries = enumerate(zip(self._names, self._codes, strict=True))
        return [player for player, entry in entries if entry not in known]

    def enter(self, seed: int) -> None:
        """Fill `deals`. A new or changed entry gets those that no report has shown."""
        self._seed, run = str(seed), self._database.execute
        run("BEGIN")
        run("REPLACE INTO latest VALUES (?, ?)", (self._settings, self._seed))
        run("INSERT OR IGNORE INTO secret VALUES (?, 0, ?)", (self._seed, self._seed))
        secret = self._row("SELECT generation, deals FROM secret WHERE seed = ?", self._seed)
        for entry in zip(self._names, self._codes, strict=True):
            query = "SELECT generation, deals FROM entries WHERE (seed, name, code) = (?, ?, ?)"
            if not (deals := self._row(query, self._seed, *entry)):
                deals = secret
                run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", (self._seed, *entry, *deals))
            self.deals.append(Deals(int(deals[0]), int(deals[1])))
        for code in ("first_code", "second_code"):
            run(f"DELETE FROM sittings WHERE {code} NOT IN (SELECT code FROM entries)")
        run("COMMIT")

    def seed_for(self, players: Sequence[int]) -> int:
        """The deals of a table are those of its latest entry."""
        return max(self.deals[player] for player in players).seed

    def give_away(self) -> None:
        """Note that reports are about to show this run's deals."""
        # Not derived from the league's seed, which the organiser may have published with them.
        self._database.execute(
            "UPDATE secret SET generation = generation + 1, deals = ? "
            "WHERE (seed, generation) = (?, ?)",
            (str(pick_seed(None)), self._seed, max(self.deals).generation),
        )

    def get(self, job: PairingJob) -> PairingResult | None:
        """What this sitting of a pairing came to in an earlier run, if that can be read."""
        if not (row := self._row("SELECT result FROM sittings WHERE key = ?", self._key(job))):
            return None
        try:
            result: PairingResult = decode(zlib.decompress(row[0]))
        except (ValueError, zlib.error):
            return None
        return replace(result, job=job, kept=True)

    def put(self, result: PairingResult) -> None:
        codes = [self._codes[player] for player in result.job.players]
        row = (self._key(result.job), *codes, zlib.compress(encode(result), 1))
        self._database.execute("REPLACE INTO sittings VALUES (?, ?, ?, ?)", row)

    def _key(self, job: PairingJob) -> str:
        bots = [(self._names[player], self._codes[player]) for player in job.players]
        deals = self.seed_for(job.players), job.sitting, job.fresh
        return _digest([self._settings, self._two_entrants, bots, deals])

    def _row(self, query: str, *values: str) -> tuple[bytes, ...]:
        return self._database.execute(query, values).fetchone() or ()


def _digest(values: object) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
