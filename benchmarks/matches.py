"""The speed and memory of `match`, and how soon the command answers."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks import peers
from benchmarks.measure import ROUNDS, Row, cpu_seconds, one_core, race, rate
from benchmarks.peers import CALL, FOLD, RAISE_POT
from feltwork import Action, Bot, View, match

FELTWORK = (sys.executable, "-m", "feltwork")
TARGET_TIMES = 3  # OpenSpiel's hands a second
MEMORY_NOISE = 1.02  # two runs of one command differ by about this factor


def calling_rule(hole: Sequence[int], board: Sequence[int], to_call: int, pot: int) -> int:
    """Fold all but a pair to a bet of more than the pot. Among themselves, such bots call down."""
    if to_call > pot and hole[0] // 4 != hole[1] // 4:
        return FOLD
    return CALL


def mixed_rule(hole: Sequence[int], board: Sequence[int], to_call: int, pot: int) -> int:
    """Raise a small pot with high cards, and fold low ones. The board scrambles which."""
    strength = (hole[0] + hole[1] + sum(board)) % 104
    if strength > 70 and pot < 2_000:
        return RAISE_POT
    return FOLD if to_call and strength < 40 else CALL


def bot_of(rule: peers.Rule) -> type[Bot]:
    class Reader(Bot):
        def act(self, view: View) -> Action:
            action = rule(view.hole, view.board, view.to_call, view.pot)
            if action == CALL:
                return view.call()
            return view.fold() if action == FOLD else view.raise_pot()

    return Reader


def readers(seats: int, hands: int, rule: peers.Rule, **options: str) -> int:
    return match([bot_of(rule)] * seats, hands=hands, workers=1, seed=1, **options).hands


def against_open_spiel(seats: int, rule: peers.Rule, bots: str) -> Iterator[Row]:
    """The same rule decides on both sides. Ours is a whole match, with its clock and statistics."""
    hands = 600_000 // seats
    sides = (
        partial(readers, seats, hands, rule, estimator="plain"),
        partial(readers, seats, hands // 3, rule),
        partial(peers.open_spiel, seats, hands // 10, rule),
        partial(peers.open_spiel_unread, seats, hands // 10, rule),
    )
    with one_core():
        rounds = [[rate(side, cpu_seconds) for side in sides] for _ in range(ROUNDS)]
    plain, default, theirs, unread = (max(side) for side in zip(*rounds, strict=True))
    for estimator, ours in (("plain", plain), ("the default estimator", default)):
        work = f"hands, {seats} bots that read their cards and the price and {bots}, {estimator}"
        measured = (
            f"{ours / theirs:.1f} x OpenSpiel ({ours:,.0f} against {theirs:,.0f} a second); "
            f"{ours / unread:.1f} x with its state unread ({unread:,.0f})"
        )
        if rule is calling_rule and estimator == "plain":
            yield Row(work, measured, f"{TARGET_TIMES} x", ours >= TARGET_TIMES * theirs)
        else:
            yield Row(work, measured)


def callers(seats: int, hands: int, workers: int = 1) -> int:
    return match([f"{seats}xcaller"], hands=hands, estimator="plain", workers=workers, seed=1).hands


def peak_megabytes(hands: int, bots: tuple[str, ...] = ("random", "rock")) -> float:
    """The largest resident size of any process of a match."""
    command = [*FELTWORK, "match", *bots, "--hands", str(hands), "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(*command: str) -> float:
    # The thread limit that the benchmarks set for themselves would flatter neither side alike.
    plain = {key: value for key, value in os.environ.items() if key != "OPENBLAS_NUM_THREADS"}
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=plain)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    for seats in (2, 6):
        yield from against_open_spiel(seats, calling_rule, "call")
        yield from against_open_spiel(seats, mixed_rule, "fold, call and raise")
        work, ours = f"hands, {seats} bots that call", partial(callers, seats, 60_000)
        yield race(work, ours, partial(peers.pokerkit, seats, 100), "pokerkit", 100)

    rounds = [
        [rate(partial(callers, 2, 1_000_000, workers)) for workers in (1, 2)] for _ in range(3)
    ]
    one, two = (max(side) for side in zip(*rounds, strict=True))
    yield Row("two workers against one", f"{two / one:.2f} x", "1.7 x", two >= 1.7 * one)

    short, long = peak_megabytes(10**6), peak_megabytes(10**7)
    flat = long <= MEMORY_NOISE * short and long < 200
    measured = f"{short:.1f} and {long:.1f} MB"
    yield Row("largest process, 1 and 10 million hands", measured, "flat, under 200 MB", flat)

    rounds = [
        (seconds(*FELTWORK, "--help"), seconds(sys.executable, "-c", "import numpy"))
        for _ in range(10)
    ]
    helped, numpy = (min(side) for side in zip(*rounds, strict=True))
    measured = f"{helped / numpy:.2f} x import numpy ({helped * 1000:.0f} ms)"
    yield Row("feltwork --help", measured, "at most 2 x", helped <= 2 * numpy)
