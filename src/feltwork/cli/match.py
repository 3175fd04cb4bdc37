"""`feltwork match`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.text import count

if TYPE_CHECKING:
    from collections.abc import Callable

    from feltwork.arena.match import MatchResult, PlayerResult
    from feltwork.workers.fault import Fault


def match(
    context: Context,
    bots: Annotated[
        list[str], Argument(metavar="BOT...", help="2 to 10 of: honest, mybot.py, 3xrock, ...")
    ],
    hands: Annotated[
        int | None, Option(help="In all, rounded up to whole rotations. Default: 20,000.")
    ] = None,
    until: flags.Until = None,
    game: rule_flags.Game = "nolimit",
    blinds: rule_flags.Blinds = None,
    stack: rule_flags.Stack = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    straddle: rule_flags.Straddle = None,
    cap: rule_flags.Cap = None,
    estimator: flags.Estimator = "aivat",
    sitting: flags.Sitting = None,
    timeout: flags.Timeout = None,
    on_fault: flags.OnFault = "disqualify",
    save: Annotated[str | None, Option(metavar="FILE", help="Write the hands as .phhs.")] = None,
    html: flags.Html = None,
    record: flags.Record = False,
    db: flags.Db = None,
    plot: flags.Plot = None,
    from_hand: flags.FromHand = 1,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    resume: flags.Resume = False,
    state: flags.State = None,
    isolate: flags.Isolate = False,
    time_bank: flags.TimeBank = None,
    memory: flags.Memory = None,
    log_size: flags.LogSize = None,
    logs: flags.Logs = None,
    debug: flags.Debug = False,
    json: flags.Json = False,
) -> None:
    """Play hold'em bots against each other, and say who wins."""
    from feltwork.arena.match import match as run

    rules = rule_flags.holdem_rules(**runs.settings(context, rule_flags.HOLDEM))
    settings = runs.settings(context, "hands until seed estimator sitting workers timeout on_fault")
    settings |= runs.settings(context, "save record db plot from_hand debug")
    settings |= runs.long_run(context)
    write_html = runs.html_writer(html)
    result = runs.play("hands", lambda bar: run(bots, game=rules, progress=bar, **settings), debug)

    def repeat(fault: "Fault") -> str:
        return runs.repeat_command(context, seed=result.seed, from_hand=fault.hand)

    if json:
        fields = {key: value for key, value in asdict(result).items() if key != "curve"}
        say_json({**fields, "faults": runs.faults_json(result.faults, repeat)})
    else:
        report(result, repeat)
    runs.say_how_to_resume(result.interrupted)
    write_html(result)
    runs.finish(result.disqualified, result.interrupted)


def report(result: "MatchResult", repeat: "Callable[[Fault], str]") -> None:
    for fault in {fault.player: fault for fault in reversed(result.faults)}.values():
        runs.say_fault(fault, "hand", repeat(fault))
    stopped = "Interrupted after " if result.interrupted else ""
    say(f"{stopped}{count(result.hands, 'hand')} of {result.rules}, in {result.seconds:.1f} s")
    sittings = f"{count(result.sittings, 'sitting')} of up to {count(result.sitting, 'deal')}"
    estimator = result.estimator
    if estimator == "aivat" and result.corrected_hands < result.hands:
        estimator = f"aivat for {result.corrected_hands:,} hands, then duplicate (quicker here)"
    say(f"{sittings}; seed {result.seed}; {estimator}\n")
    columns: dict[str, Callable[[PlayerResult], str]] = {
        "player": lambda p: p.name,
        "bb/100": lambda p: f"{p.bb_per_100:+,.1f}",
        "95% interval": lambda p: runs.interval(p.low, p.high),
        "raw bb/100": lambda p: f"{p.raw_bb_per_100:+,.1f}",
        "chips": lambda p: f"{p.chips:+,}",
    }
    if result.faults:
        columns["faults"] = lambda p: f"{p.fault_count:,}"
    say_table(list(columns), [[cell(p) for cell in columns.values()] for p in result.players])
    say()
    runs.say_policies(result.policies)
    first = result.players[0]
    if first.variance_ratio and result.estimator != "plain":
        whose = f" for {first.name}" if len(result.players) > 2 else ""
        say(f"Raw chips would need {first.variance_ratio:,.1f} x the hands to be as sure{whose}.")
    say(result.verdict)
