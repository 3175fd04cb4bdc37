"""A range as the familiar 13 x 13 grid: aces first, suited holes above the diagonal."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from feltwork.analysis.leaks.result import Slice
from feltwork.cards.card import RANKS, parse_cards
from feltwork.cards.holes import CLASS_NAMES, class_index
from feltwork.text import printable

# From never to likeliest. Brightness rises all the way, so no hue need be told from another.
SHADES = (
    "grey42 on grey11",
    "grey70 on #31356e",
    "white on #2c6e8e",
    "black on #35b779",
    "black on #fde725",
)
SHADE_BOUNDS = (0.05, 0.25, 0.5, 0.75)  # of the likeliest class's weight for one hole
WIDTH = 2 + 13 * 3


def show_ranges(ranges: Mapping[str, Mapping[str, float]]) -> None:
    """Print a grid for each player, side by side where they fit."""
    console = Console(highlight=False)
    grids = [
        _grid(name, holes, console.no_color or not console.is_terminal)
        for name, holes in ranges.items()
    ]
    console.print(Columns(grids, padding=(1, 1)))
    console.print(
        "A cell is how likely each such hole is, from 0 to 99 for the likeliest.\n"
        "Suited holes are above the diagonal.\n",
        markup=False,
    )


def _grid(name: str, holes: Mapping[str, float], plain: bool) -> Text:
    classes = [class_index(*parse_cards(hole)) for hole in holes]
    counts = np.bincount(classes, minlength=len(CLASS_NAMES))
    weights = np.bincount(classes, list(holes.values()), len(CLASS_NAMES)) / np.maximum(counts, 1)
    title = Text(printable(name), "bold")
    title.truncate(WIDTH, overflow="crop")
    grid = Text.assemble(
        title, "\n", "".join(f"{rank:>3}" for rank in reversed(RANKS)).rjust(WIDTH - 1)
    )
    for rank, row in zip(reversed(RANKS), (weights / weights.max()).reshape(13, 13), strict=True):
        grid.append(f"\n{rank}")
        for weight in row:
            shade = SHADES[np.searchsorted(SHADE_BOUNDS, weight)]
            grid.append(f"{round(99 * weight) or '.':>3}", "" if plain else shade)
    return grid


def show_winnings(slices: Sequence[Slice]) -> None:
    """Print what each starting hand won. A star, and a colour, mark those that are clear."""
    grid = Text(" " + "".join(f"{rank:>5} " for rank in reversed(RANKS)).rstrip())
    for place, cell in enumerate(slices):
        if place % 13 == 0:
            grid.append(f"\n{RANKS[::-1][place // 13]}")
        wins, loses = (cell.low or 0) > 0, (cell.high or 0) < 0
        rate = "." if cell.bb_per_100 is None else _short(cell.bb_per_100 / 100)
        gap = " " if place % 13 < 12 else ""  # none at the end of a row
        star = "*" if wins or loses else gap
        grid.append(f"{rate:>5}{star}", "green" if wins else "red" if loses else "")
    console = Console(highlight=False)
    console.print(grid, soft_wrap=True)
    console.print("Big blinds a hand; * if the interval leaves 0 out. Suited above the diagonal.")


def _short(rate: float) -> str:
    return f"{rate:+.1f}" if abs(rate) < 9.95 else f"{rate:+.0f}"
