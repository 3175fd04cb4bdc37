"""Flags that several commands share, so that each means the same everywhere."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object instead of the report.")]
Seed = Annotated[int | None, Option(help="Repeat a run exactly. Default: a fresh seed.")]
Workers = Annotated[int | None, Option(help="Cores to use. Default: all.")]
