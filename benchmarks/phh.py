"""Reading and replaying PHH beside pokerkit, on the Pluribus hands where they are at hand."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pokerkit import HandHistory

import feltwork
from benchmarks.measure import Row, one_core, rate

TARGET_TIMES = 10
ROUNDS = 3  # pokerkit takes several seconds over each
MADE_HANDS = 8_000


def run() -> Iterator[Row]:
    data = os.environ.get("FELTWORK_TEST_DATA")
    if data:
        yield from _race(Path(data) / "phh" / "pluribus", "Pluribus hands")
        return
    with tempfile.TemporaryDirectory() as folder:
        bots = ["2xrock", "2xcaller", "2xfolder"]
        feltwork.match(bots, hands=MADE_HANDS, seed=1, save=Path(folder) / "hands.phhs")
        yield from _race(Path(folder), "six-seat hands of a saved match")


def pokerkit_replay(folder: Path) -> int:
    """How many hands pokerkit played to their end."""
    done = 0
    for path in sorted(folder.glob("*.phhs")):
        with path.open("rb") as file:
            for history in HandHistory.load_all(file):
                *_, state = history
                done += not state.status
    return done


def _race(folder: Path, what: str) -> Iterator[Row]:
    hands = len(feltwork.replay(folder).hands)

    def pokerkit() -> int:
        done = pokerkit_replay(folder)
        assert done == hands
        return done

    def command() -> int:
        call = [sys.executable, "-m", "feltwork", "replay", "--json", str(folder)]
        subprocess.run(call, stdout=subprocess.DEVNULL, check=True)
        return hands

    ways = {
        "`replay()`": lambda: len(feltwork.replay(folder).hands),
        "`feltwork replay --json`, with its start-up": command,
        "`read_phh()`, which also builds each record": lambda: sum(
            1 for _ in feltwork.read_phh(folder)
        ),
    }
    with one_core():
        rounds = [[rate(work) for work in (pokerkit, *ways.values())] for _ in range(ROUNDS)]
    theirs, *ours = (max(side) for side in zip(*rounds, strict=True))
    for way, our in zip(ways, ours, strict=True):
        measured = f"{our / theirs:,.1f} x pokerkit ({our:,.0f} against {theirs:,.0f} a second)"
        met = our >= TARGET_TIMES * theirs
        yield Row(
            f"reading and replaying {hands:,} {what}: {way}", measured, f"{TARGET_TIMES} x", met
        )
