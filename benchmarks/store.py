"""Import beside pokerkit, and how the store grows from 100,000 to 1,000,000 hands."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import feltwork
from benchmarks.measure import Row, race
from benchmarks.phh import pokerkit_replay

TARGET_TIMES = 4
MADE_HANDS = 8_000
SIZES = (100_000, 1_000_000)
TABLES = 500  # each has its own players, but for one who sits at all of them
GROWTH_LIMIT = 1.25  # of the time for a hand, and of memory
INTERACTIVE_SECONDS = 1.0


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, data = Path(scratch), os.environ.get("FELTWORK_TEST_DATA")
        source = Path(data) / "phh" / "pluribus" if data else folder
        if not data:
            bots = ["2xrock", "2xcaller", "2xfolder"]
            feltwork.match(bots, hands=MADE_HANDS, seed=1, save=folder / "hands.phhs")
        hands = [hand for hand in feltwork.read_phh(source) if isinstance(hand, feltwork.Hand)]
        count, files = len(hands), sorted(source.glob("*.phhs"))
        texts, regular = list(map(feltwork.format_phh, hands)), hands[0].players[0]
        del hands

        def command() -> int:
            (folder / "race.db").unlink(missing_ok=True)
            _cost("import", *files, "--db", folder / "race.db")
            return count

        work = f"`feltwork import` of {count:,} PHH hands, with its start-up"
        yield race(work, command, lambda: pokerkit_replay(source), "pokerkit", TARGET_TIMES)
        yield from _growth(folder, texts, regular)


def _growth(folder: Path, texts: list[str], regular: str) -> Iterator[Row]:
    costs = []
    for size in SIZES:
        file, db = folder / "many.txt", folder / f"{size}.db"
        _write(file, texts, size, regular)
        costs.append(cost := _cost("import", file, "--db", db))
        found = feltwork.players(regular, db=db)
        assert sum(group.hands for group in found.population) == 6 * size
        yield Row(
            f"importing {size:,} hands",
            f"{cost.seconds:.1f} s ({cost.cpu_seconds:.1f} s of CPU), {cost.megabytes:.0f} MB of "
            f"memory, a store of {db.stat().st_size / 1e6:,.0f} MB",
        )
        look = min(_cost("players", regular, "--db", db) for _ in range(3))
        yield Row(
            f"`players NAME` there, for a player of {found.players[0].hands:,} hands",
            f"{look.seconds:.2f} s ({look.cpu_seconds:.2f} s of CPU)",
            f"{INTERACTIVE_SECONDS:g} s",
            look.seconds <= INTERACTIVE_SECONDS,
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


def _cost(*arguments: object) -> Cost:
    # Linux counts a parent's memory in its child's peak, so a small process stands between.
    launch = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    call = [sys.executable, "-Sc", launch, sys.executable, "-m", "feltwork", *map(str, arguments)]
    start = time.perf_counter()
    cpu_seconds, peak = map(float, subprocess.check_output(call).split())
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, cpu_seconds, megabytes)
