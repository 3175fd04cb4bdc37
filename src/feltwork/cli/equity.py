"""`feltwork equity`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import say, say_json, say_table
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.cards.range_equity import Equity

LABEL_LIMIT_CHARS = 40


def equity(
    ranges: Annotated[
        list[str],
        Argument(
            metavar="RANGE...", help="2 to 10 hands or ranges: AsKd, 'QQ+, AKs', 15%, random."
        ),
    ],
    board: Annotated[str, Option(help="The flop, turn and river so far: Qs7h2d.")] = "",
    dead: Annotated[str, Option(help="Cards known to be out of play.")] = "",
    trials: Annotated[
        int | None, Option(help="Sample this many deals. Default: exact if that is quick.")
    ] = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    json: flags.Json = False,
) -> None:
    """Work out each hand's or range's share of the pot."""
    from dataclasses import asdict

    from feltwork import cards

    result = cards.equity(ranges, board=board, dead=dead, trials=trials, seed=seed, workers=workers)
    if json:
        say_json(asdict(result))
    else:
        report(result, ranges)


def report(result: "Equity", ranges: list[str]) -> None:
    columns = {"equity": result.equities, "win": result.wins, "tie": result.ties}
    if not result.exact:
        columns["standard error"] = result.standard_errors
    rows = [
        [_label(text), *(f"{column[place]:.2%}" for column in columns.values())]
        for place, text in enumerate(ranges)
    ]
    say_table(["range", *columns], rows)
    showdowns = count(result.trials, "showdown")
    how = f"Exact, over {showdowns}" if result.exact else f"Sampled {showdowns}, seed {result.seed}"
    say(f"\n{how}, in {result.seconds:.3f} s.")


def _label(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LABEL_LIMIT_CHARS else text[: LABEL_LIMIT_CHARS - 3] + "..."
