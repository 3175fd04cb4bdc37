"""How commands print. Users' text goes through here, so that it stays text."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from feltwork.text import printable


def say(text: str = "") -> None:
    """Print lines of a report on standard output."""
    print(*map(printable, text.split("\n")), sep="\n")


def warn(text: str) -> None:
    """Print lines on standard error."""
    print(*map(printable, text.split("\n")), sep="\n", file=sys.stderr)


def say_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, allow_nan=False))


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """Print aligned columns: the first `left` of them flush left, the rest flush right."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column < left else padding + cell)
        print("  ".join(cells).rstrip())


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None] | None]:
    """Yield a `progress(done, total)` that draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} {task.description}"),
        progress.TimeRemainingColumn(),
    )
    # No refresh thread: it would keep the workers from being forked, which is quicker.
    with progress.Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(unit, total=0, visible=False)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, visible=True, refresh=True
        )
