"""A solved decision as the 13 x 13 grid, with each class coloured by its mix."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from rich.console import Console
from rich.text import Text

from feltwork.cards.holes import GRID
from feltwork.solvers.postflop.nodes import LEAST_SHOWN_WEIGHT, Figures, action_tones

CELL_CHARS = 5
# Blue folds, green calls, and bets from light to dark.
STYLES = {
    "fold": "white on #2f5f9e",
    "call": "black on #63c29b",
    "bet-0": "black on #ffd27f",
    "bet-1": "black on #f79a4d",
    "bet-2": "white on #d2502a",
    "bet-3": "white on #8c1d2f",
}
ABSENT = "grey42"
_SIZE_KEYS = ascii_uppercase + digits + ascii_lowercase


def _keys(actions: Sequence[str]) -> list[str]:
    """One character for each action: f, x or c, and then A, B, C and so on by size."""
    plain, sizes = {"fold": "f", "check": "x", "call": "c"}, iter(_SIZE_KEYS)
    return [plain.get(action) or next(sizes) for action in actions]


def show_strategy(actions: Sequence[str], classes: Mapping[str, Figures]) -> None:
    """Print the grid. Without colour, a cell names its likeliest action and that one's chance."""
    console = Console(highlight=False)
    plain = console.no_color or not console.is_terminal
    styles, keys = [STYLES[tone] for tone in action_tones(actions)], _keys(actions)
    heaviest = max(figures.weight for figures in classes.values())
    grid = Text()
    if plain:
        grid.append(
            " " + "".join(f"{row[at][0]:>{CELL_CHARS}}" for at, row in enumerate(GRID)) + "\n"
        )
    for at, row in enumerate(GRID):
        grid.append(row[at][0] if plain else "")
        for name in row:
            figures = classes.get(name)
            if not figures or figures.weight <= LEAST_SHOWN_WEIGHT * heaviest:
                grid.append(f"{'.':>{CELL_CHARS}}" if plain else f"{name:^{CELL_CHARS}} ", ABSENT)
                continue
            mix = np.array(list(figures.mix.values()))
            if plain:
                grid.append(f"{keys[mix.argmax()]}{100 * mix.max():.0f}".rjust(CELL_CHARS))
            else:
                grid.append(_coloured_cell(name, mix.cumsum().tolist(), styles))
        grid.append("\n")
    for action, key, style in zip(actions, keys, styles, strict=True):
        grid.append(f"{key} = {action}" if plain else f" {action} ", style).append("  ")
    grid.rstrip()
    console.print(grid, soft_wrap=True)


def _coloured_cell(name: str, ends: Sequence[float], styles: Sequence[str]) -> Text:
    """Each character has the colour of the action at its share of the width."""
    cell = Text()
    for at, character in enumerate(name.center(CELL_CHARS)):
        cell.append(character, styles[bisect(ends, (at + 0.5) / CELL_CHARS)])
    return cell.append(" ")
