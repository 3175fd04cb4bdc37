"""`feltwork export`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import progress_bar, say, say_json
from feltwork.text import count


def export(
    file: Annotated[str, Argument(metavar="FILE", help="The .phhs or .txt file to write.")],
    format: Annotated[
        str, Option(metavar="NAME", help="phh, or pokerstars for trackers and replayers.")
    ] = "phh",
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only the hands of this player.")
    ] = None,
    site: flags.Site = None,
    last: Annotated[int | None, Option(help="Only this many of the latest.")] = None,
    db: flags.Db = None,
    json: flags.Json = False,
) -> None:
    """Write stored hands as PHH, or as PokerStars does."""
    from feltwork.store.transfer import export_hands

    with progress_bar("hands") as bar:
        result = export_hands(
            file, db=db, player=player, site=site, last=last, format=format, progress=bar
        )
    if json:
        say_json(asdict(result))
    else:
        say(f"Wrote {count(result.exported, 'hand')} to {result.file}.")
