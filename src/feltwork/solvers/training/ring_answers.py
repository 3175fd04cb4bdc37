"""The last step of a ring solve: sound answers to large raises that the blueprint never makes.

In training, an off-book raise is made with a wide range, so that every flop after it is learned.
The answer is then too loose, and loses to a player who keeps a large raise for his best hands.
"""

import numpy as np

from feltwork.solvers.abstraction.ring_preflop import PreflopTree
from feltwork.solvers.cfr.preflop import PreflopSolver

LARGE_POTS = 2  # Players make smaller raises with their usual range, so the trained answer stays.
MOST_ITERATIONS = 100
BY_GAIN = 2  # a value of `off_book`, as in native/ring_preflop.hpp
FIXED_REGRETS = 1e15  # So large that training leaves their proportions alone.


def with_safe_answers(tree: PreflopTree, trained: PreflopSolver, iterations: int) -> PreflopSolver:
    """A copy of `trained`, with the pre-flop play after each large off-book raise solved again.

    The raise is made with the hands that gain most by it, or lose least, against the answer so
    far. All other play stays as it is, and so do the values of the flops.
    """
    nodes = tree.nodes.copy()
    after = np.zeros(len(nodes), bool)
    again = np.zeros(tree.rows, bool)
    for decision in tree.decisions:  # A parent comes before its children.
        first, count, row = (nodes[name][decision.node] for name in ("first", "count", "row"))
        again[row : row + count] = after[first : first + count] = after[decision.node]
        for child, size in enumerate(decision.sizes, first):
            if nodes["off_book"][child] and size > LARGE_POTS:
                nodes["off_book"][child], after[child] = BY_GAIN, True
    if not again.any():
        return trained
    solver = PreflopSolver(nodes, tree.rows, len(trained.corrections))
    solver.corrections[:], solver.iterations = trained.corrections, 1
    regrets, cumulative, advantages = solver.tables
    advantages[:] = trained.tables[2]
    for decision in tree.decisions:
        if not after[decision.node]:
            row, chances = nodes["row"][decision.node], trained.strategy(decision.node)
            regrets[row : row + len(chances)] = FIXED_REGRETS * chances
    for _ in range(min(iterations, MOST_ITERATIONS)):
        solver.iterate()
    cumulative[~again] = trained.tables[1, ~again]
    return solver
