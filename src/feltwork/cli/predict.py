"""`feltwork predict`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from feltwork.cli import flags, runs
from feltwork.cli.output import progress_bar, say, say_json, warn
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.analysis.predict import PredictResult


def predict(
    files: Annotated[list[str], Argument(metavar="FILE...", help="As for import.")],
    model: Annotated[
        str,
        Option(help="learned, or draws, made, tight, loose, uniform, recursive, nash, a .py file."),
    ] = "learned",
    db: flags.Db = None,
    last: Annotated[int, Option(help="Learn from so many of the store's latest hands.")] = 20_000,
    json: flags.Json = False,
) -> None:
    """Score an opponent model on hands that it has not seen."""
    from feltwork.analysis.predict import predict as run

    with progress_bar("hands") as progress, redirect_stdout(sys.stderr):  # a model may print
        result = run(files, model=model, db=db, last=last, progress=progress)
    if model == "learned" and not result.training_hands:
        warn("The store has no other hands to learn from, so this scores the prior.")
    if json:
        say_json(asdict(result))
    else:
        for skip in result.skipped:
            warn(str(skip))
        report(result, model)
    if result.skipped:
        raise Exit(runs.FAULTY)


def report(result: "PredictResult", model: str) -> None:
    taught = (
        f", after learning from {result.training_hands:,}"
        if model == "learned" or result.training_hands
        else ""
    )
    say(f"{model} on {count(result.hands, 'hand')}{taught}")
    if result.unfollowed_hands:
        say(f"{count(result.unfollowed_hands, 'more hand')} had betting that the rules refuse.")
    if result.decisions:
        say(
            f"{count(result.decisions, 'decision')}: {result.bits_per_action:.3f} bits each "
            f"(lower is better), {result.accuracy:.1%} guessed right"
        )
    if result.holes:
        gain = f"{result.hole_bits:+.3f} bits each over a uniform guess (higher is better)"
        say(f"{count(result.holes, 'known hole')}: {gain}")
