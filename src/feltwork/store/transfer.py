"""Hand histories into the store, and stored hands out as PHH or as PokerStars writes them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from time import perf_counter

from feltwork.checks import one_of, writable
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.history.phh.writer import format_phh, format_phhs
from feltwork.history.skipped import Skipped
from feltwork.history.sources import Item, Sources
from feltwork.history.text_files import Paths
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.store.database import Location, store_path
from feltwork.store.store import Store, open_existing, packed

MAX_LISTED = 10_000  # skipped hands, and again ignored files
PROGRESS_ITEMS = 1_000  # between reports
EXPORT_BATCH_HANDS = 1_000
FORMATS = {"phh": (".phhs",), "pokerstars": (".txt",)}  # with the suffixes of their files


@dataclass(frozen=True, kw_only=True)
class ImportResult(Reported):
    """What `import_hands` did.

    `imported` hands were new, `duplicates` were there already, and `corrected` ones replaced an
    earlier reading of the same lines. `notes` warn of files whose totals are partial.
    """

    imported: int
    duplicates: int
    skipped: tuple[Skipped, ...]
    skipped_count: int  # with those that are too many to list
    ignored: tuple[str, ...]  # files in folders and archives that are not hand histories
    db: str
    seconds: float
    corrected: int = 0
    ignored_count: int = 0
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ExportResult(Reported):
    """How many hands `export_hands` wrote, and to which `file`."""

    exported: int
    file: str


class _Sieve:
    """Lets the hands through, and notes the rest."""

    def __init__(self, sources: Sources, progress: Progress | None) -> None:
        self._sources, self._progress = sources, progress
        self.hands = self.skipped_count = self.ignored_count = self._items = 0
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
            else:
                self.ignored_count += 1
                if len(self.ignored) < MAX_LISTED:
                    self.ignored.append(item.file)


def import_hands(
    paths: Paths,
    *,
    db: Location = None,
    game: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> ImportResult:
    """Add the hands of `paths`, which are files, folders and zip archives, to the store `db`.

    `game` is the .game file of any ACPC logs that do not state their rules. `encoding` names the
    code page of files with no byte order mark, such as `cp1251`. `progress(done, total)` is told
    of bytes. A hand that cannot be read is listed in the result, and costs no other.
    """
    started, path = perf_counter(), store_path(db)
    # To open and close the store's own files would drop SQLite's locks on them.
    own_files = {os.path.realpath(path) + suffix for suffix in ("", "-wal", "-shm")}
    sources = Sources(paths, own_files, encoding=encoding, game=_rules(game))
    sieve = _Sieve(sources, progress)
    with Store(path, read_only=True) as store:
        store.verify()
    with Store(path) as store:
        hands = (hand for file in sources for hand in packed(sieve.sift(file)))
        imported, corrected = store.write(hands, correct=True)
    return ImportResult(
        imported=imported,
        corrected=corrected,
        duplicates=sieve.hands - imported - corrected,
        ignored_count=sieve.ignored_count,
        notes=tuple(sources.notes[:MAX_LISTED]),
        skipped=tuple(sieve.skipped),
        skipped_count=sieve.skipped_count,
        ignored=tuple(sieve.ignored),
        db=str(path),
        seconds=perf_counter() - started,
    )


def _rules(game: str | os.PathLike[str] | None) -> Setup | None:
    if game is None:
        return None
    from feltwork.history.sites.acpc_gamedef import read_gamedef  # late, as in `Sources`

    return read_gamedef(game)


def export_hands(
    file: str | os.PathLike[str],
    *,
    db: Location = None,
    player: str | None = None,
    site: str | None = None,
    last: int | None = None,
    format: str = "phh",
    progress: Progress | None = None,
) -> ExportResult:
    """Write the hands of the store `db` to `file`, oldest first.

    The `format` is `phh`, for a .phhs file, or `pokerstars`, for a .txt file that trackers read.
    `player`, `site` and `last` choose among the hands, and `progress(done, total)` is told of
    them. An old file stays until all are written.
    """
    one_of("format", format, tuple(FORMATS))
    target, done = Path(os.path.realpath(writable(file, FORMATS[format]))), 0
    with open_existing(db) as store:
        if target == store.path.resolve():
            raise InputError(f"Cannot save to {file}: it is the store.")
        store.hold_still()
        store.check_names(player, site)
        if not (total := store.count(player, site, last)):
            raise InputError(f"There are no hands to export in {store.path}.")
        hands = store.hands(player, site, last)
        texts = _as_phh(hands) if format == "phh" else _as_pokerstars(hands, total, player)
        with atomic_write(file) as out:
            while some := list(islice(texts, EXPORT_BATCH_HANDS)):
                out.write("".join(some).encode())
                done += len(some)
                if progress:
                    progress(done, total)
    return ExportResult(exported=done, file=os.fspath(file))


def _as_phh(hands: Iterable[Hand]) -> Iterator[str]:
    for number, hand in enumerate(hands, 1):
        yield format_phhs([format_phh(hand)], first=number)


def _as_pokerstars(hands: Iterable[Hand], total: int, hero: str | None) -> Iterator[str]:
    """Hands with no time are dated a second apart, up to now, so that trackers keep their order."""
    from feltwork.history.sites.pokerstars.writer import format_pokerstars  # late, as in `Sources`

    now = datetime.now(UTC)
    for number, hand in enumerate(hands, 1):
        yield format_pokerstars(hand, now - timedelta(seconds=total - number), hero)
