"""A folder for each entrant of a league, with only what that entrant may know."""

import json
import os
import shutil
import tempfile
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from feltwork.arena.league.formats import described
from feltwork.arena.league.pairings import PairingJob, PairingResult
from feltwork.arena.league.result import LeaguePlayer, LeagueResult
from feltwork.arena.league.seen import unpacked
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.logs import file_stems
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.history.phh.writer import format_phhs
from feltwork.text import count, printable, quote

FORMAT, VERSION = "feltwork entrant report", 1
_LEAGUE_KEYS = ("game", "unit", "trial", "trials", "seats", "sitting", "sittings")


class _Spooled(NamedTuple):
    """Where one player's record of one sitting is, in the spool file."""

    job: PairingJob
    start: int
    size: int
    trials: int
    seconds: float | None


def reports_folder(path: str | PathLike[str]) -> Path:
    """The folder, made if need be. Raises InputError now if it could not be written later."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"reports must be a folder's path, not {quote(path)}.")
    try:
        (folder := Path(path)).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None
    return folder


class Reports:
    """`add` each result, and `write` at the end. Until then no hand is where an entrant looks."""

    def __init__(self, folder: Path, entrants: Sequence[Entrant], spool: BinaryIO) -> None:
        """`spool` is an empty temporary file."""
        self._folder, self._entrants, self._spool = folder, entrants, spool
        # By player. A sitting that is played again replaces its first playing.
        self._sittings: list[dict[object, _Spooled]] = [{} for _ in entrants]

    def add(self, result: PairingResult) -> None:
        job = result.job
        key = (job.sitting, job.players, job.seed if job.schedule else None)
        for player, seen, seconds in zip(job.players, result.seen, result.seconds, strict=False):
            start = self._spool.tell()
            try:
                self._spool.write(seen)
            except OSError as error:
                raise _unwritable(self._folder, error) from None
            self._sittings[player][key] = _Spooled(job, start, len(seen), result.trials, seconds)

    def write(self, result: LeagueResult, scores: Callable[[PairingJob], bool]) -> None:
        """An entrant gets the sittings of its score, or after a forfeit all that it played."""
        stems = file_stems([entrant.name for entrant in self._entrants])
        for number, (player, stem) in enumerate(zip(result.players, stems, strict=True)):
            played = self._sittings[number].values()
            sittings = [each for each in played if player.forfeit or scores(each.job)]
            if result.seats == 2:
                sittings.sort(key=lambda each: each.job.players)
            try:
                self._write_one(self._folder / stem, _report(result, player, sittings), sittings)
                self._copy_log(self._entrants[number].log, self._folder / stem / "log.txt")
            except OSError as error:
                raise _unwritable(self._folder / stem, error) from None

    def _write_one(self, folder: Path, report: dict[str, Any], sittings: list[_Spooled]) -> None:
        folder.mkdir(exist_ok=True)
        texts = {
            "report.json": json.dumps(report, indent=1),
            "report.txt": "\n".join(_text(report)),
        }
        for name, text in texts.items():
            with atomic_write(folder / name) as file:
                file.write(f"{text}\n".encode())
        bitpoker, written = report["game"] == "bitpoker", 0
        with atomic_write(folder / ("rounds.jsonl" if bitpoker else "hands.phhs")) as file:
            for sitting in sittings:
                self._spool.seek(sitting.start)
                hands = unpacked(self._spool.read(sitting.size))
                lines = (f"{hand}\n" for hand in hands)
                file.write(
                    ("".join(lines) if bitpoker else format_phhs(hands, written + 1)).encode()
                )
                written += len(hands)

    def _copy_log(self, log: str, path: Path) -> None:
        with atomic_write(path) as file:
            if os.path.isfile(log):
                with open(log, "rb") as original:
                    shutil.copyfileobj(original, file)


def _unwritable(folder: object, error: Exception) -> InputError:
    why = getattr(error, "strerror", error)
    return InputError(f"Cannot write reports in {printable(str(folder))}: {why}.")


def _report(
    result: LeagueResult, player: LeaguePlayer, sittings: Sequence[_Spooled]
) -> dict[str, Any]:
    """Fields are picked one by one, so that none which a result gains later can leak."""
    timed = [each.seconds for each in sittings if each.seconds is not None]
    return {
        "format": FORMAT,
        "version": VERSION,
        **{key: getattr(result, key) for key in _LEAGUE_KEYS},
        "rules": asdict(result.rules),
        "about": described(result.rules),
        "entrants": len(result.players),
        **asdict(player),
        "played": sum(each.trials for each in sittings),
        "seconds_used": round(sum(timed), 3) if timed else None,
        "faults": [asdict(fault) for fault in result.faults if fault.player == player.name],
    }


def _text(report: dict[str, Any]) -> Iterator[str]:
    yield f"Report for {printable(report['name'])}"
    if report["file"]:
        yield f"Entry: {printable(report['file'])}"
    yield f"Game: {report['about']}; {report['seats']} seats; {report['entrants']} entrants\n"
    if report["forfeit"]:
        yield f"Forfeit ({report['forfeit']}). The last fault below is the cause."
    else:
        yield from _results(report)
    if (seconds := report["seconds_used"]) is not None:
        yield f"\nTime used: {seconds:,.1f} s in {count(report['played'], report['trial'])}"
    yield f"\nFaults: {report['fault_count']:,}"
    for fault in report["faults"]:
        trial = "round" if report["game"] == "bitpoker" else "hand"
        game = f"game {fault['game']:,}, " if fault["game"] else ""
        where = f" in {game}{trial} {fault['hand']:,} against {fault['opponent']}"
        yield printable(f"{fault['kind']}{where if fault['opponent'] else ''}, {fault['spot']}:")
        yield textwrap.indent("\n".join(map(printable, fault["message"].split("\n"))), "  ")


def _results(report: dict[str, Any]) -> Iterator[str]:
    for title, key in (("Place on total winnings", ""), ("Place by instant run-off", "runoff_")):
        best, worst = report[f"{key}rank"], report[f"{key}worst_rank"]
        tie = ", ".join(map(printable, report[f"{key}tied_with"]))
        places = str(best) if best == worst else f"{best} to {worst}"
        yield f"{title}: {places}{f' (tied with {tie})' if tie else ''}"
    rows = {"all opponents": report} | {
        f"  {printable(n)}": s for n, s in report["against"].items()
    }
    by_opponent = "won from it" if report["seats"] == 2 else "your lead over it at shared tables"
    yield f"\nIn {report['unit']}, with 95% intervals. By opponent: {by_opponent}."
    width = max(map(len, rows))
    for name, score in rows.items():
        ends = "" if score["low"] is None else f"  ({score['low']:+,.1f} to {score['high']:+,.1f})"
        yield f"{name:<{width}}  {score['rate']:>+10,.1f}{ends}"
