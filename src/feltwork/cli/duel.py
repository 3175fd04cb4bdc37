"""`feltwork duel`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say
from feltwork.cli.shared_flags import LIMITS, with_flags
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.arena.duel import DuelResult


@with_flags(rule_flags.BITPOKER, "timeout record db seed", LIMITS, "debug json")
def duel(
    context: Context,
    first: Annotated[str, Argument(metavar="A", help="A file, a name in ./bot, or dummy_bot.")],
    second: Annotated[str, Argument(metavar="B", help="Its opponent.")],
    rounds: Annotated[int, Option(help="How many to play.")] = 1_000,
) -> None:
    """Play two BitPoker bots against each other."""
    from feltwork.arena.duel import duel as run

    rules = rule_flags.bitpoker_rules(**runs.settings(context, f"{rule_flags.BITPOKER} timeout"))
    result = runs.run(context, "rounds", run, rules=rules)
    again = runs.repeat_command(context, seed=result.seed)
    runs.conclude(context, result, report, lambda _: again, "round", resumable=False)


def report(result: "DuelResult") -> None:
    runs.say_played(result, f"{count(result.rounds, 'round')} of BitPoker; seed {result.seed}")
    say(
        f"{result.names[0]}: {result.points_per_round:+,.1f} points a round "
        f"(95% interval {runs.interval(result.low, result.high)})"
    )
    say(result.verdict)
    say(str(list(result.scores)))
