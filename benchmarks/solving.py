"""The speed of CFR, beside one run of OpenSpiel's C++ CFR+ on Leduc."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial

import pyspiel

from benchmarks.measure import ROUNDS, Row, one_core
from feltwork import Nash, solve_game, spot
from feltwork.cards.card import DECK
from feltwork.solvers.blueprints.heads_up import FOLDER, load_blueprint

TARGET_CHIPS = 0.001
TO_THE_RIVER = "raise 200, call, check, check, check, check"


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def open_spiel() -> float:
    """Its iterations alone: the time that it takes to judge them is left out."""
    game = pyspiel.load_game("leduc_poker")
    solver, spent = pyspiel.CFRPlusSolver(game), 0.0
    while not spent or pyspiel.exploitability(game, solver.average_policy()) > TARGET_CHIPS:
        spent += sum(seconds(solver.evaluate_and_update_policy) for _ in range(10))
    return spent


def run() -> Iterator[Row]:
    rng = random.Random(1)
    boards = [rng.sample(DECK, 7) for _ in range(20)]
    views = [
        spot(cards[5:], board=cards[:5], actions=TO_THE_RIVER + line)
        for cards in boards
        for line in ("", ", check", ", raise 130")
    ]
    with one_core():
        theirs = open_spiel()
        leduc = min(
            seconds(partial(solve_game, "leduc", target=TARGET_CHIPS)) for _ in range(ROUNDS)
        )
        for view in views:
            Nash(resolve=False).policy(view)
        move = max(seconds(partial(Nash().policy, view)) for view in views)
        load = max(seconds(partial(load_blueprint, file)) for file in FOLDER.glob("*.npz"))
    measured = f"{theirs / leduc:,.0f} x as fast ({1000 * leduc:.0f} ms against {theirs:.1f} s)"
    yield Row("Leduc to 0.001 chips a hand", measured, "20 x", theirs >= 20 * leduc)
    yield Row("a river move of nash, slowest of 60", f"{1000 * move:.0f} ms")
    yield Row("loading the largest blueprint", f"{load:.2f} s", "under 1 s", load < 1)
