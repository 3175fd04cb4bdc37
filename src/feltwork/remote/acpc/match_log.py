"""Writes an ACPC match log as the hands finish, so that a killed dealer loses none."""

import os
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Self

from feltwork.checks import writable
from feltwork.files import GrowingFile
from feltwork.games.setup import Setup
from feltwork.games.table import Table
from feltwork.history.sites.acpc_gamedef import LOG_COMMENT, format_gamedef
from feltwork.history.sites.acpc_log import TITLE
from feltwork.net import acpc
from feltwork.text import printable


class MatchLog:
    """Without a path it writes nothing. A file that is there stays until the log is closed."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = None if path is None else writable(path, [".log"])
        self._file = None if self._path is None else GrowingFile(self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def start(
        self,
        game: str | os.PathLike[str],
        setup: Setup,
        hands: int,
        seed: int,
        timeout: float,
        bank: float,
    ) -> None:
        if self._path:
            self._write(
                f"{TITLE}{_word(self._path.stem)} {_word(Path(game).name)} {hands} {seed}",
                f"#--t_response {1_000 * timeout:.0f}",
                f"#--t_hand {1_000 * bank:.0f}",
                f"#--t_per_hand {1_000 * bank / hands:.0f}",
                LOG_COMMENT + "; ".join(format_gamedef(setup)),
            )

    def add(self, table: Table, number: int) -> None:
        if self._path:
            self._write(acpc.format_logged(table, number))

    def finish(self, totals: Mapping[str, Fraction]) -> None:
        self._write(acpc.format_score(totals.values(), totals))

    def _write(self, *lines: str) -> None:
        if self._file:
            self._file.write("".join(f"{line}\n" for line in lines))


def _word(text: str) -> str:
    return "_".join(printable(text).split())
