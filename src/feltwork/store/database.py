"""Where the store's file is, what its tables are, and which files are refused."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar

from feltwork.errors import InputError
from feltwork.store.unlocked import UnlockedConnection
from feltwork.text import quote

APPLICATION_ID = int.from_bytes(b"felt")
SCHEMA_VERSION = 2
BUSY_SECONDS = 30.0  # how long one writer waits for another
SIDE_FILE_SECONDS = 1.0  # how long a reader waits for a writer to make or remove its side files
RETRY_SECONDS = 0.01
SMALLEST_FILE_BYTES = 512
CACHE_KIB = 16 * 1024
MAX_ID = 2**63 - 1


Location: TypeAlias = str | os.PathLike[str] | None
Result = TypeVar("Result")

COUNTS_TABLE = """
CREATE TABLE counts (
    player INTEGER NOT NULL,  -- 0 is everyone
    site TEXT NOT NULL,
    unit TEXT NOT NULL,
    position TEXT NOT NULL,
    net TEXT NOT NULL,  -- an exact decimal
    hands INTEGER, big_blinds REAL, big_blinds_squared REAL, vpip INTEGER, pfr INTEGER,
    three_bet_chances INTEGER, three_bets INTEGER, postflop_moves INTEGER, postflop_bets INTEGER,
    cbet_chances INTEGER, cbets INTEGER, cbets_faced INTEGER, cbet_folds INTEGER,
    flops INTEGER, showdowns INTEGER, showdown_wins INTEGER,
    limp_chances INTEGER, limps INTEGER, steal_chances INTEGER, steals INTEGER,
    three_bets_faced INTEGER, three_bet_folds INTEGER,
    all_ins INTEGER, all_in_luck REAL, all_in_luck_big_blinds REAL,
    PRIMARY KEY (player, site, unit, position)
) WITHOUT ROWID
"""
REVISABLE_TABLE = """
CREATE TABLE revisable (
    deal BLOB NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (deal, hand)
) WITHOUT ROWID
"""
SCHEMA = f"""
CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    fingerprint BLOB NOT NULL UNIQUE,
    site TEXT NOT NULL,
    played INTEGER NOT NULL,  -- seconds since 1970, or when it was stored if that is not known
    record BLOB NOT NULL
);
CREATE INDEX hands_by_time ON hands (played);
CREATE INDEX hands_by_site ON hands (site, played);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    site TEXT NOT NULL,
    UNIQUE (name, site)
);
CREATE TABLE seats (
    player INTEGER NOT NULL REFERENCES players,
    played INTEGER NOT NULL,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (player, played, hand)
) WITHOUT ROWID;
{COUNTS_TABLE};
{REVISABLE_TABLE};
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    started TEXT NOT NULL,  -- ISO 8601
    version TEXT NOT NULL,  -- of feltwork
    seed TEXT NOT NULL,  -- in digits, since it may not fit 64 bits
    rules TEXT NOT NULL,  -- JSON, as are the next two
    bots TEXT NOT NULL,
    result TEXT  -- NULL until the run ends
);
CREATE TABLE run_hands (
    run INTEGER NOT NULL REFERENCES runs,
    hand INTEGER NOT NULL REFERENCES hands,
    PRIMARY KEY (run, hand)
) WITHOUT ROWID
"""


def store_path(path: Location = None) -> Path:
    """`path`, else $FELTWORK_DB, else a file in the user's data folder."""
    if path is None:
        path = os.environ.get("FELTWORK_DB") or None
    if path is None:
        from platformdirs import user_data_path

        return user_data_path("feltwork", appauthor=False) / "feltwork.db"
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path) or path == "":
        raise InputError(f"The store is named by a path, not {quote(path)}.")
    return Path(os.path.expanduser(path))


