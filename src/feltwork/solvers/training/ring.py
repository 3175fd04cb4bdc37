"""Trains a ring blueprint: the pre-flop game and each kind of pot, in turn, feed each other.

An iteration walks the pre-flop tree with the flops' present values, and plays sampled boards in
each kind of pot with the ranges that now reach it. The kinds share no numbers, so threads can take
them, and the result does not depend on how many there are.
"""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork._native import (
    RING_BUCKETS,
    RING_COARSE_CLASSES,
    RING_FINE_CLASSES,
    RingBoard,
    RingPostflop,
)
from feltwork.cards.card import DECK
from feltwork.cards.holes import HOLES
from feltwork.games.rules import Rules
from feltwork.games.setup import MAX_SEATS
from feltwork.machine import check_memory
from feltwork.solvers.abstraction import ring_postflop
from feltwork.solvers.abstraction.betting_round import UNDER_THE_GUN
from feltwork.solvers.abstraction.ring_postflop import PostflopGraph
from feltwork.solvers.abstraction.ring_preflop import blueprint_menu, build_preflop
from feltwork.solvers.cfr.preflop import AVERAGE, BEST_RESPONSE, PreflopSolver
from feltwork.solvers.cfr.solver import Singles
from feltwork.solvers.matchups import COMBOS

BOARDS = 400  # for each player and iteration, in the commonest kind of heads-up pot
MULTIWAY_BOARDS = 200  # the same for a multiway one
LEAST_SHARE = 0.2  # of those, in the rarest kind
FREQUENCY_POWER = 0.3  # Between those, boards go by this power of how often the kind comes.
COMMON = 0.025 * len(HOLES)  # A kind that has so many holes a deal counts as the commonest.
FULL_WALK_REACH = 0.4  # A rarer line is sampled; see `Schedule` in native/ring_postflop.hpp.
MULTIWAY_FULL_WALK_REACH = 4.0
FORGIVEN = 0.4  # At each visit, negative regrets fade by this over the iteration's number.
RANGE_MEMORY = 6  # The running mean of the ranges weighs iteration t as t to about this power.
VALUE_MEMORY = 2  # The same for the flops' values, which are noisier.
LEAST_RANGE = 0.004  # of a range's likeliest class, so that every hand learns to play every pot
BYTES_A_NUMBER = 10  # a regret, the cumulative strategy, and its rounding
WARM_UP = 30  # pre-flop iterations on equity alone, for the first ranges
# At first all boards count as one class, which learns quickly, also on rare lines. After so many
# iterations each class starts from what that one has learned.
POOLED_ITERATIONS = 40


class PotTables:
    """The regrets and the cumulative strategy of one graph, and the kinds of pot that enter it."""

    def __init__(self, graph: PostflopGraph, roots: dict[int, int]) -> None:
        self.graph, self.roots = graph, roots
        self.nodes = np.array(graph.nodes, ring_postflop.NODE)
        self.regrets = [np.zeros(shape, np.float32) for shape in table_shapes(graph)]
        self.cumulative = [np.zeros_like(table) for table in self.regrets]
        self.native = RingPostflop(
            self.nodes.tobytes(), self.regrets, self.cumulative, graph.multiway
        )

    def split_classes(self) -> None:
        """Give each class the first one's regrets, at the size that its own share would have had.

        Those of a mixed move grow with the root of the visits, and a bad move's with the visits.
        """
        for regrets, cumulative in zip(self.regrets, self.cumulative, strict=True):
            pooled, classes = regrets[0].copy(), len(regrets)
            regrets[:] = np.where(pooled > 0, pooled / classes**0.5, pooled / classes)
            cumulative[:] = cumulative[0] / classes


