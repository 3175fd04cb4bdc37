"""`feltwork import` beside pokerkit's loading and replaying, on the Pluribus hands."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pokerkit import HandHistory

from benchmarks.measure import Row, pluribus_files, race
from feltwork import read_phh


def pokerkit_replay() -> int:
    """How many hands pokerkit played to their end, of every eighth file."""
    done = 0
    for path in pluribus_files()[::8]:
        with path.open("rb") as file:
            for history in HandHistory.load_all(file):
                *_, state = history
                done += not state.status
    return done


def run() -> Iterator[Row]:
    hands = sum(1 for _ in read_phh(pluribus_files()))

    def command() -> int:
        with tempfile.TemporaryDirectory() as folder:
            call = ["import", *pluribus_files(), "--db", Path(folder, "hands.db")]
            subprocess.run(
                [sys.executable, "-m", "feltwork", *call], capture_output=True, check=True
            )
        return hands

    yield race(
        f"importing {hands:,} hands, with the start-up", command, pokerkit_replay, "pokerkit", 4
    )
