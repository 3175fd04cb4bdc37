"""`feltwork replay`."""

import gc
from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from json import JSONEncoder
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from feltwork.cli import flags
from feltwork.cli.output import say, warn
from feltwork.errors import InputError
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.history.replay import ReplayedHand
    from feltwork.history.skipped import Skipped

BATCH_HANDS = 50
COLLECT_AFTER_OBJECTS = 100_000


def replay(
    files: Annotated[
        list[str] | None, Argument(metavar="FILE...", help=".phh, .phhs, or folders.")
    ] = None,
    hand: Annotated[
        list[int] | None, Option(metavar="ID", help="Tell this hand of the store instead.")
    ] = None,
    db: flags.Db = None,
    show: Annotated[bool, Option("--show", help="Tell each hand as text.")] = False,
    json: flags.Json = False,
) -> None:
    """Play hand histories through the engine, and report the finishing stacks."""
    from feltwork.history.replay import replay_each

    if bool(files) == bool(hand):
        raise InputError("Name either hand history files, or a stored hand with --hand ID.")
    items = replay_each(files, show) if files else iter(_stored(hand or [], db))
    # Hands are printed in batches: a file of any length fits in memory, and writes are few.
    batches = iter(lambda: list(islice(items, BATCH_HANDS)), [])
    # A replay makes almost no cycles. Looking for them, now and at exit, took a fifth of its time.
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    skipped = (_print_json if json else print_report)(batches)
    gc.freeze()
    if skipped:
        raise Exit(1)


def _stored(ids: list[int], db: str | None) -> "list[ReplayedHand]":
    from feltwork.history.replay import as_replayed
    from feltwork.store.store import open_existing

    with open_existing(db) as store:
        return [as_replayed(store.hand(id), str(store.path), id) for id in ids]


def print_report(batches: "Iterable[list[ReplayedHand | Skipped]]") -> int:
    """Returns how many hands were skipped."""
    from feltwork.history.amounts import in_words
    from feltwork.history.skipped import Skipped

    hands = skipped = noted = 0
    for batch in batches:
        lines = []
        for item in batch:
            if isinstance(item, Skipped):
                skipped += 1
                warn(printable(f"Skipped {item}"))
                continue
            hands += 1
            stacks = map("{} {}".format, item.players, map(in_words, item.finishing_stacks))
            lines.append(f"{item.file}:{item.line}: {', '.join(stacks)}")
            if item.note:
                noted += 1
                lines.append(f"  Note: {item.note}")
            if item.text:
                lines += [*item.text.split("\n"), ""]
        print("".join([f"{printable(line)}\n" for line in lines]), end="")
    notes = f", {noted:,} with a note" if noted else ""
    say(f"Replayed {count(hands, 'hand')}{notes}" + (f"; skipped {skipped:,}." if skipped else "."))
    return skipped


def _print_json(batches: "Iterable[list[ReplayedHand | Skipped]]") -> int:
    """Returns how many hands were skipped."""
    from feltwork.history.skipped import Skipped

    # An amount has 15 digits at most, so a float prints as exactly the same decimal.
    encode = JSONEncoder(default=float, check_circular=False).encode
    skipped, comma = [], ""
    print('{"hands": [', end="")
    for batch in batches:
        skipped += [asdict(item) for item in batch if isinstance(item, Skipped)]
        if hands := [_as_json(item) for item in batch if not isinstance(item, Skipped)]:
            print(comma + encode(hands)[1:-1], end="")
            comma = ", "
    print(f'], "skipped": {encode(skipped)}}}')
    return len(skipped)


def _as_json(hand: "ReplayedHand") -> dict[str, object]:
    return {
        "file": hand.file,
        "line": hand.line,
        "players": hand.players,
        "finishing_stacks": hand.finishing_stacks,
        "nets": hand.nets,
        "finished": hand.finished,
        "note": hand.note,
        "text": hand.text,
    }
