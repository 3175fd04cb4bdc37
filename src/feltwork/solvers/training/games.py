"""The public ways to solve a game with CFR."""

from collections.abc import Sequence
from functools import partial

from feltwork.checks import number, one_of
from feltwork.errors import InputError
from feltwork.games.rules import MAX_STACK_BIG_BLINDS, Rules
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.solvers.cfr.toy import TOYS
from feltwork.solvers.postflop.sizes import checked_sizes
from feltwork.solvers.saving import check_out, solve_and_save
from feltwork.solvers.solving import Solution, run
from feltwork.solvers.strategy_file import Location
from feltwork.solvers.training.jobs import BlueprintJob, ExactJob

BIG_BLIND = Rules.big_blind
TOY_TARGET_CHIPS = 0.0001
BLUEPRINT_ITERATIONS = 10_000


def solve_game(
    game: str,
    *,
    target: float | None = None,
    iterations: int | None = None,
    stack: float | None = None,
    sizes: Sequence[float] | None = None,
    out: Location | None = None,
    checkpoint: Location | None = None,
    resume: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve `kuhn` or `leduc`, in chips, or heads-up `limit` or `nolimit`, in big blinds."""
    one_of("game", game, [*TOYS, "limit", "nolimit"])
    if game != "nolimit" and (stack is not None or sizes is not None):
        raise InputError("The stack and the sizes are for nolimit only.")
    job: ExactJob | BlueprintJob
    if game in TOYS:
        if out is not None:
            raise InputError(f"No bot plays {game}, so there is no strategy to save.")
        job, name = ExactJob(TOYS[game].solver(), TOYS[game].deal()), game
        target = TOY_TARGET_CHIPS if target is None and iterations is None else target
    else:
        check_out(out, checkpoint)
        stack = number("The stack", 100 if stack is None else stack, 2, MAX_STACK_BIG_BLINDS)
        sizes, seed = None if sizes is None else checked_sizes(sizes), pick_seed(seed)
        rules = Rules(
            betting="limit" if game == "limit" else "nolimit", stack=round(stack * BIG_BLIND)
        )
        job = BlueprintJob(rules, sizes, seed, pick_workers(workers))
        name = f"{game}, stack {stack:g}, seed {seed}" + (f", sizes {sizes}" if sizes else "")
        iterations = BLUEPRINT_ITERATIONS if iterations is None else iterations
    solve = partial(
        run,
        job,
        name,
        target=target,
        iterations=iterations,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
    )
    if isinstance(job, BlueprintJob):
        return solve_and_save(job, solve, lambda file: job.blueprint().save(file), out)
    return solve()
