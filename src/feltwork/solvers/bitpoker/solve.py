"""Solves BitPoker to a target, with checkpoints."""

from functools import partial

from feltwork.cards.weights import Floats
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.machine import Progress, check_memory
from feltwork.solvers.bitpoker.cfr import BitSolver
from feltwork.solvers.bitpoker.game import shape_of, stakes_of
from feltwork.solvers.bitpoker.strategy import describe, save_strategy
from feltwork.solvers.saving import check_out, solve_and_save
from feltwork.solvers.solving import Solution, run
from feltwork.solvers.strategy_file import Location
from feltwork.text import quote

TARGET_MAX_STAKES = 0.001  # the default exploitability, as a share of the largest stake
EVALUATE_EVERY_ITERATIONS = 100
BYTES_A_SECOND_BET = 500  # for each card, stake and bet
BYTES_A_PAIR_OF_CARDS = 24


class BitJob(BitSolver):
    """The solver as a `solving.SolverJob`."""

    def value_and_exploitability(self) -> tuple[float, float]:
        """Both players are alike, so the value is 0. The strategy is judged as a file holds it."""
        return 0.0, self.strategy().rounded().exploitability()

    def next_evaluation(self, iterations: int) -> int:
        """The next count of iterations at which to test the target."""
        return (iterations // EVALUATE_EVERY_ITERATIONS + 1) * EVALUATE_EVERY_ITERATIONS

    def arrays(self) -> dict[str, Floats]:
        """The solver's state, by its names in a checkpoint."""
        return {f"part_{number}": part for number, part in enumerate(self.state)}


def solve_bitpoker(
    rules: BitRules | None = None,
    *,
    target: float | None = None,
    iterations: int | None = None,
    out: Location | None = None,
    checkpoint: Location | None = None,
    resume: bool = False,
    progress: Progress | None = None,
) -> Solution:
    """Approach an equilibrium of BitPoker over every bet, by CFR+.

    Args:
        rules: by default the usual cards and stakes.
        target: the exploitability at which to stop, in points a round. Without `iterations`, the
            default is a thousandth of the largest stake.
        iterations: the most to run.
        out: a .npz file for the strategy, which `bit-nash,file=...` plays.
        checkpoint: a .npz file to which the solve is saved as it goes.
        resume: go on from `checkpoint`.
        progress: called with the iterations done, and those planned.

    Returns:
        A `Solution`, with amounts in points a round.
    """
    if not isinstance(rules := BitRules() if rules is None else rules, BitRules):
        raise InputError(f"The rules must be BitRules, not {quote(rules)}.")
    check_out(out, checkpoint)
    cards, bets = shape_of(rules)
    check_memory(
        "This solve", cards * (bets**2 * BYTES_A_SECOND_BET + cards * BYTES_A_PAIR_OF_CARDS)
    )
    if target is None and iterations is None:
        target = TARGET_MAX_STAKES * max(rules.max_stake, 1)
    job = BitJob(cards, stakes_of(rules))
    solve = partial(
        run,
        job,
        f"BitPoker, {describe(rules)}",
        target=target,
        iterations=iterations,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
    )
    return solve_and_save(
        job, solve, lambda file: save_strategy(file, rules, job.strategy()), out, "strategy"
    )
