"""`feltwork compare`."""

import sys
from collections import Counter
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from feltwork.checks import one_of
from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.errors import InputError
from feltwork.text import count, quote

if TYPE_CHECKING:
    from feltwork.analysis.compare import CompareResult
    from feltwork.workers.fault import Fault

PASSING = {"not-worse": ("better", "undecided"), "better": ("better",)}


@with_flags(
    "until require",
    rule_flags.HOLDEM,
    rule_flags.BITPOKER,
    "estimator sitting timeout plot record db from_hand",
    LONG_RUN,
)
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
    require: Annotated[
        str, Option(metavar="not-worse|better", help="Exit with 1 unless NEW is this.")
    ] = "not-worse",
    game: Annotated[str | None, Option(help="As for match. Default: the bots' own game.")] = None,
) -> None:
    """Tell whether a change to a bot helped."""
    from feltwork.analysis.compare import compare as run

    one_of("requirement", require, PASSING)
    if more:
        _check_order(old, new, more)
    if game == "sng":
        raise InputError("compare plays cash games and BitPoker. For sit-and-gos, use league.")
    bitpoker_flags = runs.settings(context, rule_flags.BITPOKER)
    rules = rule_flags.any_rules(context, game or ("bitpoker" if bitpoker_flags else None))
    rivals = [*against, *(more or ())]
    result = runs.run(context, "hands", run, against=rivals, game=rules)

    def repeat(fault: "Fault") -> str:
        changes = {"seed": result.seed, "from_hand": fault.hand, "against": rivals, "more": None}
        return runs.repeat_command(context, **changes)

    unit = "round" if result.game == "BitPoker" else "hand"
    runs.conclude(context, result, lambda _: report(result, unit), repeat, unit)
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
    runs.say_played(
        result, f"{count(result.hands, unit)} each of {result.game}, in {result.seconds:.1f} s"
    )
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
