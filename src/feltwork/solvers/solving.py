"""Runs any iterative solver to its target, with progress and checkpoints."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

from feltwork.checks import positive, whole, writable
from feltwork.errors import InputError
from feltwork.interrupts import deferred_interrupts
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.solvers.strategy_file import SUFFIXES, Location, damaged, load_arrays, save_arrays
from feltwork.text import quote

KIND = "solver checkpoint"
MAX_ITERATIONS = 10**7
CHECKPOINT_SECONDS = 120
SAVING_SHARE = 0.03  # of the time, at most: a large checkpoint is written less often
BATCH_SECONDS = 0.5  # between looks at the progress bar, the clock and Ctrl-C


class SolverJob(Protocol):
    """An iterative solver, as `run` drives it."""

    iterations: int

    def iterate(self, times: int) -> None:
        """Run so many more iterations."""

    def value_and_exploitability(self) -> tuple[float, float]:
        """The value and the exploitability."""

    def next_evaluation(self, iterations: int) -> int:
        """The next count of iterations at which to test the target."""

    def arrays(self) -> Mapping[str, NDArray[Any]]:
        """All that the solver has learned. A resumed one has it written back in place."""


@dataclass(frozen=True, kw_only=True)
class Solution(Reported):
    """The result of a solve.

    Attributes:
        game: what was solved, in words.
        value: what the first to act wins a hand.
        exploitability: what a best response wins a hand, in the mean over both seats.
        iterations: how many were run, those before a resume included.
        seconds: the time taken, likewise.
        interrupted: whether Ctrl-C stopped it.
        out: where the strategy was saved, if it was.
    """

    game: str
    value: float
    exploitability: float
    iterations: int
    seconds: float
    interrupted: bool = False
    out: str | None = None


def run(
    job: SolverJob,
    game: str,
    *,
    target: float | None,
    iterations: int | None,
    checkpoint: Location | None = None,
    resume: bool = False,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Solution:
    """Iterate `job` until it reaches the target or the iterations, or until Ctrl-C.

    Args:
        job: the solver.
        game: the game in words. A checkpoint must have the same.
        target: the exploitability at which to stop.
        iterations: the most to run.
        checkpoint: a file to which the job is saved every two minutes, and at the end.
        resume: start from that file.
        progress: called with the iterations done, and those planned.
        cancelled: asked between iterations. True does what Ctrl-C does.
    """
    target = None if target is None else positive("target", target)
    most = whole(
        "iterations", MAX_ITERATIONS if iterations is None else iterations, 1, MAX_ITERATIONS
    )
    spent = _prepare(job, game, checkpoint, resume)
    start = saved = time.monotonic()
    saving = 0.0  # seconds that the last checkpoint took
    batch, evaluated = 1, None

    def save() -> None:
        about: dict[str, Any] = {"game": game, "iterations": job.iterations}
        about["seconds"] = spent + time.monotonic() - start
        if checkpoint is not None:
            save_arrays(checkpoint, KIND, {**about, **job.arrays()}, compress=False)

    # Ctrl-C waits for a whole iteration, so that a resumed solve ends as an unbroken one does.
    with deferred_interrupts() as stop:
        while job.iterations < most and not (stop.received or cancelled()):
            due, before = min(job.next_evaluation(job.iterations), most), time.monotonic()
            job.iterate(times := min(batch, due - job.iterations))
            pace = times / max(time.monotonic() - before, 1e-6)
            batch, evaluated = max(1, min(4 * batch, int(pace * BATCH_SECONDS))), None
            if progress:
                progress(job.iterations, due if iterations is None else most)
            if (now := time.monotonic()) - saved > max(CHECKPOINT_SECONDS, saving / SAVING_SHARE):
                save()
                saved = time.monotonic()
                saving = saved - now
            if (
                target
                and job.iterations == due
                and (evaluated := job.value_and_exploitability())[1] <= target
            ):
                break
        save()
    value, exploitability = evaluated or job.value_and_exploitability()
    return Solution(
        game=game,
        value=value,
        exploitability=exploitability,
        iterations=job.iterations,
        seconds=spent + time.monotonic() - start,
        interrupted=stop.received or cancelled(),
    )


def _prepare(job: SolverJob, game: str, checkpoint: Location | None, resume: bool) -> float:
    """The seconds that the job has had already."""
    if checkpoint is None:
        if resume:
            raise InputError("To resume, name the checkpoint.")
        return 0.0
    if writable(checkpoint, SUFFIXES).exists() and not resume:
        raise InputError(f"{checkpoint} exists. Resume from it, or name another checkpoint.")
    if not resume:
        return 0.0
    if (found := str(load_arrays(checkpoint, KIND, ["game"])["game"])) != game:
        raise InputError(f"{checkpoint} is a checkpoint of {quote(found)}, not of {game}.")
    held = load_arrays(checkpoint, KIND, ["iterations", "seconds", *job.arrays()])
    try:
        for name, array in job.arrays().items():
            array[...] = held.pop(name).reshape(array.shape)
        job.iterations = whole("iterations", int(held["iterations"]), 0, MAX_ITERATIONS)
        return float(held["seconds"])
    except (ValueError, TypeError):
        raise damaged(checkpoint, KIND) from None