def damaged(path: Path, detail: object) -> InputError:
    """The error for a store at `path` that cannot be read, with `detail` as the reason."""
    return InputError(f"The store {path} is damaged ({detail}). It was left as it is.")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_NOTADB":
            raise InputError(f"{path} is not a feltwork store. It was left as it is.") from None
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")):  # the second: a table is missing
            raise damaged(path, error) from None
        if code.startswith("SQLITE_BUSY"):
            raise InputError(f"Another program is writing to {path}. Try again later.") from None
        raise InputError(f"Cannot use the store {path}: {error}.") from None
    except UnicodeDecodeError:
        raise damaged(path, "its text cannot be read") from None
    except OSError as error:
        raise InputError(f"Cannot use the store {path}: {error.strerror}.") from None


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Hold the write lock of `db` for a block. It commits at the end, or rolls back on an error."""
    with db:  # commits, or rolls back
        db.execute("BEGIN IMMEDIATE")
        yield


def open_to_read(path: Path) -> sqlite3.Connection:
    """A store that does not exist reads as an empty one."""
    if path.is_file() and 0 < path.stat().st_size < SMALLEST_FILE_BYTES:  # SQLite may overwrite it
        raise InputError(f"{path} is not a feltwork store. It was left as it is.")
    side_files = ("SQLITE_CANTOPEN", "SQLITE_READONLY")
    if path.exists() and (db := _retry(lambda: _reader(path), side_files, SIDE_FILE_SECONDS)):
        return db
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    _create(db)
    return db


def open_to_write(path: Path) -> sqlite3.Connection:
    """A connection to the store at `path`, which is made if need be. Other files are refused."""
    with closing(open_to_read(path)):  # refuses a file before anything could change it
        path.parent.mkdir(parents=True, exist_ok=True)
    db = _connect(path, "mode=rwc")
    try:
        # With a write-ahead log, readers never wait, and a crash undoes only what was unfinished.
        # SQLite's own wait does not cover this change of mode, which the first opener makes.
        _retry(lambda: db.execute("PRAGMA journal_mode = WAL"), ("SQLITE_BUSY",), BUSY_SECONDS)
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        if not _has_schema(db, path):
            with transaction(db):
                if not _has_schema(db, path):  # another process may have been quicker
                    _create(db)
    except BaseException:
        db.close()
        raise
    return db


def _retry(attempt: Callable[[], Result], codes: tuple[str, ...], seconds: float) -> Result:
    """Repeat `attempt` for up to `seconds`, while it fails with one of SQLite's error `codes`."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(codes) or time.monotonic() > deadline:
                raise
        time.sleep(RETRY_SECONDS)


def _reader(path: Path) -> sqlite3.Connection | None:
    """None if the file has no tables yet."""
    if not path.is_file():
        raise InputError(f"The store must be a file, and {path} is not one.")
    real = path.resolve()
    if not os.access(real, os.R_OK):
        raise InputError(f"Cannot use the store {path}: you may not read it.")
    if os.path.exists(f"{real}-wal"):
        db = _connect(path, "mode=ro")
    elif os.access(real, os.W_OK) and os.access(real.parent, os.W_OK):
        db = _connect(path, "mode=rw")  # `ro` would leave SQLite's two side files behind
    else:
        db = UnlockedConnection(path)
    try:
        db.execute("PRAGMA query_only = ON")
        if _has_schema(db, path):
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    return None


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{mode}"
    return sqlite3.connect(
        uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _has_schema(db: sqlite3.Connection, path: Path) -> bool:
    """False for an empty database. Another program's, or a newer one, is refused."""
    application, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        return False
    if application != APPLICATION_ID or version < 1:
        raise InputError(f"{path} is not a feltwork store. It was left as it is.")
    if version > SCHEMA_VERSION:
        raise InputError(
            f"The store {path} has version {version}, and this release reads up to "
            f"{SCHEMA_VERSION}. Update feltwork to use it."
        )
    return True


def _create(db: sqlite3.Connection) -> None:
    for statement in SCHEMA.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
