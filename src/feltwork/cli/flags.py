"""Flags that several commands share, so that each means the same everywhere."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object instead of the report.")]
Seed = Annotated[int | None, Option(help="Repeat a run exactly. Default: a fresh seed.")]
Workers = Annotated[int | None, Option(help="Cores to use. Default: all.")]
Timeout = Annotated[
    float | None,
    Option(metavar="SECONDS", help="For each move. Default: 5 in hold'em, 1 in BitPoker."),
]
Debug = Annotated[
    bool, Option("--debug", help="Play in this process with no clock, so that breakpoint() works.")
]
OnFault = Annotated[
    str, Option(metavar="disqualify|fold", help="End the run at a bot's fault, or fold and go on.")
]
