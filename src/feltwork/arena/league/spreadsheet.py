"""A league's standings and cross table as one CSV file."""

import csv
import io
from pathlib import Path

from feltwork.arena.league.result import LeagueResult
from feltwork.files import atomic_write
from feltwork.text import csv_cell

COLUMNS = (
    *("rank", "worst_rank", "runoff_rank", "runoff_worst_rank"),
    *("total", "rate", "low", "high", "forfeit", "fault_count"),
)
DECIMALS = 4


def write_csv(path: Path, result: LeagueResult) -> None:
    players = {player.name: player for player in result.players}
    opponents = [name for name in result.ranking if not players[name].forfeit]
    rows: list[list[object]] = [["name", *COLUMNS, *(f"vs {name}" for name in opponents), "file"]]
    for player in map(players.__getitem__, result.ranking):
        rates = [
            player.against[name].rate if name in player.against else None for name in opponents
        ]
        own = [getattr(player, column) for column in COLUMNS]
        rows.append([player.name, *own, *rates, player.file])
    text = io.StringIO()
    # Quotes keep a name whole where `;` splits cells too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    with atomic_write(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the byte order mark


def _cell(value: object) -> object:
    return round(value, DECIMALS) if isinstance(value, float) else csv_cell(value)
