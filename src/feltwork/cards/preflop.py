"""Each class's equity before the flop against 1 to 9 random hands, from a shipped table."""

from functools import cache
from pathlib import Path

from feltwork import _native
from feltwork.cards.holes import CLASS_NAMES, HOLE_CLASSES, HOLES

TABLE_FILE = Path(__file__).with_name("preflop.txt")
OPPONENTS = range(1, 10)
ROUNDS = 40_000  # Of 50 showdowns each, for a standard error below 0.0005.
_HEADER = "# Equity against 1 to 9 random hands. Version 1. Made by scripts/preflop_table.py."


@cache
def preflop_table() -> tuple[tuple[float, ...], ...]:
    """Equity by class, then by the number of opponents less one."""
    lines = TABLE_FILE.read_text(encoding="ascii").splitlines()[1:]
    return tuple(tuple(map(float, line.split()[1:])) for line in lines)


def derive_line(index: int) -> str:
    """Work out one class's line of the table."""
    hole = HOLES[HOLE_CLASSES.tolist().index(index)]
    equities = (_native.equity_vs_random(hole, (), count, ROUNDS) for count in OPPONENTS)
    return " ".join([f"{CLASS_NAMES[index]:3}", *(f"{equity:.4f}" for equity in equities)])


def write_table() -> None:
    """Work out every line, and replace the shipped table."""
    lines = [_HEADER, *map(derive_line, range(len(CLASS_NAMES))), ""]
    TABLE_FILE.write_text("\n".join(lines), encoding="ascii")
