"""`feltwork compare`."""

import sys
from collections import Counter
from dataclasses import asdict
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from feltwork.checks import one_of
from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.errors import InputError
from feltwork.text import count, quote

if TYPE_CHECKING:
    from feltwork.analysis.compare import CompareResult
    from feltwork.workers.fault import Fault

PASSING = {"not-worse": ("better", "undecided"), "better": ("better",)}


def compare(
    context: Context,
    old: Annotated[str, Argument(metavar="OLD", help="The version to beat.")],
    new: Annotated[str, Argument(metavar="NEW", help="The changed version.")],
    against: Annotated[list[str], Option(metavar="BOT...", help="The opponents.")],
    # An option takes one word, so the opponents after the first arrive here.
    more: Annotated[list[str] | None, Argument(metavar="OPPONENT", hidden=True)] = None,
    hands: Annotated[
        int | None, Option("--hands", "--rounds", help="For each version. Default: 20,000.")
    ] = None,
    until: flags.Until = None,
    require: Annotated[
        str, Option(metavar="not-worse|better", help="Exit with 1 unless NEW is this.")
    ] = "not-worse",
    game: Annotated[str | None, Option(help="As for match. Default: the bots' own game.")] = None,
    blinds: rule_flags.Blinds = None,
    stack: rule_flags.Stack = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    straddle: rule_flags.Straddle = None,
    cap: rule_flags.Cap = None,
    min_card: rule_flags.MinCard = None,
    max_card: rule_flags.MaxCard = None,
    min_stake: rule_flags.MinStake = None,
    max_stake: rule_flags.MaxStake = None,
    estimator: flags.Estimator = "aivat",
    sitting: flags.Sitting = None,
    timeout: flags.Timeout = None,
    plot: flags.Plot = None,
    record: flags.Record = False,
    db: flags.Db = None,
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
    """Tell whether a change to a bot helped."""
    from feltwork.analysis.compare import compare as run

    one_of("requirement", require, PASSING)
    if more:
        _check_order(old, new, more)
    settings = runs.settings(context, "hands until seed estimator sitting workers timeout plot")
    settings |= runs.settings(context, "record db from_hand debug")
    holdem = runs.settings(context, rule_flags.HOLDEM)
    bitpoker = runs.settings(context, rule_flags.BITPOKER)
    if bitpoker or game == "bitpoker":
        if holdem not in ({}, {"game": "bitpoker"}):
            raise InputError("These flags mix the rules of hold'em and of BitPoker.")
        settings["game"] = rule_flags.bitpoker_rules(**bitpoker)
    elif holdem:
        settings["game"] = rule_flags.holdem_rules(**holdem)
    rivals = [*against, *(more or ())]
    settings |= runs.long_run(context)
    result = runs.play(
        "hands", lambda bar: run(old, new, against=rivals, progress=bar, **settings), debug
    )

    def repeat(fault: "Fault") -> str:
        changes = {"seed": result.seed, "from_hand": fault.hand, "against": rivals, "more": None}
        return runs.repeat_command(context, **changes)

    unit = "round" if result.game == "BitPoker" else "hand"
    if json:
        say_json({**asdict(result), "faults": runs.faults_json(result.faults, repeat)})
    else:
        for fault in result.faults:
            runs.say_fault(fault, unit, repeat(fault))
        report(result, unit)
    runs.say_how_to_resume(result.interrupted)
    runs.finish(result.disqualified, result.interrupted)
    if result.outcome not in PASSING[require] or (require == "better" and result.shaky):
        raise Exit(runs.FAULTY)


def _check_order(old: str, new: str, more: list[str]) -> None:
    """The parser cannot tell a third version from a second opponent, but their places can."""
    leading = list(takewhile(lambda word: not word.startswith("--against"), sys.argv))
    if not {old, new} <= set(leading):
        raise InputError("With several opponents, put OLD and NEW before --against.")
    flag, *trailing = sys.argv[len(leading) :] or [""]
    after_first_opponent = trailing if "=" in flag else trailing[1:]
    if misplaced := Counter(more) - Counter(after_first_opponent):
        raise InputError(
            f"compare takes two versions, and {quote(next(iter(misplaced)))} would be a third. "
            "Put opponents after --against, or rank more bots with `feltwork league`."
        )


def report(result: "CompareResult", unit: str) -> None:
    stopped = "Interrupted after " if result.interrupted else ""
    say(f"{stopped}{count(result.hands, unit)} each of {result.game}, in {result.seconds:.1f} s")
    say(f"against {', '.join(result.against)}; seed {result.seed}\n")
    rows = [[result.old, f"{result.raw_old:+,.1f}"], [result.new, f"{result.raw_new:+,.1f}"]]
    say_table(["version", f"raw {result.unit}"], rows)
    if result.differing_hands:
        say(f"\nThey chose differently in {count(result.differing_hands, unit)}. The first:")
    else:
        say("\nThey never chose differently.")
    for found in result.first_differences:
        say(f"  {unit} {found.hand:,}, {found.spot}:")
        say(f"    old: {found.old}; new: {found.new}; new less old: {found.gain:+,}")
    say()
    runs.say_policies(result.policies)
    say(result.verdict)
