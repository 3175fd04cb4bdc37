"""What there is to solve: a game whose every deal is walked, or hold'em on sampled boards."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import numpy as np

from feltwork._native import CfrTables
from feltwork.games.engine import opening
from feltwork.games.rules import Rules
from feltwork.machine import check_memory
from feltwork.solvers.abstraction.betting import Abstraction, Menu
from feltwork.solvers.abstraction.buckets import SHAPES
from feltwork.solvers.blueprints.heads_up import Blueprint
from feltwork.solvers.cfr.solver import AVERAGE, CURRENT, Deal, Singles, Solver
from feltwork.solvers.cfr.tree import build_tree, estimate_rows
from feltwork.solvers.training.boards import sample_deal
from feltwork.solvers.training.rounding import rounded

# For each street, in pots: the sizes of a first bet, of a raise and of a re-raise, besides all-in.
MENUS: Sequence[Menu] = (
    ((0.5, 1, 2.5), (0.5, 1, 2), (0.75,)),
    ((0.33, 0.75, 1.5, 3), (0.5, 1.25), (0.75,)),
    ((0.33, 0.75, 1.5, 3), (0.5, 1.25, 3)),
    ((0.5, 1.25), (1,)),
)
BYTES_A_NUMBER = 14  # a regret, a sum, the responder's regret, and the rounded strategy
BYTES_A_NODE = 400  # while the tree is grown
RARE_HOLES = 3.0  # A line that fewer holes take is walked only now and then.
FORGIVEN = 10  # Negative regrets fade by this over the iteration's number, at each visit.
RESPONDER_SHARE = 0.08  # of the iterations so far
RESPONDER_HASTE = 4
EVALUATE_EVERY = 10  # iterations of an exact solve
FIRST_EVALUATION = 256  # Evaluating a blueprint is slow, so it is then done at each doubling.
EVALUATION_DEALS = (20, 400)  # the least and the most


class _Job:
    solver: Solver

    @property
    def iterations(self) -> int:
        return self.solver.iterations

    @iterations.setter
    def iterations(self, done: int) -> None:
        self.solver.iterations = done

    def arrays(self) -> dict[str, Singles]:
        tables = {"regrets": self.solver.regrets, "sums": self.solver.cumulative_strategy}
        return {f"{name}{s}": table for name in tables for s, table in enumerate(tables[name])}


class ExactJob(_Job):
    def __init__(self, solver: Solver, deal: Deal) -> None:
        self.solver, self.deal = solver, deal

    def iterate(self, times: int) -> None:
        for _ in range(times):
            self.solver.iterate(self.deal)

    def value_and_exploitability(self) -> tuple[float, float]:
        return self.solver.value_and_exploitability(self.deal)

    def next_evaluation(self, iterations: int) -> int:
        return (iterations // EVALUATE_EVERY + 1) * EVALUATE_EVERY


class BlueprintJob(_Job):
    """A variant of linear CFR (Brown and Sandholm, 2019) with sampled boards, in big blinds.

    As in the paper, iteration t adds its regrets with the weight t. Unlike there, it has the weight
    t² in the average strategy, and negative regrets fade by t / (t + 10) at each visit.
    """

    def __init__(
        self, rules: Rules, sizes: Sequence[float] | None, seed: int, threads: int
    ) -> None:
        self.rules, self.seed = rules, seed
        menus = MENUS if sizes is None else [[sizes] * 3] * len(MENUS)
        game = Abstraction(menus, unit=rules.big_blind)
        root = opening(rules.setup(rules.stacks(2)))
        rows = estimate_rows(game, root, len(SHAPES))
        numbers = np.dot(rows, np.prod(SHAPES, axis=1))
        check_memory("This solve", numbers * BYTES_A_NUMBER + sum(rows) * BYTES_A_NODE)
        self.solver = Solver(build_tree(game, root), SHAPES, threads)

    def iterate(self, times: int) -> None:
        solver, start = self.solver, self.solver.iterations + 1
        with ThreadPoolExecutor(1) as dealer:  # the next boards are read during the walks
            coming = dealer.submit(self._deal, "train", start)
            for age in range(start, start + times):
                deal = coming.result()
                if age + 1 < start + times:
                    coming = dealer.submit(self._deal, "train", age + 1)
                kept = age / (age + FORGIVEN)
                weights = {"weight": age, "average_weight": age * age, "keep_negative": kept}
                for player in (0, 1):
                    solver.walk(deal, player, CURRENT, CURRENT, **weights, **self._sampling(age))
                solver.iterations = age

    def value_and_exploitability(self) -> tuple[float, float]:
        """Buckets forget earlier streets, so there is no exact best response.

        A copy of the players goes on learning against the fixed average, and is then judged on
        other boards. That estimates the exploitability from below.
        """
        solver, responder = self.solver, copy(self.solver)
        responder.regrets = [table.copy() for table in solver.regrets]
        tree, lessons = solver.tree, round(RESPONDER_SHARE * solver.iterations)
        responder.tables = CfrTables(
            tree.nodes, tree.stakes, responder.regrets, solver.cumulative_strategy
        )
        weight = RESPONDER_HASTE * solver.iterations
        for number in range(lessons):
            deal = self._deal("respond", number)
            for player in (0, 1):
                more = self._sampling(number)
                responder.walk(deal, player, CURRENT, AVERAGE, weight=weight, **more)
        values, gains = [], []
        for number in range(int(np.clip(lessons // 4, *EVALUATION_DEALS))):
            deal = self._deal("judge", number)
            values += [solver.winnings(deal, 1, AVERAGE) - solver.winnings(deal, 0, AVERAGE)]
            gains += [sum(responder.winnings(deal, player, CURRENT) for player in (0, 1))]
        return float(np.mean(values)) / 2, max(float(np.mean(gains)) / 2, 0.0)

    def next_evaluation(self, iterations: int) -> int:
        return max(FIRST_EVALUATION, 1 << iterations.bit_length())

    def blueprint(self) -> Blueprint:
        stack = self.rules.stacks(2)[0] / self.rules.big_blind
        return rounded(self.solver, self.rules.betting == "limit", stack)

    def _deal(self, purpose: str, number: int) -> Deal:
        return sample_deal(random.Random(f"{self.seed} {purpose} {number}"))

    def _sampling(self, number: int) -> dict[str, float]:
        return {"rare": RARE_HOLES, "seed": (self.seed + number) % 2**64}
