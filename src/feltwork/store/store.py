"""The store: one SQLite file of hands, players and runs."""

import json
import os
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import datetime
from hashlib import blake2b
from itertools import islice
from typing import Any, Self

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.store import batch, migration, totals
from feltwork.store.database import (
    MAX_ID,
    Location,
    damaged,
    open_to_read,
    open_to_write,
    plain_errors,
    store_path,
    transaction,
)
from feltwork.store.packing import FINGERPRINT_BYTES, pack, packed_text, unpack
from feltwork.store.tally import exact_sum, sql_text
from feltwork.text import quote, suggest

BATCH_HANDS = 2_000  # to a transaction
BATCH_BYTES = 4_000_000  # of records, so that a run of huge hands cannot fill the memory
MAX_HINT_CHARS = 300
MAX_LISTED_HANDS = 5  # in an error
MAX_FACELESS_HANDS = 100_000  # different ones that are remembered at a time


class Store:
    """The file is `path`, else $FELTWORK_DB, else in the user's data folder.

    With `read_only`, no file is made or changed, and one that is missing reads as empty.
    A store may pass from thread to thread, but not be used by two at once, or across a fork.
    """

    def __init__(self, path: Location = None, *, read_only: bool = False) -> None:
        self.path, self._read_only = store_path(path), read_only
        with plain_errors(self.path):
            self._db = (open_to_read if read_only else open_to_write)(self.path)
        _add_functions(self._db)
        if not read_only:
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise

    def add(self, hands: Iterable[Hand]) -> int:
        """Keep these finished hands, each whole or not at all. Returns how many were new."""
        return self.write(packed(hands)).added

    def hands(
        self, player: str | None = None, site: str | None = None, last: int | None = None
    ) -> Iterator[Hand]:
        """The hands of this player and site, oldest first. `last` keeps only the latest."""
        return (hand for _, hand in self.numbered(player, site, last))

    def hand(self, id: int | str, site: str | None = None) -> Hand:
        """One hand: by the store's number, which runs and reports give, or by its own `Hand.id`.

        That text is searched for, on one `site` if given. Raises InputError if no hand has it, or
        if several do, as in two runs with one seed. The error then lists their numbers.
        """
        if isinstance(id, str):
            return self._hand_called(id, site)
        wanted = (whole("A hand's id", id, 1, MAX_ID),)
        for (record,) in self.rows("SELECT record FROM hands WHERE id = ?", wanted):
            return self.unpack(record)
        raise InputError(f"The store {self.path} has no hand {id}.")

    def close(self) -> None:
        """Close the file. Leaving a `with` block does this too."""
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The rest serves the project's own commands.

    def rows(
        self, query: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> Iterator[Any]:
        """The rows of an SQL `query` with these `values`. SQLite's errors become InputError."""
        with plain_errors(self.path):
            # Not `yield from`, which would close the cursor, perhaps after its connection.
            for row in self._db.execute(query, values):  # noqa: UP028
                yield row

    def numbered(
        self, player: str | None, site: str | None, last: int | None
    ) -> Iterator[tuple[int, Hand]]:
        """As `hands`, each with its id."""
        keys, wanted = self._keys(player, site, last)
        record = "SELECT record FROM hands WHERE id = hand"
        rows = self.rows(f"SELECT hand, ({record}) FROM ({keys}) ORDER BY played, hand", wanted)
        return ((number, self.unpack(record)) for number, record in rows)

    def hand_id(self, fingerprint: bytes) -> int:
        """The id of the stored hand with this `fingerprint`."""
        ((number,),) = self.rows("SELECT id FROM hands WHERE fingerprint = ?", (fingerprint,))
        return int(number)

    def update_counts(self) -> None:
        """Call this before reading counts, which an earlier release's store has fewer of.

        The file is migrated if it may be written, and otherwise a temporary copy of it.
        """
        with plain_errors(self.path):
            if migration.is_outdated(self._db):
                with suppress(InputError):
                    Store(self.path).close()
            if migration.is_outdated(self._db):
                copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
                with closing(self._db) as original:
                    self._db = copy
                    original.backup(copy)
                _add_functions(copy)
                self._migrate()

    def _migrate(self) -> None:
        with plain_errors(self.path):
            if migration.is_outdated(self._db):
                self.verify()
                try:
                    migration.migrate(self._db)
                except (ValueError, TypeError):
                    raise damaged(self.path, "a hand fails its checksum") from None

    def has_totals(self) -> bool:
        with plain_errors(self.path):
            return totals.current(self._db)

    def sum_up(self) -> None:
        with plain_errors(self.path), transaction(self._db):
            totals.rebuild(self._db)

    def hold_still(self) -> None:
        """From now on, read the store as it is at this moment, whatever others add."""
        self._db.execute("BEGIN")

    def count(self, player: str | None, site: str | None, last: int | None) -> int:
        """How many hands `hands` would give for these arguments."""
        keys, wanted = self._keys(player, site, last)
        ((hands,),) = self.rows(f"SELECT count(*) FROM ({keys})", wanted)
        return int(hands)

    def check_names(self, player: str | None, site: str | None) -> None:
        """Refuse a site or a player that the store does not know, and offer the nearest."""
        if site is not None and not self.count(None, site, 1):
            sites = [name for (name,) in self.rows("SELECT DISTINCT site FROM players")]
            raise InputError(f"The store has no site {quote(site)}. {_hint(site, sites)}")
        if player is not None and not self.count(player, site, 1):
            query = "SELECT DISTINCT name FROM players WHERE ?1 IS NULL OR site = ?1"
            names = [name for (name,) in self.rows(query, (site,))]
            raise InputError(f"The store has no player {quote(player)}. {_hint(player, names)}")

    def verify(self) -> None:
        """Refuse a file with a damaged page. This reads all of it."""
        with plain_errors(self.path), closing(open_to_read(self.path)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise damaged(self.path, "it fails SQLite's check")

    def write(
        self, hands: Iterable[batch.Packed], run: int | None = None, *, correct: bool = False
    ) -> batch.Written:
        """Keep packed `hands`, a batch to a transaction. `batch.write` explains the rest."""
        if self._read_only:
            raise InputError(f"The store {self.path} was opened only for reading.")
        added, corrected, hands = 0, 0, iter(hands)
        while some := _next_batch(hands):
            with plain_errors(self.path):
                written = batch.write(self._db, some, run, correct)
            added, corrected = added + written.added, corrected + written.corrected
        return batch.Written(added, corrected)

    def start_run(
        self, command: str, start: datetime, seed: int, rules: object, bots: object
    ) -> int:
        """The number of a new run. `rules` and `bots` are kept as JSON."""
        from importlib.metadata import version

        started = start.isoformat(timespec="seconds")
        row = (command, started, version("feltwork"), str(seed), *map(json.dumps, (rules, bots)))
        columns = "command, started, version, seed, rules, bots"
        with plain_errors(self.path):
            done = self._db.execute(f"INSERT INTO runs ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row)
        return done.lastrowid or 0

    def finish_run(self, run: int, result: object) -> None:
        """Keep `result`, as JSON, as that of the run with the id `run`."""
        with plain_errors(self.path):
            self._db.execute("UPDATE runs SET result = ? WHERE id = ?", (json.dumps(result), run))

    def _hand_called(self, id: str, site: str | None) -> Hand:
        query = "SELECT id, record FROM hands WHERE instr(record, ?) AND coalesce(site = ?, 1)"
        rows = self.rows(query, (packed_text(id), site and sql_text(str(site))))
        hands = ((number, self.unpack(record)) for number, record in rows)
        found = dict(islice((row for row in hands if row[1].id == id), MAX_LISTED_HANDS))
        if not found:
            raise InputError(f"The store {self.path} has no hand with the id {quote(id)}.")
        if len(found) > 1:
            raise InputError(
                f"Several hands in {self.path} have the id {quote(id)}. "
                f"Ask for one by its number in the store, such as {' or '.join(map(str, found))}."
            )
        return found.popitem()[1]

    def _keys(
        self, player: str | None, site: str | None, last: int | None
    ) -> tuple[str, dict[str, object]]:
        """A query for when each such hand was played and for its number, and the query's values."""
        for name, value in (("player", player), ("site", site)):
            if not isinstance(value, str | None):
                raise InputError(f"{name} must be text, not {quote(value)}.")
        wanted: dict[str, object] = {
            "name": sql_text(player or ""),
            "site": sql_text(site or ""),
        }
        same_site = "1" if site is None else "site = :site"
        keys = f"SELECT played, id AS hand FROM hands WHERE {same_site}"
        if player is not None:
            found = self.rows(f"SELECT id FROM players WHERE name = :name AND {same_site}", wanted)
            ids = ", ".join(str(number) for (number,) in found)
            keys = f"SELECT played, hand FROM seats WHERE player IN ({ids})"
        if last is not None:
            keys += f" ORDER BY played DESC, hand DESC LIMIT {whole('last', last, 0, sys.maxsize)}"
        return keys, wanted

    def unpack(self, record: bytes) -> Hand:
        """The hand in a stored `record`. Raises InputError if it is damaged."""
        try:
            return unpack(record)
        except (ValueError, TypeError):
            raise damaged(self.path, "a hand fails its checksum") from None


def _add_functions(db: sqlite3.Connection) -> None:
    db.create_function("exact_sum", 2, lambda a, b: str(exact_sum(a, b)))
    db.create_function("casefold", 1, str.casefold, deterministic=True)


def open_existing(db: Location) -> Store:
    """For reading. A file that is named must be there, or a typing slip would pass for no hands."""
    path = store_path(db)
    if db is not None and not os.path.exists(path):
        raise InputError(f"There is no store {path}.")
    return Store(path, read_only=True)


def _hint(word: str, choices: list[str]) -> str:
    hint = suggest(word, choices)
    return hint if choices and len(hint) <= MAX_HINT_CHARS else "`feltwork players` lists them."


def packed(hands: Iterable[Hand]) -> Iterator[batch.Packed]:
    """The hands of one file, or of one call, ready to be written."""
    if not isinstance(hands, Iterable):
        raise InputError(f"A store takes a list of hands, not {quote(hands)}.")
    faceless: Counter[bytes] = Counter()
    for hand in hands:
        if not isinstance(hand, Hand):
            raise InputError(f"A store keeps hands, not {quote(hand)}.")
        if hand.finishing_stacks is None or not hand.events:
            raise InputError("A store keeps only hands that were played to the end.")
        record, fingerprint = pack(hand)
        # With no number, time or card to tell them by, two walks look alike and are still two.
        if not (hand.id or hand.time or hand.board or any(hand.holes)):
            if len(faceless) >= MAX_FACELESS_HANDS:
                del faceless[next(reversed(faceless))]
            faceless[fingerprint] += 1
            nth = b"%b%d" % (fingerprint, faceless[fingerprint])
            fingerprint = blake2b(nth, digest_size=FINGERPRINT_BYTES).digest()
        yield hand, record, fingerprint


def _next_batch(hands: Iterator[batch.Packed]) -> list[batch.Packed]:
    some, size = [], 0
    for hand in islice(hands, BATCH_HANDS):
        some.append(hand)
        if (size := size + len(hand[1])) > BATCH_BYTES:
            break
    return some
