"""The `feltwork` command. Its modules import the library late, so that --help is quick."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from feltwork.cli import (
    advise,
    bots,
    chart,
    check,
    compare,
    connect,
    duel,
    equity,
    export,
    icm,
    import_,
    league,
    leaks,
    list_runs,
    match,
    new,
    play,
    players,
    predict,
    probe,
    replay,
    serve,
    sng,
    solve,
    tune,
    web,
)
from feltwork.cli.grouped_help import GroupedHelp
from feltwork.cli.output import warn
from feltwork.errors import FeltworkError

REFUSED = 2

app = typer.Typer(
    cls=GroupedHelp,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"feltwork {version('feltwork')}")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Print the version.")
]


@app.callback()
def feltwork(version: Version = False) -> None:
    """A laboratory for poker bots: is it better, and where does it lose?"""


COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Write a bot": [new.new, check.check, bots.bots],
    "Is it better?": [match.match, compare.compare, tune.tune, sng.sng, duel.duel, league.league],
    "Where does it lose?": [leaks.leaks, probe.probe, list_runs.runs, replay.replay],
    "Sit down": [play.play, web.web, serve.serve, connect.connect],
    "Keep records": [import_.import_, export.export, players.players, predict.predict],
    "Work it out": [advise.advise, chart.chart, equity.equity, icm.icm],
}
for heading, commands in COMMANDS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=heading)(command)
app.add_typer(solve.app, name="solve", rich_help_panel="Work it out")


def main() -> None:
    # Runs use one process a core; BLAS threads on top of that only slow them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="feltwork")
    except FeltworkError as error:
        warn(f"Error: {error}")
        sys.exit(REFUSED)
