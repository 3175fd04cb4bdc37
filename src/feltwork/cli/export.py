"""`feltwork export`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import progress_bar, say, say_json
from feltwork.errors import InputError
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.store.decisions import DecisionsResult
    from feltwork.store.transfer import ExportResult


def export(
    file: Annotated[
        str, Argument(metavar="FILE", help="A .phhs or .txt file; with --decisions, .npz or .csv.")
    ],
    format: Annotated[
        str, Option(metavar="NAME", help="phh, or pokerstars for trackers and replayers.")
    ] = "phh",
    decisions: Annotated[
        bool, Option("--decisions", help="Write a row for each move, to train a bot on.")
    ] = False,
    menu: Annotated[
        str | None,
        Option(metavar="SIZES", help="The raises of --decisions. Default: min/0.5/1/allin."),
    ] = None,
    run: Annotated[
        int | None, Option(metavar="ID", help="Only the decisions of this recorded run.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only the hands, or decisions, of this player.")
    ] = None,
    site: flags.Site = None,
    last: Annotated[int | None, Option(help="Only this many of the latest.")] = None,
    db: flags.Db = None,
    json: flags.Json = False,
) -> None:
    """Write stored hands as PHH or as PokerStars does, or their decisions as a data set."""
    from feltwork.store.transfer import export_hands

    chosen: dict[str, Any] = {"db": db, "player": player, "site": site, "last": last}
    if decisions:
        if format != "phh":
            raise InputError("With --decisions, the file's name gives the format: .npz or .csv.")
        _decisions(file, json, run=run, **chosen, **({"menu": menu.split("/")} if menu else {}))
        return
    if run is not None or menu is not None:
        raise InputError("--run and --menu go with --decisions.")
    with progress_bar("hands") as bar:
        result = export_hands(file, **chosen, format=format, progress=bar)
    if json:
        say_json(asdict(result))
    else:
        report(result)


def _decisions(file: str, json: bool, **chosen: Any) -> None:
    from feltwork.store.decisions import export_decisions

    with progress_bar("hands") as bar:
        result = export_decisions(file, **chosen, progress=bar)
    if json:
        say_json(asdict(result))
    else:
        report_decisions(result)


def report(result: "ExportResult") -> None:
    say(f"Wrote {count(result.exported, 'hand')} to {result.file}.")


def report_decisions(result: "DecisionsResult") -> None:
    hands = count(result.hands, "hand")
    say(f"Wrote {count(result.decisions, 'decision')} from {hands} to {result.file}.")
    if result.unknown_holes:
        say(f"The hole is unknown in {result.unknown_holes:,} of them: hole_known is false there.")
    if result.cut_hands:
        say(f"In {result.cut_hands:,} of the hands a move breaks the rules. Their rows stop there.")
