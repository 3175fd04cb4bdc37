"""How import and `players` fare as the store grows from 100,000 to 1,000,000 hands."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from sys import executable

import feltwork
from benchmarks.measure import Row, cost_of, pluribus_files

SIZES = (100_000, 1_000_000)
TABLES = 500  # each has its own players, but for one who sits at all of them
GROWTH_LIMIT = 1.25  # of the time for a hand, and of memory
INTERACTIVE_SECONDS = 1.0
FELTWORK = (executable, "-m", "feltwork")


def run() -> Iterator[Row]:
    hands = list(feltwork.read_phh(pluribus_files()))
    with tempfile.TemporaryDirectory() as folder:
        yield from _growth(Path(folder), list(map(feltwork.format_phh, hands)), hands[0].players[0])


def _growth(folder: Path, texts: list[str], regular: str) -> Iterator[Row]:
    costs = []
    for size in SIZES:
        file, db = folder / "many.txt", folder / f"{size}.db"
        _write(file, texts, size, regular)
        costs.append(cost := cost_of(*FELTWORK, "import", file, "--db", db))
        found = feltwork.players(regular, db=db)
        assert sum(group.hands for group in found.population) == 6 * size
        yield Row(
            f"importing {size:,} hands",
            f"{cost.cpu_seconds:.0f} s of CPU, {cost.megabytes:.0f} MB of "
            f"memory, a store of {db.stat().st_size / 1e6:,.0f} MB",
        )
        look = min(cost_of(*FELTWORK, "players", regular, "--db", db).cpu_seconds for _ in range(3))
        yield Row(
            f"`players NAME` there, for a player of {found.players[0].hands:,} hands",
            f"{look:.2f} s of CPU",
            f"{INTERACTIVE_SECONDS:g} s",
            look <= INTERACTIVE_SECONDS,
        )
    small, large = costs
    growth = {
        "CPU time for a hand": large.cpu_seconds / small.cpu_seconds * SIZES[0] / SIZES[1],
        "memory": large.megabytes / small.megabytes,
    }
    for what, ratio in growth.items():
        work = f"{what}, at {SIZES[1]:,} hands against {SIZES[0]:,}"
        yield Row(work, f"{ratio:.2f} x", f"{GROWTH_LIMIT} x at most", ratio <= GROWTH_LIMIT)


def _write(file: Path, texts: list[str], size: int, regular: str) -> None:
    """The same hands over and over, under new numbers and, for most players, new names."""
    others = re.compile(rf'(?<=[\[ ])"(?!{re.escape(regular)}")')
    patterns = []
    for text in texts:
        lines = [line for line in text.split("\n") if not line.startswith("hand =")]
        lines = [others.sub('"@', line) if line.startswith("players") else line for line in lines]
        patterns.append("\n".join(lines))
    with file.open("w", encoding="utf-8") as out:
        for number in range(size):
            text = patterns[number % len(patterns)].replace("@", f"{number // 200 % TABLES}-")
            out.write(f"[{number + 1}]\n{text}hand = {number}\n\n")
