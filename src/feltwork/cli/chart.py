"""`feltwork chart`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.cli.shared_flags import with_flags

if TYPE_CHECKING:
    from feltwork.analysis.chart import PreflopChart


@with_flags(rule_flags.HOLDEM, "json")
def chart(
    context: Context,
    position: Annotated[
        str | None, Argument(help="Who is to act, from UTG to BB. Those before it fold.")
    ] = None,
    actions: Annotated[str, Option(help='The moves so far, as "CO raise, BTN call".')] = "",
    players: Annotated[int | None, Option(help="The seats at the table. Default: 6.")] = None,
    file: Annotated[str | None, Option(help="A blueprint of your own.")] = None,
) -> None:
    """Show what nash does with each starting hand, for one seat and line."""
    from feltwork.analysis.chart import chart as run

    rules = rule_flags.holdem_rules(**runs.settings(context, rule_flags.HOLDEM))
    result = run(position, actions=actions, players=players, game=rules, file=file)
    if context.params["json"]:
        say_json(asdict(result))
    else:
        report(result)


def report(result: "PreflopChart") -> None:
    from feltwork.solvers.postflop.nodes import Figures
    from feltwork.terminal.strategy_grid import show_strategy

    say(f"{result.players} seats of {result.rules}; nash's {result.source}.")
    say(f"{result.title}: {result.to_call:,.4g}bb to call, into {result.pot:,.4g}bb.\n")
    classes = {
        name: Figures(weight, None, None, result.mix[name], {})
        for name, weight in result.weights.items()
    }
    show_strategy([move.text for move in result.moves], classes)
    say("Suited holes are above the diagonal.\n")
    say_table(["move", "of the range"], [[move.text, f"{move.share:.1%}"] for move in result.moves])
    runs.say_notes(result.notes)
