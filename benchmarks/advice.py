"""How often `advise` agrees with a solver and with Pluribus, and how long a turn takes."""

import time
from collections.abc import Iterator

from benchmarks import postflop
from benchmarks.agreement import agreement, blueprint_rows, pluribus_spots, solver_spots
from benchmarks.measure import Row
from feltwork import View, advise, spot
from feltwork.analysis.advice.equilibrium import play_at
from feltwork.analysis.advice.result import likeliest_kind

LABELS = 1_000
# Heads-up ranges are the widest, and a bet that the solution seldom makes takes another solve.
TURN_LINES = ("", ", check", ", bet 130", ", check, bet 900", ", bet 130, raise 500")


def action(view: View) -> str:
    """`advise(view).action`, without the work of the EVs."""
    return likeliest_kind(play_at(view, {}).mix)


def labelled() -> list[tuple[View, str]]:
    """Spread evenly over the file. The design of the solves was chosen on those two rows before."""
    spots = solver_spots()
    return [spots[at * len(spots) // LABELS + 2] for at in range(LABELS)]


def turn_seconds(line: str) -> float:
    view = spot("KhQd", board="Ks9d7h4c", actions=f"raise 200, call, check, check{line}")
    start = time.process_time()
    advise(view, seed=1)
    return time.process_time() - start


def turn_time() -> Row:
    work, peer = "advice on a turn, the slowest of 5", postflop.peer_command()
    ours = max(map(turn_seconds, TURN_LINES))
    if not peer:
        return Row(work, f"{ours:.1f} s")
    flush = postflop.spots()["turn-flush"]
    arguments = [flush[key] for key in postflop.COLUMNS]
    theirs = postflop.in_a_process([*peer, *arguments]).result["cpu_seconds"]
    return Row(
        work, f"{ours:.1f} s against {theirs:.1f} s", "the peer's turn-flush", ours <= theirs
    )


def run() -> Iterator[Row]:
    yield turn_time()
    yield from blueprint_rows()
    yield agreement("advise and Pluribus, before the flop", action, pluribus_spots()[0], 0.88)
    yield agreement("advise and the solver's labels", action, labelled(), 0.78)
