"""`feltwork serve`."""

import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Exit, Option

from feltwork.cli import duel, flags, match, rule_flags, runs, sng
from feltwork.cli.output import say, say_json, say_table, warn
from feltwork.cli.shared_flags import with_flags
from feltwork.errors import InputError
from feltwork.text import count, quote

if TYPE_CHECKING:
    from feltwork.remote.acpc.score import AcpcResult

_COMMON = "hands host seed timeout time_bank on_fault wait record db"
_TCPOKER = "games rounds sitting token save"
_RULES = f"{rule_flags.STAKES} {rule_flags.BITPOKER} level_hands"


@with_flags(
    "sitting timeout time_bank on_fault save log record db",
    rule_flags.STAKES,
    "level_hands",
    rule_flags.BITPOKER,
    "seed json",
)
def serve(
    context: Context,
    players: Annotated[
        list[str] | None,
        Argument(
            metavar="[PLAYER]...",
            help="2 to 10 of: remote, remote,name=Ann,token=T, 3xremote, mybot.py, rock, ... "
            "Default: all remote.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        Option(help="nolimit (the default), potlimit, limit, holdem-high, sng, bitpoker, a file."),
    ] = None,
    acpc: flags.Acpc = False,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        str,
        Option(metavar="N", help="0 is any free one. With --acpc: the first, or all as N,N,..."),
    ] = "0",
    token: Annotated[
        str | None, Option(metavar="TEXT", help="Needed for each seat without one of its own.")
    ] = None,
    wait: Annotated[
        float | None, Option(metavar="SECONDS", help="For the seats to fill. Default: no limit.")
    ] = None,
    hands: Annotated[int | None, Option(help="Default: 20,000; with --acpc, 1,000.")] = None,
    games: Annotated[int | None, Option(help="Of sit-and-gos. Default: 1.")] = None,
    rounds: Annotated[int | None, Option(help="Of BitPoker. Default: 1,000.")] = None,
    timeout: Annotated[
        float | None,
        Option(metavar="SECONDS", help="For each move. Default: 60; with --acpc, 600."),
    ] = None,
    time_bank: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            help="For all of a player's moves in a sitting. Default: none; with --acpc, 7 a hand.",
        ),
    ] = None,
    on_fault: flags.MaybeOnFault = None,
    log: Annotated[str | None, Option(metavar="FILE", help="With --acpc: write a .log.")] = None,
    seed: flags.Seed = None,
) -> None:
    """Host a game that bots and people join over TCP."""
    if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})*" if acpc else "[0-9]{1,9}", port):
        raise InputError(f"--port takes a number, such as 7000, not {quote(port)}.")
    ports = [int(number) for number in port.split(",")]
    settings = runs.settings(context, _COMMON) | {"port": ports if ports[1:] else ports[0]}
    refuse_strays(context, acpc, f"{_TCPOKER} {_RULES}", "log")
    if seed is not None:
        warn("Warning: whoever knows or guesses the --seed knows every card.")
    (_deal if acpc else _host)(context, players or [], settings | {"notice": warn})


def refuse_strays(context: Context, acpc: bool, tcpoker_only: str, acpc_only: str) -> None:
    if acpc:
        runs.refuse(context, tcpoker_only, "does not go with --acpc")
    else:
        runs.refuse(context, acpc_only, "needs --acpc")
    if acpc and context.params["game"] is None:
        raise InputError("--acpc needs --game FILE: the .game file that gives the rules.")


def _host(context: Context, players: list[str], settings: dict[str, Any]) -> None:
    from feltwork.arena.duel import DuelResult
    from feltwork.arena.match import MatchResult
    from feltwork.arena.sng import SngResult
    from feltwork.remote.serve import serve as run

    def listening(ports: list[int]) -> None:
        _say_where(settings["host"], ports, "feltwork connect {} {} BOT")

    settings |= runs.settings(context, _TCPOKER) | {
        "game": rule_flags.any_rules(context, context.params["game"] or "nolimit")
    }
    result = runs.play(
        "played", lambda bar: run(players, on_listen=listening, progress=bar, **settings)
    )
    if context.params["json"]:
        say_json(asdict(result))
    else:
        runs.say_first_faults(
            result.faults, "round" if isinstance(result, DuelResult) else "hand", lambda _: ""
        )
        reports: dict[type, Any] = {MatchResult: match, SngResult: sng, DuelResult: duel}
        reports[type(result)].report(result)
    runs.finish(result)


def _deal(context: Context, players: list[str], settings: dict[str, Any]) -> None:
    from feltwork.remote.acpc.dealer import serve_acpc as run

    def listening(ports: list[int]) -> None:
        if not context.params["json"]:  # scripts for the reference dealer read this line
            print(*ports, flush=True)
        _say_where(settings["host"], ports, "feltwork connect --acpc {} {} BOT --game FILE")

    settings |= runs.settings(context, "game log")
    result = runs.play(
        "hands", lambda bar: run(players, on_listen=listening, progress=bar, **settings)
    )
    finish_acpc(result, context.params["json"])


def _say_where(host: str, ports: list[int], command: str) -> None:
    join = command.format("HOST" if host in ("0.0.0.0", "::") else host, ports[0])
    warn(f"Listening on {host}, port {' '.join(map(str, ports))}. To join: {join}")


def finish_acpc(result: "AcpcResult", json: bool) -> None:
    from feltwork.net.acpc import format_score

    if result.cut_short:
        warn(result.cut_short)
    if json:
        say_json(asdict(result))
    else:
        runs.say_first_faults(result.faults, "hand", lambda _: "")
        played = f"{count(result.hands, 'hand')} in {result.seconds:.1f} s"
        runs.say_played(result, f"{played}; seed {result.seed}\n")
        players = result.players
        rows = [[p.name, f"{p.bb_per_100:+,.1f}", runs.interval(p.low, p.high)] for p in players]
        say_table(["player", "bb/100", "95% interval"], rows)
        say("\n" + format_score([p.chips for p in players], [p.name for p in players]))
    runs.finish(result)
    if result.cut_short:
        raise Exit(runs.FAULTY)
