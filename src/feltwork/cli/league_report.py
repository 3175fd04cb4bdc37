"""A league's report: its forfeits, cross table and rankings."""

import shutil
import sys
from string import ascii_uppercase
from typing import TYPE_CHECKING

from feltwork.cli import runs
from feltwork.cli.output import say, say_table
from feltwork.text import count, printable

if TYPE_CHECKING:
    from collections.abc import Callable

    from feltwork.arena.league.result import LeaguePlayer, LeagueResult, Score
    from feltwork.workers.fault import Fault

PIPED_WIDTH = 100  # in characters
_LABELS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]


def report(result: "LeagueResult", repeat: "Callable[[Fault], str]") -> None:
    from feltwork.arena.league.formats import described

    by_name = {player.name: player for player in result.players}
    players = [by_name[name] for name in result.ranking]
    for fault in {fault.player: fault for fault in result.faults}.values():
        if by_name[fault.player].forfeit == "load":
            runs.say_no_start(fault)
        else:
            unit = "round" if result.game == "bitpoker" else "hand"
            runs.say_fault(fault, unit, repeat(fault))
    each = f"{count(result.pairings, 'pairing')} of {count(result.trials, result.trial)} each"
    if result.seats > 2:
        shared = count(result.trials, result.trial)
        each = f"Tables of {result.seats}, at which two bots share {shared}"
    runs.say_played(result, f"{each}: {described(result.rules)}")
    sittings = f"{count(result.sittings, 'sitting')} of up to {count(result.sitting, 'deal')}"
    say(f"{sittings}; seed {result.seed}; {result.seconds:.1f} s")
    if kept := result.pairings - result.played_pairings:
        played = count(result.played_pairings, "pairing")
        say(f"Played {played}, and kept {kept:,} from earlier runs. --afresh plays all again.")
    if result.fresh_deals:
        late = ", ".join(map(printable, result.fresh_deals))
        say(f"On fresh deals, as reports came before their entries: {late}.")
    say()
    if result.sittings:
        _cross_table([player for player in players if not player.forfeit], result)
    _standings(players, result.unit)
    say()
    if any(player.tied_with for player in players if not player.forfeit):
        say("A range of places is a tie: this much play cannot tell those bots apart.")
    say(result.verdict)


def _cross_table(players: "list[LeaguePlayer]", result: "LeagueResult") -> None:
    cells = "What each row wins from each column"
    if result.seats > 2:
        cells = "Each row's lead over each column at their shared tables"
    say(f"{cells}, in {result.unit} (~ could be either way):")
    labels = _LABELS[: len(players)]
    names = [f"{label} {player.name}" for label, player in zip(labels, players, strict=True)]
    rows = [[_cell(player.against.get(other.name)) for other in players] for player in players]
    # A wide table goes in blocks of columns, since wrapped lines could not be read.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    cell = 2 + max(len(text) for row in rows for text in row)
    step = max((width - max(map(len, names))) // cell, 1)
    for at in range(0, len(players), step):
        block = [[name, *row[at : at + step]] for name, row in zip(names, rows, strict=True)]
        say_table(["", *labels[at : at + step]], block)
        say()


def _cell(score: "Score | None") -> str:
    if score is None:
        return "."
    clear = score.low is not None and score.high is not None and score.low * score.high > 0
    return f"{'' if clear else '~'}{score.rate:+,.1f}"


def _standings(players: "list[LeaguePlayer]", unit: str) -> None:
    faults = any(player.fault_count and not player.forfeit for player in players)
    files = any(player.file for player in players)
    rows = []
    for p in players:
        if p.forfeit:
            row = ["-", p.name, "", f"forfeits: {p.forfeit}", "", "-"]
        else:
            row = [_places(p.rank, p.worst_rank), p.name, f"{p.rate:+,.1f}"]
            row += [runs.interval(p.low, p.high), f"{p.total:+,}"]
            row += [_places(p.runoff_rank, p.runoff_worst_rank)]
        if files:
            row.insert(2, p.file or "")
        rows.append(row + [f"{p.fault_count:,}"] * faults)
    header = ["place", "player", *["file"] * files, unit, "95% interval", "total", "run-off"]
    say_table(header + ["faults"] * faults, rows, left=2 + files)


def _places(best: int, worst: int) -> str:
    return str(best) if best == worst else f"{best}-{worst}"