class RingJob:
    """Six seats in depth, and before the flop also the four seats that a fuller table adds."""

    def __init__(self, limit: bool, stack: float, seed: int, threads: int) -> None:
        self.limit, self.stack, self.seed, self.threads = limit, stack, seed, threads
        rules = Rules(betting="limit" if limit else "nolimit", stack=round(stack * Rules.big_blind))
        self.tree = build_preflop(
            rules.setup(rules.stacks(MAX_SEATS)), blueprint_menu(stack, limit)
        )
        self.kinds = list(self.tree.depths)
        graphs = self._graphs()
        numbers = sum(np.prod(shape) for graph, _ in graphs for shape in table_shapes(graph))
        check_memory("This solve", float(numbers) * BYTES_A_NUMBER)
        self.pots = [PotTables(graph, roots) for graph, roots in graphs]
        self.preflop = PreflopSolver(self.tree.nodes, self.tree.rows, len(self.kinds))
        self.arrivals = np.zeros(self.preflop.arrivals.shape)
        self.gains, self.counts = np.zeros_like(self.arrivals), np.zeros_like(self.arrivals)
        self.iterations = 0

    def arrays(self) -> dict[str, NDArray[Any]]:
        held: dict[str, NDArray[Any]] = {"preflop": self.preflop.tables, "arrivals": self.arrivals}
        held |= {"gains": self.gains, "counts": self.counts}
        for number, pot in enumerate(self.pots):
            for street, tables in enumerate(zip(pot.regrets, pot.cumulative, strict=True)):
                held[f"regrets{number}_{street}"], held[f"sums{number}_{street}"] = tables
        return held

    def iterate(self, times: int) -> None:
        with ThreadPoolExecutor(self.threads) as threads:
            for _ in range(times):
                self._iterate(threads)

    def value_and_exploitability(self) -> tuple[float, float]:
        """Under the gun's value at six seats, and the mean gain of a pre-flop best response.

        That response plays the blueprint after the flop, so it is a bound from below.
        """
        self._set_corrections()
        seats = [0, 1, *range(MAX_SEATS - UNDER_THE_GUN + 1, MAX_SEATS)]
        values = [self.preflop.winnings(seat, AVERAGE) for seat in seats]
        best = [self.preflop.winnings(seat, BEST_RESPONSE) for seat in seats]
        return values[2], max(float(np.mean(best) - np.mean(values)), 0.0)

    def next_evaluation(self, iterations: int) -> int:
        return (iterations // 50 + 1) * 50

    def ranges(self, kind: int) -> Singles:
        """Players x classes, each with a mean of 1."""
        arrived = self.arrivals[kind, : self.kinds[kind].players] + 1e-30
        padded = arrived / arrived.max(axis=1, keepdims=True) + LEAST_RANGE
        return np.array(padded / np.average(padded, axis=1, weights=COMBOS)[:, None], np.float32)

    def reference(self, pot: PotTables) -> Singles:
        """The range by which this graph's buckets rank a hand."""
        ranges = np.concatenate([self.ranges(kind) for kind in pot.roots])
        return np.array(ranges.mean(axis=0), np.float32)

    def _iterate(self, threads: ThreadPoolExecutor) -> None:
        age = self.iterations + 1
        if age == 1:
            for _ in range(WARM_UP):
                self.preflop.iterate()
                self.arrivals += self.preflop.arrivals
            self.arrivals /= WARM_UP
        self.preflop.iterations = WARM_UP + self.iterations
        self._set_corrections()
        self.gains *= age / (age + VALUE_MEMORY)
        self.counts *= age / (age + VALUE_MEMORY)
        rng = random.Random(f"{self.seed} ring {age}")
        counts = self._board_counts()
        most = max(sum(counts[kind] for kind in pot.roots) for pot in self.pots)
        boards = [RingBoard(rng.sample(DECK, 5), age <= POOLED_ITERATIONS) for _ in range(most)]
        tasks = [threads.submit(self.preflop.iterate)]
        for pot in self.pots:
            tasks.append(threads.submit(self._train, pot, boards, age, rng.getrandbits(64)))
        for task in tasks:
            task.result()
        step = RANGE_MEMORY / (age + WARM_UP)
        self.arrivals += step * (self.preflop.arrivals - self.arrivals)
        self.iterations = age
        if age == POOLED_ITERATIONS:
            for pot in self.pots:
                pot.split_classes()

    def _train(self, pot: PotTables, boards: Sequence[RingBoard], age: int, seed: int) -> None:
        reference, multiway = self.reference(pot), pot.graph.multiway
        counts, unused = self._board_counts(), iter(boards)
        for kind, root in pot.roots.items():
            players = self.kinds[kind].players
            pot.native.train(
                root,
                list(islice(unused, counts[kind])),
                reference,
                self.ranges(kind),
                self.gains[kind, :players],
                self.counts[kind, :players],
                regret_weight=age,
                average_weight=age * age,
                keep_negative=age / (age + FORGIVEN),
                full_walk_reach=MULTIWAY_FULL_WALK_REACH if multiway else FULL_WALK_REACH,
                seed=seed ^ kind,
            )

    def _board_counts(self) -> list[int]:
        """By kind of pot. Each board is one pass, for one player."""
        frequencies = (self.arrivals[:, 0] * COMBOS).sum(axis=1)
        shares = np.clip((frequencies / COMMON) ** FREQUENCY_POWER, LEAST_SHARE, 1)
        return [
            kind.players * round(share * (BOARDS if kind.players == 2 else MULTIWAY_BOARDS))
            for kind, share in zip(self.kinds, shares.tolist(), strict=True)
        ]

    def _set_corrections(self) -> None:
        """What the players of a pot gain on their equities adds up to nothing, but for noise."""
        for kind, each in enumerate(self.kinds):
            gains, counts = self.gains[kind, : each.players], self.counts[kind, : each.players]
            means = gains / np.maximum(counts, 1e-30)
            noise = np.average(means, weights=self.ranges(kind) * COMBOS)
            self.preflop.corrections[kind, : each.players] = means - noise

    def _graphs(self) -> list[tuple[PostflopGraph, dict[int, int]]]:
        """The graph of the multiway pots, then one for each kind of heads-up pot."""
        graphs: list[tuple[PostflopGraph, dict[int, int]]] = [(PostflopGraph(self.limit, True), {})]
        for number, (kind, depth) in enumerate(self.tree.depths.items()):
            if kind.players == 2:
                graphs.append((PostflopGraph(self.limit, False), {}))
            graph, roots = graphs[-1] if kind.players == 2 else graphs[0]
            roots[number] = graph.add_flop(kind.players, depth)
        return [(graph, roots) for graph, roots in graphs if roots]


def table_shapes(graph: PostflopGraph) -> list[tuple[int, int, int]]:
    """For each street: classes of board, rows and buckets."""
    classes = RING_COARSE_CLASSES if graph.multiway else RING_FINE_CLASSES
    return list(zip(classes, graph.rows, RING_BUCKETS, strict=True))
