"""Saves the strategy of a solve, and keeps an unfinished one away from a file that is there."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.solvers.solving import Solution, SolverJob
from feltwork.solvers.strategy_file import SUFFIXES, Location


def check_out(out: Location | None, checkpoint: Location | None) -> None:
    """Refuse, before any work, an `out` that could not be saved or that is the checkpoint."""
    if out is not None:
        file = writable(out, SUFFIXES).resolve()
        if checkpoint is not None and writable(checkpoint, SUFFIXES).resolve() == file:
            raise InputError(f"The strategy would overwrite its checkpoint, {checkpoint}.")


def solve_and_save(
    job: SolverJob,
    solve: Callable[[], Solution],
    save: Callable[[Location], None],
    out: Location | None,
    noun: str = "blueprint",
) -> Solution:
    """Call `solve`, which runs `job`, and then `save` with a file. The result's `out` names it.

    The file is `out`, unless Ctrl-C ended the solve and `out` exists: then it is a new one beside
    it, as `good.unfinished.npz`. A KeyboardInterrupt gets a note of where the `noun` went.
    """
    if out is None:
        return solve()
    try:
        solution = solve()
    except KeyboardInterrupt as stop:  # in the last judging, which can take minutes
        if job.iterations:
            save(file := free_name(out))
            stop.add_note(f"The {noun} is in {file}. It was not judged.")
        raise
    save(file := free_name(out) if solution.interrupted else os.fspath(out))
    return replace(solution, out=file)


def free_name(out: Location) -> str:
    """Where an unfinished strategy goes: `out`, or a new file beside it if that exists."""
    if not os.path.exists(out):
        return os.fspath(out)
    path = Path(out)
    marks = ("unfinished" if number == 1 else f"unfinished-{number}" for number in count(1))
    names = (path.with_stem(f"{path.stem}.{mark}") for mark in marks)
    return os.fspath(next(name for name in names if not os.path.lexists(name)))
