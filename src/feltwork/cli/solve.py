"""`feltwork solve`: a group of commands, one for each solver."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from feltwork.cli import flags, solve_bitpoker, solve_cfr, solve_postflop
from feltwork.cli.output import say, say_json, say_table

if TYPE_CHECKING:
    from feltwork.solvers.pushfold.solve import Gap, PushFoldChart, PushFoldResult

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Work out how to play a game.")
app.command("kuhn", help="Solve Kuhn poker, whose value is -1/18.")(solve_cfr.toy)
app.command("leduc", help="Solve Leduc poker, whose value is -0.0856.")(solve_cfr.toy)
app.command()(solve_bitpoker.bitpoker)
app.command()(solve_postflop.postflop)
app.command()(solve_postflop.show)
app.command()(solve_cfr.river)
app.command()(solve_cfr.limit)
app.command()(solve_cfr.nolimit)
app.command()(solve_cfr.ring)


@app.command()
def pushfold(
    stack: Annotated[
        float | None,
        Option(metavar="BB", help="The shorter stack, before blinds and antes. Default: charts."),
    ] = None,
    ante: Annotated[float, Option(metavar="BB", help="What each player pays.")] = 0.0,
    json: flags.Json = False,
) -> None:
    """Find the heads-up Nash push and call strategies."""
    from dataclasses import asdict

    from feltwork.solvers.pushfold.solve import pushfold_chart, solve_pushfold

    result = pushfold_chart(ante=ante) if stack is None else solve_pushfold(stack, ante=ante)
    if json:
        say_json(asdict(result))
    else:
        report_pushfold(result)


@app.command()
def ranking(
    players: Annotated[int, Option(help="How many are dealt in: 2 to 10.")] = 10,
    position: Annotated[
        int | None,
        Option(help="The players yet to act: 0 in the big blind. Default: all the others."),
    ] = None,
    json: flags.Json = False,
) -> None:
    """Rank the starting hands for one seat at a table."""
    from feltwork.solvers.pushfold import rankings

    position = players - 1 if position is None else position
    names = rankings.ranking(players, position)
    if json:
        say_json({"players": players, "position": position, "ranking": names})
        return
    say(f"Each hand's rank with {players} players, {position} yet to act. 1 is the best.\n")
    _say_grid({name: str(place) for place, name in enumerate(names, 1)})
    say("Suited hands are above the diagonal.")


def report_pushfold(result: "PushFoldResult | PushFoldChart") -> None:
    from feltwork.solvers.pushfold.solve import PushFoldResult

    if isinstance(result, PushFoldResult):
        _say_strategies(result)
    else:
        _say_charts(result)
    say(f"Exploitability {result.exploitability:.7f} big blinds a hand, in {result.seconds:.2f} s.")


def _say_strategies(result: "PushFoldResult") -> None:
    say(f"Heads-up push or fold, {result.stack:g} big blinds deep, {_ante(result.ante)}.")
    say("How often each hand plays, in percent. Suited hands are above the diagonal.\n")
    for who, strategy, share in (
        ("The small blind pushes", result.push, result.push_share),
        ("The big blind calls", result.call, result.call_share),
    ):
        say(f"{who} with {share:.1%} of hands:")
        _say_grid({name: f"{100 * p:.0f}" if p else "." for name, p in strategy.items()})
    say(f"The small blind makes {result.value:+z.4f} big blinds a hand.")


def _say_charts(chart: "PushFoldChart") -> None:
    say(f"Heads-up push or fold, {_ante(chart.ante)}. Suited hands are above the diagonal.\n")
    _say_chart("The small blind pushes", chart.push, chart.push_gaps)
    _say_chart("The big blind calls", chart.call, chart.call_gaps)


def _say_chart(who: str, largest: dict[str, float], gaps: dict[str, tuple["Gap", ...]]) -> None:
    from feltwork.solvers.pushfold.solve import CHART_BB

    say(f"{who} up to this many big blinds:")
    cells = {name: f"{CHART_BB}+" if bb > CHART_BB else f"{bb:.1f}" for name, bb in largest.items()}
    _say_grid(cells | {name: f"*{cells[name]}" for name in gaps})
    for name, spans in gaps.items():
        say(f"* {name} folds {' and '.join(f'from {a:.1f} to {b:.1f}' for a, b in spans)}.")
    if gaps:
        say()


def _say_grid(cells: Mapping[str, str]) -> None:
    from feltwork.cards.holes import GRID

    ranks = [row[at][0] for at, row in enumerate(GRID)]
    width = max(map(len, cells.values()))
    rows = [[rank, *(cells[name] for name in row)] for rank, row in zip(ranks, GRID, strict=True)]
    say_table(["", *(rank.rjust(width) for rank in ranks)], rows)
    say()


def _ante(ante: float) -> str:
    return f"ante {ante:g}" if ante else "no ante"
