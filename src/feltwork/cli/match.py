"""`feltwork match`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.text import count

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from feltwork.arena.match import MatchResult, PlayerResult
    from feltwork.arena.pooling import PooledResult
    from feltwork.workers.fault import Fault


@with_flags(
    "until",
    rule_flags.HOLDEM,
    "estimator sitting timeout on_fault save html record db plot from_hand",
    LONG_RUN,
)
def match(
    context: Context,
    bots: Annotated[
        list[str], Argument(metavar="BOT...", help="2 to 10 of: honest, mybot.py, 3xrock, ...")
    ],
    hands: Annotated[
        int | None, Option(help="In all, rounded up to whole rotations. Default: 20,000.")
    ] = None,
) -> None:
    """Play hold'em bots against each other, and say who wins."""
    from feltwork.arena.match import match as run

    rules = rule_flags.holdem_rules(**runs.settings(context, rule_flags.HOLDEM))
    result = runs.run(context, "hands", run, game=rules)

    def repeat(fault: "Fault") -> str:
        return runs.repeat_command(context, seed=result.seed, from_hand=fault.hand)

    runs.conclude(context, result, report, repeat)


def report(result: "MatchResult") -> None:
    from feltwork.arena.pooling import pool_label

    runs.say_played(
        result, f"{count(result.hands, 'hand')} of {result.rules}, in {result.seconds:.1f} s"
    )
    sittings = f"{count(result.sittings, 'sitting')} of up to {count(result.sitting, 'deal')}"
    estimator = result.estimator
    if result.remembers:
        estimator = "first showings only"
    elif estimator == "aivat" and result.corrected_hands < result.hands:
        estimator = f"aivat for {result.corrected_hands:,} hands, then duplicate (quicker here)"
    say(f"{sittings}; seed {result.seed}; {estimator}\n")
    rows: Sequence[PlayerResult | PooledResult] = result.players
    names = {player.name: player.name for player in rows}
    if len(result.pooled) > 1:
        rows = result.pooled
        names = {pool.name: pool_label(pool.name, len(pool.copies)) for pool in result.pooled}
    columns: dict[str, Callable[[PlayerResult | PooledResult], str]] = {
        "player": lambda p: names[p.name],
        "bb/100": lambda p: f"{p.bb_per_100:+,.1f}",
        "95% interval": lambda p: runs.interval(p.low, p.high),
        "raw bb/100": lambda p: f"{p.raw_bb_per_100:+,.1f}",
        "chips": lambda p: f"{p.chips:+,}",
    }
    if result.faults:
        columns["faults"] = lambda p: f"{p.fault_count:,}"
    say_table(list(columns), [[cell(p) for cell in columns.values()] for p in rows])
    say()
    if len(rows) < len(result.players):
        say("A row of copies gives the mean rate of one, and the chips of all.")
    runs.say_policies(result.policies)
    first = result.players[0]
    if first.variance_ratio and result.estimator != "plain":
        whose = f" for {first.name}" if len(result.players) > 2 else ""
        say(f"Raw chips would need {first.variance_ratio:,.1f} x the hands to be as sure{whose}.")
    say(result.verdict)
