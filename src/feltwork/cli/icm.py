"""`feltwork icm`."""

import re
from itertools import pairwise
from typing import Annotated

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import say, say_json, say_table
from feltwork.errors import InputError
from feltwork.text import count, quote


def icm(
    stacks: Annotated[
        list[float], Argument(metavar="STACK...", help="The chips of each player who is left.")
    ],
    prizes: Annotated[
        str, Option(metavar="A/B/...", help="From first place down, as money or percentages.")
    ] = "50/30/20",
    json: flags.Json = False,
) -> None:
    """Work out what tournament stacks are worth in prizes."""
    from feltwork.solvers import icm as model

    money = _read_prizes(prizes)
    values = model.icm(stacks, money)
    if json:
        say_json({"stacks": stacks, "prizes": money[: len(stacks)], "values": values})
        return
    chips, pool = sum(stacks), sum(values) or 1
    rows = [
        [str(at), f"{stack:,.15g}", f"{stack / chips:.2%}", f"{value:,.2f}", f"{value / pool:.2%}"]
        for at, (stack, value) in enumerate(zip(stacks, values, strict=True), 1)
    ]
    say_table(["player", "stack", "of the chips", "worth", "of the prizes"], rows)
    if len(money) > len(stacks):
        left = count(len(stacks), "player")
        say(f"\nWith {left} left, the prizes below place {len(stacks)} count as paid already.")


def _read_prizes(text: str) -> list[float]:
    # Commas part prizes too, but not where they group digits, as in 1,500/700 or 1,000.
    parts = text.split("/" if re.search(r"/|,0\d", text) else ",")
    try:
        prizes = [float(part.strip().removesuffix("%")) for part in parts]
    except ValueError:
        raise InputError(
            f"--prizes takes plain numbers, such as 50/30/20 or 1000/500, not {quote(text)}."
        ) from None
    if any(lower > higher for higher, lower in pairwise(prizes)):
        raise InputError(f"--prizes runs from first place down, but {quote(text)} rises.")
    return prizes
