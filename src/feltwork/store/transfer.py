"""Hand histories into the store, and stored hands out as PHH."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from time import perf_counter

from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.games.hand import Hand
from feltwork.history.phh.writer import format_phh, format_phhs
from feltwork.history.skipped import Skipped
from feltwork.history.sources import Item, Sources
from feltwork.history.text_files import Paths
from feltwork.machine import Progress
from feltwork.store.database import Location, store_path
from feltwork.store.store import Store, open_existing, packed

MAX_LISTED = 10_000  # skipped hands, and again ignored files
PROGRESS_ITEMS = 1_000  # between reports
EXPORT_BATCH_HANDS = 1_000


@dataclass(frozen=True, kw_only=True)
class ImportResult:
    imported: int
    duplicates: int
    skipped: tuple[Skipped, ...]
    skipped_count: int  # with those that are too many to list
    ignored: tuple[str, ...]  # files in folders and archives that are not hand histories
    db: str
    seconds: float


@dataclass(frozen=True, kw_only=True)
class ExportResult:
    exported: int
    file: str


class _Sieve:
    """Lets the hands through, and notes the rest."""

    def __init__(self, sources: Sources, progress: Progress | None) -> None:
        self._sources, self._progress = sources, progress
        self.hands = self.skipped_count = self._items = 0
        self.skipped: list[Skipped] = []
        self.ignored: list[str] = []

    def sift(self, items: Iterable[Item]) -> Iterator[Hand]:
        for item in items:
            if self._progress and not self._items % PROGRESS_ITEMS:
                self._progress(self._sources.bytes_read, self._sources.total_bytes)
            self._items += 1
            if isinstance(item, Hand):
                self.hands += 1
                yield item
            elif isinstance(item, Skipped):
                self.skipped_count += 1
                if len(self.skipped) < MAX_LISTED:
                    self.skipped.append(item)
            elif len(self.ignored) < MAX_LISTED:
                self.ignored.append(item.file)


def import_hands(
    paths: Paths, *, db: Location = None, progress: Progress | None = None
) -> ImportResult:
    """Add the hands of these files, folders and zip archives. `progress` is told of bytes."""
    started, path = perf_counter(), store_path(db)
    # To open and close the store's own files would drop SQLite's locks on them.
    own_files = {os.path.realpath(path) + suffix for suffix in ("", "-wal", "-shm")}
    sources = Sources(paths, own_files)
    sieve = _Sieve(sources, progress)
    with Store(path, read_only=True) as store:
        store.verify()
    with Store(path) as store:
        imported = store.write(hand for file in sources for hand in packed(sieve.sift(file)))
    return ImportResult(
        imported=imported,
        duplicates=sieve.hands - imported,
        skipped=tuple(sieve.skipped),
        skipped_count=sieve.skipped_count,
        ignored=tuple(sieve.ignored),
        db=str(path),
        seconds=perf_counter() - started,
    )


def export_hands(
    file: str | os.PathLike[str],
    *,
    db: Location = None,
    player: str | None = None,
    site: str | None = None,
    last: int | None = None,
    progress: Progress | None = None,
) -> ExportResult:
    """Write stored hands to a .phhs file, oldest first. An old file stays until all are written."""
    target, done = Path(os.path.realpath(writable(file, (".phhs",)))), 0
    with open_existing(db) as store:
        if target == store.path.resolve():
            raise InputError(f"Cannot save to {file}: it is the store.")
        store.hold_still()
        store.check_names(player, site)
        texts = map(format_phh, store.hands(player, site, last))
        if not (total := store.count(player, site, last)):
            raise InputError(f"There are no hands to export in {store.path}.")
        with atomic_write(file) as out:
            while some := list(islice(texts, EXPORT_BATCH_HANDS)):
                out.write(format_phhs(some, first=done + 1).encode())
                done += len(some)
                if progress:
                    progress(done, total)
    return ExportResult(exported=done, file=os.fspath(file))
