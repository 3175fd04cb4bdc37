"""`feltwork new`."""

from typing import Annotated

from typer import Argument, Option

from feltwork.cli.output import say
from feltwork.cli.runs import command_line


def new(
    name: Annotated[str, Argument(help="A name, for ./bot/NAME.py, or a .py file.")] = "mybot",
    game: Annotated[str, Option(metavar="holdem|bitpoker", help="What it plays.")] = "holdem",
) -> None:
    """Write a starter bot."""
    from feltwork.entrants.starter import new_bot

    path = new_bot(name, game=game)
    command, rival = ("duel", "dummy_bot") if game == "bitpoker" else ("match", "honest")
    say(f"Wrote {path}. Try it:\n  {command_line(command, [name, rival], {})}")
