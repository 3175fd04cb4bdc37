"""`feltwork replay`."""

from collections.abc import Iterable
from json import JSONEncoder
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from feltwork.cli import flags
from feltwork.cli.output import say, warn
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.history.phh_reader import Skipped
    from feltwork.history.replay import ReplayedHand

_HAND_KEYS = ("file", "line", "players", "finishing_stacks", "nets", "finished", "note")
_SKIP_KEYS = ("file", "line", "reason")


def replay(
    files: Annotated[list[str], Argument(metavar="FILE...", help=".phh, .phhs, or folders.")],
    show: Annotated[bool, Option("--show", help="Tell each hand as text.")] = False,
    json: flags.Json = False,
) -> None:
    """Play hand histories through the engine, and report the finishing stacks."""
    from feltwork.history.replay import replay_each

    # Hands are printed as they are read, so that a file of any length fits in memory.
    if (_print_json if json else _print_report)(replay_each(files, show)):
        raise Exit(1)


def _print_report(items: "Iterable[ReplayedHand | Skipped]") -> int:
    """Returns how many hands were skipped."""
    from feltwork.history.amounts import in_words
    from feltwork.history.phh_reader import Skipped

    hands = skipped = noted = 0
    for item in items:
        if isinstance(item, Skipped):
            skipped += 1
            warn(printable(f"Skipped {item}"))
            continue
        hands += 1
        noted += bool(item.note)
        stacks = map("{} {}".format, item.players, map(in_words, item.finishing_stacks))
        print(printable(f"{item.file}:{item.line}: {', '.join(stacks)}"))
        if item.note:
            say(printable(f"  Note: {item.note}"))
        if item.text:
            say(item.text + "\n")
    notes = f", {noted:,} with a note" if noted else ""
    say(f"Replayed {count(hands, 'hand')}{notes}" + (f"; skipped {skipped:,}." if skipped else "."))
    return skipped


def _print_json(items: "Iterable[ReplayedHand | Skipped]") -> int:
    """Returns how many hands were skipped."""
    from feltwork.history.phh_reader import Skipped

    # An amount has 15 digits at most, so a float prints as exactly the same decimal.
    encode = JSONEncoder(default=float, check_circular=False).encode
    skipped, comma = [], ""
    print('{"hands": [', end="")
    for item in items:
        if isinstance(item, Skipped):
            skipped.append({key: getattr(item, key) for key in _SKIP_KEYS})
            continue
        keys = (*_HAND_KEYS, "text") if item.text else _HAND_KEYS
        print(comma + encode({key: getattr(item, key) for key in keys}), end="")
        comma = ", "
    print(f'], "skipped": {encode(skipped)}}}')
    return len(skipped)
