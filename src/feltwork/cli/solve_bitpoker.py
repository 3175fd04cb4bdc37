"""`feltwork solve bitpoker`."""

from typer import Context

from feltwork.cli import flags, rule_flags, runs, solve_flags
from feltwork.cli.output import progress_bar


def bitpoker(
    context: Context,
    min_card: rule_flags.MinCard = None,
    max_card: rule_flags.MaxCard = None,
    min_stake: rule_flags.MinStake = None,
    max_stake: rule_flags.MaxStake = None,
    target: solve_flags.Target = None,
    iterations: solve_flags.Iterations = None,
    out: solve_flags.Out = None,
    checkpoint: solve_flags.Checkpoint = None,
    resume: solve_flags.Resume = False,
    json: flags.Json = False,
) -> None:
    """Solve BitPoker over every bet."""
    from feltwork.solvers.bitpoker.solve import solve_bitpoker

    rules = rule_flags.bitpoker_rules(**runs.settings(context, rule_flags.BITPOKER))
    settings = runs.settings(context, "target iterations checkpoint resume")
    out = out or solve_flags.free_name("bitpoker")
    with progress_bar("iterations") as progress:
        solution = solve_bitpoker(rules, **settings, out=out, progress=progress)
    solve_flags.report(solution, json, "points a round", f"Play it: bit-nash,file={solution.out}")
