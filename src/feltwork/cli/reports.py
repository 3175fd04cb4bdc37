"""The commands' reports as text, which is what `print` gives for a result."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any

from typer import Exit

from feltwork.cli import (
    advise,
    check,
    compare,
    connect,
    duel,
    equity,
    export,
    import_,
    league_report,
    leaks,
    list_runs,
    match,
    play,
    players,
    postflop_report,
    predict,
    probe_report,
    replay,
    runs,
    serve,
    sng,
    solve,
    solve_flags,
    tune,
)
from feltwork.cli.output import say

_UNITS = {"kuhn": "chips a hand", "leduc": "chips a hand", "bitpoker": "points a round"}

# By the name of the result's class, so that printing one result does not import them all.
_REPORTS: dict[str, Callable[[Any], object]] = {
    "AcpcResult": lambda result: serve.finish_acpc(result, False),
    "Advice": advise.report,
    "BitProbeResult": probe_report.report,
    "CheckResult": lambda result: check.report_one(result, _no_command, False),
    "CompareResult": lambda result: compare.report(result, _unit(result)),
    "ConnectResult": connect.report,
    "DecisionsResult": export.report_decisions,
    "DuelResult": duel.report,
    "Equity": lambda result: equity.report(result, [str(row["range"]) for row in result.rows()]),
    "ExportResult": export.report,
    "ImportResult": import_.report,
    "LeagueResult": lambda result: league_report.report(result, _no_command),
    "LeaksResult": lambda result: leaks.report(result, None, None),
    "MatchResult": match.report,
    "PlayResult": play.report,
    "PlayersResult": lambda result: players.report(result, _by_name(result)),
    "PostflopSolution": lambda result: postflop_report.report(result, None, None, False),
    "PredictResult": lambda result: predict.report(result, "The model"),
    "ProbeResult": probe_report.report,
    "PushFoldChart": solve.report_pushfold,
    "PushFoldResult": solve.report_pushfold,
    "ReplayResult": lambda result: replay.print_report([[*result.hands, *result.skipped]]),
    "RiverSolution": lambda result: solve_flags.report(result, False, "pots"),
    "Run": list_runs.describe,
    "RunsResult": list_runs.report,
    "SngResult": sng.report,
    "Solution": lambda result: solve_flags.report(
        result, False, _UNITS.get(result.game.lower(), "big blinds a hand")
    ),
    "SubmissionsCheck": lambda result: check.report_all(result, _no_command, False),
    "TuneResult": tune.report,
}
_LIST_OWN_FAULTS = ("AcpcResult", "LeagueResult", "PlayResult")


def report_text(result: Any) -> str:
    """What the result's command prints, without the commands that would repeat a fault."""
    kind = next((c.__name__ for c in type(result).__mro__ if c.__name__ in _REPORTS), "")
    with redirect_stdout(text := io.StringIO()), suppress(Exit):
        if kind not in _LIST_OWN_FAULTS:
            runs.say_first_faults(getattr(result, "faults", ()), _unit(result), _no_command)
        _REPORTS.get(kind, lambda _: say(repr(result)))(result)
    return text.getvalue().rstrip("\n")


def _no_command(*_: object) -> str:
    return ""


def _unit(result: Any) -> str:
    bitpoker = hasattr(result, "rounds") or getattr(result, "game", "") == "BitPoker"
    return "round" if bitpoker else "hand"


def _by_name(result: Any) -> bool:
    """Only a player who was asked for by name has statistics by position."""
    return any(player.positions for player in result.players)
