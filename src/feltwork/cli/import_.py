"""`feltwork import`."""

import gc
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from feltwork.cli import flags
from feltwork.cli.output import progress_bar, say, say_json, warn
from feltwork.cli.runs import FAULTY, INTERRUPTED
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.store.transfer import ImportResult

COLLECT_AFTER_OBJECTS = 1_000_000  # a batch of hands is many objects, in no cycle
SHOWN_SKIPS = 100
SHOWN_IGNORED = 3


def import_(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Hand histories, folders or zip archives.")
    ],
    game: Annotated[
        str | None, Option(metavar="FILE", help="The .game file of ACPC logs, for their rules.")
    ] = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="A code page, like cp1251. Default: UTF-8 or Windows-1252."),
    ] = None,
    db: flags.Db = None,
    json: flags.Json = False,
) -> None:
    """Keep the hands of PHH files, ACPC logs and poker sites' histories."""
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    from feltwork.store.transfer import import_hands

    try:
        with progress_bar("kB") as bar:
            in_kilobytes = bar and (lambda done, total: bar(done // 1000, total // 1000))
            result = import_hands(files, db=db, game=game, encoding=encoding, progress=in_kilobytes)
    except KeyboardInterrupt:
        warn("Interrupted. The store is sound; the same command will add the rest.")
        raise Exit(INTERRUPTED) from None
    gc.freeze()
    if json:
        say_json(asdict(result))
    else:
        for skipped in result.skipped[:SHOWN_SKIPS]:
            warn(printable(f"Skipped {skipped}"))
        if result.skipped_count > SHOWN_SKIPS:
            warn(f"And {result.skipped_count - SHOWN_SKIPS:,} more; --json lists them.")
        if ignored := result.ignored:
            some = ", ".join(ignored[:SHOWN_IGNORED]) + (", ..." if ignored[SHOWN_IGNORED:] else "")
            others = count(result.ignored_count, "file")
            warn(printable(f"Passed over {others} of other kinds: {some}"))
        for note in result.notes[:SHOWN_SKIPS]:
            warn(printable(note))
        report(result)
    if result.skipped_count:
        raise Exit(FAULTY)


def report(result: "ImportResult") -> None:
    corrected = f"{result.corrected:,} corrected, " if result.corrected else ""
    say(
        f"Imported {count(result.imported, 'hand')} into {printable(result.db)}, "
        f"in {result.seconds:.1f} s; {corrected}{count(result.duplicates, 'duplicate')}, "
        f"{result.skipped_count:,} skipped."
    )
