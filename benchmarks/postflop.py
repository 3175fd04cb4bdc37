"""The post-flop solver on the spots in FELTWORK_TEST_DATA, beside another solver if one is named.

FELTWORK_POSTFLOP_PEER is a command. It is given a spot's board, first, second, pot, stack, bets,
raises and target as arguments, and prints JSON with the `value` that it finds, and the
`cpu_seconds` from building the tree to reaching the target.
"""

import csv
import json
import os
import shlex
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.measure import ROUNDS, Row, cost_of, data_path
from feltwork import solve_postflop

COLUMNS = ("board", "first", "second", "pot", "stack", "bets", "raises", "target")
TIME_SHARE = 2 / 3
SPARE_MB = 100
SHORT_SECONDS = 1  # A quicker solve is run several times, and the best counts.
LEFT_OUT = "flop-raised"  # The two sides would take a quarter of an hour.


class Run(NamedTuple):
    result: dict
    seconds: float  # of CPU, in the whole process
    megabytes: float  # its peak


def in_a_process(command: list[str]) -> Run:
    printed, seconds, megabytes = cost_of(*command)
    return Run(json.loads(printed), seconds, megabytes)


def solve(spot: dict[str, str], **settings):
    numbers = {key: float(spot[key]) for key in ("pot", "stack", "target")}
    return solve_postflop(**{key: spot[key] for key in COLUMNS} | numbers | settings)


def best_run(command: list[str]) -> Run:
    runs = [in_a_process(command)]
    while runs[0].seconds < SHORT_SECONDS and len(runs) < ROUNDS:
        runs.append(in_a_process(command))
    return min(runs, key=lambda run: run.result["cpu_seconds"])


def side_by_side(spot: dict[str, str], peer: list[str]) -> Iterator[Row]:
    name, target, arguments = spot["name"], float(spot["target"]), [spot[key] for key in COLUMNS]
    ours = best_run([sys.executable, "-m", "benchmarks.postflop", *arguments])
    theirs = best_run([*peer, *arguments]) if peer else None
    result, seconds = ours.result, ours.result["cpu_seconds"]
    gap = abs(result["value"] - float(theirs.result["value"] if theirs else spot["value"]))
    measured = (
        f"exploitability {result['exploitability']:.5f}, value {gap:.5f} from the peer's, "
        f"{result['iterations']} iterations, {seconds:.3f} s "
        f"({ours.seconds:.2f} s with Python's start)"
    )
    yield Row(name, measured, f"{target:g} pots", max(gap, result["exploitability"]) <= target)
    if theirs:
        peers = theirs.result["cpu_seconds"]
        measured = f"{seconds / peers:.2f} of the peer's ({seconds:.3f} s against {peers:.3f} s)"
        yield Row(f"{name}: time", measured, "2/3", seconds <= TIME_SHARE * peers)
    stated = float(spot["megabytes"])
    measured = f"{ours.megabytes:,.0f} MB in all, against {stated:,.0f} MB of the peer's tables"
    fits = ours.megabytes <= stated + SPARE_MB
    yield Row(f"{name}: peak memory", measured, f"{SPARE_MB} MB more", fits)


def spots() -> dict[str, dict[str, str]]:
    with data_path("postflop", "spots.tsv").open() as file:
        return {row["name"]: row for row in csv.DictReader(file, delimiter="\t")}


def peer_command() -> list[str]:
    return shlex.split(os.environ.get("FELTWORK_POSTFLOP_PEER", ""))


def run() -> Iterator[Row]:
    for name, spot in spots().items():
        if name != LEFT_OUT:
            yield from side_by_side(spot, peer_command())


if __name__ == "__main__":
    start = time.process_time()
    solved = solve(dict(zip(COLUMNS, sys.argv[1:], strict=True)), workers=1)
    figures = {key: getattr(solved, key) for key in ("value", "exploitability", "iterations")}
    print(json.dumps(figures | {"cpu_seconds": time.process_time() - start}))
