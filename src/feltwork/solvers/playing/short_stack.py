"""Push or fold, solved at the table for the real seats, antes, blinds and betting."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from feltwork.games.setup import Setup
from feltwork.solvers.abstraction.betting_round import PotKind
from feltwork.solvers.abstraction.ring_preflop import build_preflop, short_stack_menu
from feltwork.solvers.blueprints.ring import PREFLOP, RingBlueprint, pack
from feltwork.solvers.blueprints.ring_builder import NO_START, index_arrays, preflop_table
from feltwork.solvers.cfr.preflop import PreflopSolver

ITERATIONS, HEADS_UP_ITERATIONS = 60, 300
BIG_BLIND = 1_000  # chips, to which every game is scaled so that like ones share a solve
LEAST_STACK_BB = 1.25


def short_stack_blueprint(setup: Setup, stack: float) -> RingBlueprint:
    """A blueprint with no flops, for this game with `stack` chips in every seat after the antes."""
    scale = BIG_BLIND / setup.big_blind
    antes, blinds, bets = (
        tuple(round(chips * scale) for chips in each)
        for each in (setup.antes, setup.blinds, setup.bets)
    )
    least = LEAST_STACK_BB * max(setup.bring_in / setup.big_blind, 1)
    behind = round(BIG_BLIND * max(stack / setup.big_blind, least))
    scaled = replace(
        setup,
        stacks=tuple(behind + ante for ante in antes),
        antes=antes,
        blinds=blinds,
        bets=tuple(max(bet, 1) for bet in bets),
        big_blind=BIG_BLIND,
        bring_in=round(setup.bring_in * scale),
        live_antes=False,
        show_all=False,
    )
    return _solved(scaled)


@lru_cache(maxsize=1024)
def _solved(setup: Setup) -> RingBlueprint:
    tree = build_preflop(setup, short_stack_menu, flops=False)
    solver = PreflopSolver(tree.nodes, tree.rows)
    for _ in range(HEADS_UP_ITERATIONS if len(setup.stacks) == 2 else ITERATIONS):
        solver.iterate()
    decisions, table = preflop_table(tree.decisions, solver)
    return RingBlueprint(
        limit=False,
        stack=min(setup.stacks) / BIG_BLIND,
        **index_arrays([(PREFLOP, NO_START, decisions)]),
        kinds=np.zeros((0, len(PotKind._fields) + 1), np.float32),
        flops=np.zeros(0, np.int32),
        references=np.ones((1, table.shape[2]), np.float32),
        **pack([table]),
    )
