"""`feltwork check`."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from typer import Argument, Context, Exit, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import progress_bar, say, say_json, say_table
from feltwork.cli.shared_flags import LIMITS, with_flags
from feltwork.errors import InputError
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.arena.checking.entry_check import SubmissionsCheck
    from feltwork.arena.checking.trials import CheckResult, Trial

Repeat: TypeAlias = "Callable[[CheckResult, Trial], str]"


@with_flags(rule_flags.LEAGUE, "timeout workers", LIMITS, "build_time json")
def check(
    context: Context,
    bot: Annotated[str | None, Argument(metavar="[BOT]", help="A bot of either game.")] = None,
    submissions: flags.Submissions = None,
    game: Annotated[
        str | None, Option(help="Try only this game, as for league. Default: all kinds.")
    ] = None,
    players: Annotated[
        int | None, Option(help="Try only tables of so many seats. Default: with --game, 2.")
    ] = None,
    seed: flags.Seed = None,
    json: flags.Json = False,
) -> None:
    """Put a bot through the awkward spots, or say which of a contest's entries would forfeit."""
    from feltwork.arena.checking.check import check as check_one
    from feltwork.arena.checking.entry_check import check_submissions
    from feltwork.arena.league.entries import holds_submissions

    if (bot is None) == (submissions is None):
        raise InputError("Name one bot, or --submissions FOLDER.")
    if bot is not None and holds_submissions(bot):
        bot, submissions = None, bot
    limits = runs.isolation(context)
    settings = runs.settings(context, "players timeout seed workers")
    settings["game"] = rule_flags.any_rules(context, game)
    result: CheckResult | SubmissionsCheck
    with progress_bar("trials") as bar:
        if bot is not None:
            result = check_one(bot, isolate=limits, progress=bar, **settings)
        else:
            settings["isolate"] = limits or True
            result = check_submissions(submissions or "", progress=bar, **settings)
    repeat = _repeater(context, bot, submissions)
    if bot is not None:
        report_one(result, repeat, json)  # type: ignore[arg-type]
    else:
        report_all(result, repeat, json)  # type: ignore[arg-type]
    if not result.passed:
        raise Exit(runs.FAULTY)


def _repeater(context: Context, bot: str | None, submissions: str | None) -> Repeat:
    from pathlib import Path

    from feltwork.arena.checking.entry_check import LOADING
    from feltwork.arena.checking.trials import HANDS, ROUNDS
    from feltwork.entrants.isolation.limits import limit_flags, read_limits
    from feltwork.entrants.submissions.submission import PREFIX

    def repeat(result: "CheckResult", trial: "Trial") -> str:
        word = bot
        if word is None:  # its file is within its folder or zip, or is that
            folder = Path(submissions or "")
            word = f"{PREFIX}{folder / Path(result.file or '').relative_to(folder).parts[0]}"
        if result.trials[0].trial == LOADING and (submissions or result.game != "holdem"):
            changes = {"bot": word, "submissions": None, "seed": result.seed}
            players = context.params["players"] or 2
            return runs.repeat_command(context, **changes, players=players, isolate=not bot)
        command, length = "match", {"hands": HANDS, "sitting": HANDS}
        if result.game == "bitpoker":
            command, length = "duel", {"rounds": ROUNDS}
        settings = runs.settings(context, f"game {rule_flags.LEAGUE} timeout")
        settings |= {**trial.settings, **length, "seed": result.seed}
        settings |= limit_flags(read_limits(runs.isolation(context)))
        return runs.command_line(command, [word, *trial.opponents], settings)

    return repeat


def _as_json(result: "CheckResult", repeat: Repeat) -> dict[str, Any]:
    trials = [
        {
            "title": each.trial.title,
            "fault": each.fault and asdict(each.fault),
            "command": repeat(result, each.trial),
        }
        for each in result.trials
    ]
    return {**asdict(result), "trials": trials}


def report_one(result: "CheckResult", repeat: Repeat, json: bool) -> None:
    if json:
        return say_json(_as_json(result, repeat))
    rows = [[t.trial.title, t.fault.kind if t.fault else "ok"] for t in result.trials]
    say_table(["trial", "result"], rows, left=2)
    say()
    failed = [(t.trial, t.fault) for t in result.trials if t.fault]
    # One report for each kind of fault: the rest are most often the same mistake.
    for trial, fault in {fault.kind: (trial, fault) for trial, fault in failed[::-1]}.values():
        runs.say_fault(fault, _unit(result), repeat(result, trial))
    passed = len(rows) - len(failed)
    say(f"{result.name} passes {passed} of {len(rows)} trials (seed {result.seed}).")
    if result.unrepeatable:
        say(result.unrepeatable if failed else f"But it fails the check. {result.unrepeatable}")
    return None


def report_all(result: "SubmissionsCheck", repeat: Repeat, json: bool) -> None:
    if json:
        entrants = [_as_json(entrant, repeat) for entrant in result.entrants]
        return say_json({**asdict(result), "entrants": entrants})
    rows = []
    for entrant in result.entrants:
        outcome = "ok"
        for trial, fault in [(t.trial, t.fault) for t in entrant.trials if t.fault][:1]:
            if trial.opponents:
                outcome = f"would forfeit: {fault.kind}"
                runs.say_fault(fault, _unit(entrant), repeat(entrant, trial))
            else:
                outcome = "would forfeit: load"
                runs.say_no_start(fault)
        rows.append([entrant.name, entrant.file or "", outcome])
    say_table(["entrant", "file", "result"], rows, left=3)
    names = f": {', '.join(map(printable, result.forfeits))}" if result.forfeits else ""
    among = count(len(rows), "entrant")
    return say(f"\n{len(result.forfeits)} of {among} would forfeit (seed {result.seed}){names}.")


def _unit(result: "CheckResult") -> str:
    return "round" if result.game == "bitpoker" else "hand"
