"""`feltwork solve postflop` and `solve show`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Argument, Context, Exit, Option

from feltwork.cli import flags, runs, solve_flags
from feltwork.cli.output import progress_bar

SETTINGS = (
    "first second pot stack commit cap rake rake_cap game preflop players bot bot_plays target "
    "iterations compact out workers"
)
LINE_HELP = 'Moves and cards from the start, as "check, bet 5, call, 2c".'

Holes = Annotated[
    str | None, Option(metavar="RANGE", help="Also list these holes there, suit by suit.")
]


def postflop(
    context: Context,
    board: Annotated[str, Argument(help="Three to five cards, as Ks7h2d.")],
    first: Annotated[
        str | None, Argument(help="The range of the first to act, or a file. Default: random.")
    ] = None,
    second: Annotated[str | None, Argument(help="The other's.")] = None,
    pot: Annotated[float | None, Option(metavar="BB", help="Default: 10.")] = None,
    stack: Annotated[
        float | None,
        Option(metavar="BB", help="Behind, by default 40. With --preflop: before the blinds."),
    ] = None,
    bets: Annotated[
        list[str] | None,
        Option(
            metavar="POTS",
            help="As 0.5/1/allin. Repeat it for a street or player, as river=1/2 or "
            "first.turn=none. Default: 0.5/1.",
        ),
    ] = None,
    raises: Annotated[
        list[str] | None,
        Option(metavar="POTS", help="Likewise, in pots after the call. Default: 1."),
    ] = None,
    reraises: Annotated[
        list[str] | None,
        Option(metavar="POTS", help="From a street's second raise on. Default: as --raises."),
    ] = None,
    commit: Annotated[
        float,
        Option(
            metavar="SHARE", help="A size over this share of the stack goes all-in. 1 is never."
        ),
    ] = 1.0,
    cap: Annotated[int | None, Option(help="The most bets and raises on a street.")] = None,
    rake: Annotated[float, Option(metavar="SHARE", help="Of the final pot, as 0.05.")] = 0.0,
    rake_cap: Annotated[float | None, Option(metavar="BB", help="The largest rake.")] = None,
    game: Annotated[str, Option(help="nolimit, limit, potlimit or a rules file.")] = "nolimit",
    preflop: Annotated[
        str | None,
        Option(metavar="LINE", help='Take the pot and nash\'s ranges from it: "raise 2.5, call".'),
    ] = None,
    players: Annotated[int | None, Option(help="The seats, for --preflop. Default: 2.")] = None,
    lock: Annotated[
        list[str] | None,
        Option(metavar="LINE:MIX", help='Fix a strategy, as "check, bet 5: raise=0". Repeatable.'),
    ] = None,
    bot: Annotated[
        str | None, Option(help="On a turn or river: find the best response to this bot's policy.")
    ] = None,
    bot_plays: Annotated[str, Option(metavar="first|second", help="Its place.")] = "second",
    target: Annotated[
        float | None, Option(help="Stop at this exploitability, in pots. Default: 0.005.")
    ] = None,
    iterations: solve_flags.Iterations = None,
    compact: Annotated[bool, Option("--compact", help="16-bit tables: half the memory.")] = False,
    out: Annotated[str | None, Option(metavar="FILE", help="Save the solution as .npz.")] = None,
    line: Annotated[str | None, Option(help=f"The node to print. {LINE_HELP}")] = None,
    holes: Holes = None,
    workers: flags.Workers = None,
    json: flags.Json = False,
) -> None:
    """Solve a flop, turn or river for two ranges, with no card abstraction."""
    from feltwork.analysis.postflop.solve import solve_postflop
    from feltwork.cards.ranges import Range
    from feltwork.cli.postflop_report import report

    listed = None if holes is None else Range(holes)
    given = {"bets": bets, "raises": raises, "reraises": reraises}
    settings = runs.settings(context, SETTINGS)
    settings |= {name: " ".join(sizes) for name, sizes in given.items() if sizes}
    with progress_bar("steps") as progress, redirect_stdout(sys.stderr):  # a bot may print
        solution = solve_postflop(
            board,
            **settings,
            locks=lock or (),
            check_line=line or "",
            progress=progress,
        )
    report(solution, line, listed, json)
    if solution.interrupted:
        raise Exit(runs.INTERRUPTED)


def show(
    file: Annotated[str, Argument(help="What `solve postflop --out` saved.")],
    line: Annotated[str, Argument(help=LINE_HELP)] = "",
    holes: Holes = None,
    json: flags.Json = False,
) -> None:
    """Print any node of a saved post-flop solution."""
    from feltwork.cards.ranges import Range
    from feltwork.cli.postflop_report import report
    from feltwork.solvers.postflop.solution import open_postflop

    listed = None if holes is None else Range(holes)
    report(open_postflop(file), line, listed, json)
