"""The public way to train a ring blueprint."""

from functools import partial

from feltwork.checks import number, one_of
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.solvers.saving import check_out, solve_and_save
from feltwork.solvers.solving import Solution, run
from feltwork.solvers.strategy_file import Location
from feltwork.solvers.training.ring import RingJob
from feltwork.solvers.training.ring_rounding import rounded_ring

ITERATIONS = 400
STACK_BOUNDS_BB = (5, 1_000)


def solve_ring(
    game: str = "nolimit",
    *,
    stack: float = 100,
    iterations: int | None = None,
    out: Location | None = None,
    checkpoint: Location | None = None,
    resume: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Train a blueprint for tables of 3 to 10 seats, which `nash,file=` can play.

    Args:
        game: `nolimit` or `limit`.
        stack: of each player, in big blinds, from 5 to 1,000.
        iterations: by default 400. Each plays some ten thousand boards.
        out: the .npz file for the blueprint.
        checkpoint: an .npz file that keeps the work so far.
        resume: go on from the checkpoint, to the same result as an unbroken solve.
        seed: of the sampled boards.
        workers: threads, by default one for each core. They do not change the result.
        progress: called with the iterations done, and their number in all.

    Returns:
        In big blinds a hand at six seats: the `value` under the gun, and as `exploitability` what
        a player gains in the mean by a best response before the flop alone.
    """
    one_of("game", game, ["nolimit", "limit"])
    stack, seed = number("The stack", stack, *STACK_BOUNDS_BB), pick_seed(seed)
    check_out(out, checkpoint)
    job = RingJob(game == "limit", stack, seed, pick_workers(workers))
    solve = partial(
        run,
        job,
        f"ring {game}, stack {stack:g}, seed {seed}",
        target=None,
        iterations=ITERATIONS if iterations is None else iterations,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
    )
    return solve_and_save(job, solve, lambda file: rounded_ring(job).save(file), out)
