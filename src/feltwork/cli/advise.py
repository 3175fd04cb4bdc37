"""`feltwork advise`."""

import re
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.cli.shared_flags import with_flags
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.analysis.advise import Advice


@with_flags(rule_flags.STAKES, "model preflop postflop depth rollouts seed json")
def advise(
    context: Context,
    file: Annotated[str | None, Argument(help="A .phh hand that stops midway.")] = None,
    hole: Annotated[str | None, Option(help="Instead of a file: your cards, as AsKd.")] = None,
    board: Annotated[str | None, Option(help="The board so far.")] = None,
    actions: Annotated[
        str | None, Option(help='From after the blinds, as "UTG raise 2.5bb, BB call, check".')
    ] = None,
    position: Annotated[
        str | None, Option(help="Who is to act, as BTN. Those before it fold, or check.")
    ] = None,
    players: Annotated[int | None, Option(help="The seats at the table. Default: 2.")] = None,
    game: Annotated[str | None, Option(help="As for match. Default: nolimit.")] = None,
    model: Annotated[str | None, Option(help="The opponent model for all streets.")] = None,
    preflop: Annotated[
        str | None, Option(help="tight (the default), loose, or any --postflop model.")
    ] = None,
    postflop: Annotated[
        str | None,
        Option(help="draws (the default), made, uniform, recursive, nash, or a .py file."),
    ] = None,
    depth: Annotated[int | None, Option(help="How deep opponents read ranges, 0 to 4.")] = None,
    rollouts: Annotated[int, Option(help="Hands to play out for each action.")] = 50_000,
    json: flags.Json = False,
) -> None:
    """Show the opponents' ranges in one spot, and what each action is worth."""
    from feltwork.analysis.advise import advise as run
    from feltwork.games.spot import spot

    typed = runs.settings(context, "hole board actions position players")
    rules = runs.settings(context, rule_flags.HOLDEM)
    if (typed or rules) if file else not hole:
        raise InputError("Give either a .phh file, or --hole with the flags that set up a spot.")
    with redirect_stdout(sys.stderr):  # a user's model may print
        advice = run(
            file or spot(**typed, game=rule_flags.holdem_rules(**rules)),
            **runs.settings(context, "model preflop postflop depth rollouts seed"),
        )
    if json:
        say_json(asdict(advice))
    else:
        report(advice)


def _who(advice: "Advice", name: str) -> str:
    """The position, and the name too unless it is only a seat's number."""
    position = advice.positions[name]
    return position if re.fullmatch(r"p\d+", name) else f"{position} ({name})"


def report(advice: "Advice") -> None:
    from feltwork.terminal.range_grid import show_ranges

    board = f" on {advice.board}" if advice.board else ""
    pot = f"{advice.pot:,} ({advice.pot / advice.big_blind:,.4g}bb)"
    say(f"{_who(advice, advice.player)} holds {advice.hole}{board}; the pot is {pot}.\n")
    show_ranges({_who(advice, name): holes for name, holes in advice.ranges.items()})
    odds = advice.chances
    say(f"Best hand now: {odds.now:.1%}. With the board dealt out: {odds.equity:.1%}.")
    if len(advice.board) < len("2c3c4c5c6c"):
        say(f"Overtakes if behind: {odds.overtake:.1%}. Overtaken if ahead: {odds.overtaken:.1%}.")
    places = 1 if isinstance(advice.pot, int) else 3
    rows = [
        [choice.text, f"{choice.ev:+,.{places}f}", f"{choice.error:,.{places}f}"]
        for choice in advice.choices
    ]
    say()
    say_table(["action", "EV", "error"], rows)
    say(f"\nBest: {rows[0][0]} ({advice.rollouts:,} rollouts each; seed {advice.seed}).")
    if advice.solution:
        say("\nThe river solved, for an opponent who plays it well:")
        rows = [[move.text, f"{move.chance:.0%}", f"{move.share:.0%}"] for move in advice.solution]
        say_table(["action", f"with {advice.hole}", "with the whole range"], rows)
