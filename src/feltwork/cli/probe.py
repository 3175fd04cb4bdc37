"""`feltwork probe`."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, probe_report, rule_flags, runs
from feltwork.cli.output import say_json
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.analysis.probe.bitpoker import BitProbeResult
    from feltwork.analysis.probe.holdem import ProbeResult

_HOLDEM_PLAY = "bets_from holes sitting"
_HOLDEM_RULES = "blinds stack ante big_blind_ante cap"


def probe(
    context: Context,
    bot: Annotated[str, Argument(metavar="BOT", help="A bot of either game.")],
    hands: Annotated[int | None, Option(help="In all, half in each seat. Default: 2,000.")] = None,
    bets_from: Annotated[
        str | None,
        Option(metavar="STREET", help="Only check and call before this. Default: preflop."),
    ] = None,
    holes: Annotated[
        int | None, Option(help="Ask about only so many holes, for a slow bot. Default: all.")
    ] = None,
    game: Annotated[
        str | None, Option(help="As in match. Default: nolimit, or bitpoker for a bot of that.")
    ] = None,
    blinds: rule_flags.Blinds = None,
    stack: rule_flags.Stack = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    cap: rule_flags.Cap = None,
    rounds: Annotated[
        int | None, Option(help="Of BitPoker, to test the response. Default: 20,000.")
    ] = None,
    min_card: rule_flags.MinCard = None,
    max_card: rule_flags.MaxCard = None,
    min_stake: rule_flags.MinStake = None,
    max_stake: rule_flags.MaxStake = None,
    sitting: flags.Sitting = None,
    timeout: flags.Timeout = None,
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
    """Find what an opponent that knows a bot's strategy wins from it, heads-up."""
    from feltwork.analysis.probe.bitpoker import probe_bitpoker
    from feltwork.analysis.probe.holdem import probe as probe_holdem
    from feltwork.arena.check import plays_bitpoker
    from feltwork.entrants.entrant import isolated
    from feltwork.entrants.specs import one_entrant

    result: ProbeResult | BitProbeResult
    limits = runs.isolation(context)
    if game == "bitpoker" or plays_bitpoker(isolated([one_entrant(bot)], limits, debug)[0]):
        _refuse(
            context,
            f"{_HOLDEM_PLAY} {_HOLDEM_RULES} cluster resume state",
            f"{bot} is probed at BitPoker",
        )
        if game not in ("bitpoker", None):
            raise InputError(f"{bot} plays BitPoker, not hold'em.")
        values = runs.settings(context, f"{rule_flags.BITPOKER} timeout")
        settings = runs.settings(context, "rounds seed debug")
        settings |= {"rounds": hands} if hands is not None and rounds is None else {}
        run = partial(probe_bitpoker, bot, rules=rule_flags.bitpoker_rules(**values), **settings)
        unit = "round"
        result = runs.play("rounds", lambda bar: run(isolate=limits, progress=bar), debug)
    else:
        _refuse(context, f"rounds {rule_flags.BITPOKER}", f"{bot} plays hold'em")
        rules = rule_flags.holdem_rules(**runs.settings(context, f"game {_HOLDEM_RULES}"))
        settings = runs.settings(context, f"hands {_HOLDEM_PLAY} timeout seed workers debug")
        play = partial(probe_holdem, bot, game=rules, **settings, **runs.long_run(context))
        result, unit = runs.play("hands", lambda bar: play(progress=bar), debug), "hand"
    again = runs.repeat_command(context, seed=result.seed)
    if json:
        say_json({**asdict(result), "faults": runs.faults_json(result.faults, lambda _: again)})
    else:
        for fault in result.faults:
            runs.say_fault(fault, unit, again)
        probe_report.report(result)
    runs.say_how_to_resume(result.interrupted and unit == "hand")
    runs.finish(result.disqualified, result.interrupted)


def _refuse(context: Context, names: str, reason: str) -> None:
    for name, value in runs.settings(context, names).items():
        if value is not False:
            raise InputError(f"--{name.replace('_', '-')} does not apply: {reason}.")
