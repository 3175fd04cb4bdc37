"""A result as one HTML file that needs no other, to send to someone."""

from dataclasses import asdict
from os import PathLike
from pathlib import Path

from markupsafe import Markup

from feltwork.analysis.leaks.result import LeaksResult
from feltwork.arena.league.result import LeagueResult
from feltwork.arena.match import MatchResult
from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.text import quote
from feltwork.web.render import STATIC, render
from feltwork.web.results import figures

_COMMANDS = {MatchResult: "match", LeagueResult: "league", LeaksResult: "leaks"}
_SHEETS = ("site", "figures")


def check_html(file: str | PathLike[str]) -> Path:
    """Refuse, before any play, a report that could not be saved afterwards."""
    return writable(file, (".html", ".htm"))


def write_html(result: MatchResult | LeagueResult | LeaksResult, file: str | PathLike[str]) -> None:
    """Save the report of a match, a league or a search for leaks. It runs no script."""
    if not (command := _COMMANDS.get(type(result))):
        raise InputError(f"A report needs the result of match, league or leaks: {quote(result)}.")
    path, data = check_html(file), asdict(result)
    style = Markup("".join((STATIC / f"{name}.css").read_text("utf-8") for name in _SHEETS))
    values = figures(command, data, data.get("curve", ()))
    text = render("report", served=False, style=style, verdict=result.verdict, **values)
    with atomic_write(path) as out:
        out.write(text.encode(errors="backslashreplace"))
