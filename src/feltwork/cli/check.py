"""`feltwork check`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit

from feltwork.cli import flags, runs
from feltwork.cli.output import progress_bar, say, say_json, say_table
from feltwork.cli.shared_flags import LIMITS, with_flags

if TYPE_CHECKING:
    from feltwork.arena.check import Trial


@with_flags(LIMITS, "json")
def check(
    context: Context,
    bot: Annotated[str, Argument(help="A bot of either game.")],
    seed: flags.Seed = None,
    json: flags.Json = False,
) -> None:
    """Put a bot through the awkward spots."""
    from feltwork.arena.check import HANDS, ROUNDS
    from feltwork.arena.check import check as run
    from feltwork.entrants.isolation.limits import limit_flags, read_limits

    limits = runs.isolation(context)
    with progress_bar("trials") as progress:
        result = run(bot, seed=seed, isolate=limits, progress=progress)
    command, unit, length = "match", "hand", {"hands": HANDS, "sitting": HANDS}
    if result.game == "bitpoker":
        command, unit, length = "duel", "round", {"rounds": ROUNDS}

    def repeat(trial: "Trial") -> str:
        settings = {**trial.settings, **length, "seed": result.seed}
        settings |= limit_flags(read_limits(limits))
        return runs.command_line(command, [bot, *trial.opponents], settings)

    if json:
        trials = [
            {
                "title": t.trial.title,
                "fault": t.fault and asdict(t.fault),
                "command": repeat(t.trial),
            }
            for t in result.trials
        ]
        say_json({**asdict(result), "trials": trials})
    else:
        rows = [[t.trial.title, t.fault.kind if t.fault else "ok"] for t in result.trials]
        say_table(["trial", "result"], rows, left=2)
        say()
        failed = [(t.trial, t.fault) for t in result.trials if t.fault]
        # One report for each kind of fault: the rest are most often the same mistake.
        for trial, fault in {fault.kind: (trial, fault) for trial, fault in failed[::-1]}.values():
            runs.say_fault(fault, unit, repeat(trial))
        passed = len(rows) - len(failed)
        say(f"{result.name} passes {passed} of {len(rows)} trials (seed {result.seed}).")
        if result.unrepeatable:
            say(
                f"But it fails the check. {result.unrepeatable}"
                if not failed
                else result.unrepeatable
            )
    if not result.passed:
        raise Exit(runs.FAULTY)
