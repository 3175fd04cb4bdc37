"""`feltwork match`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.text import count

if TYPE_CHECKING:
    from collections.abc import Callable

    from feltwork.arena.fault import Fault
    from feltwork.arena.standings import MatchResult


def match(
    context: Context,
    bots: Annotated[
        list[str], Argument(metavar="BOT...", help="2 to 10 of: honest, mybot.py, 3xrock, ...")
    ],
    hands: Annotated[int, Option(help="In all, rounded up to whole rotations.")] = 20_000,
    game: rule_flags.Game = "nolimit",
    blinds: rule_flags.Blinds = None,
    stack: rule_flags.Stack = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    straddle: rule_flags.Straddle = None,
    cap: rule_flags.Cap = None,
    estimator: Annotated[
        str, Option(metavar="plain|duplicate", help="How luck is taken out.")
    ] = "duplicate",
    sitting: Annotated[
        int | None, Option(help="The deals for which a bot keeps its memory. Default: to 1,000.")
    ] = None,
    timeout: flags.Timeout = None,
    on_fault: flags.OnFault = "disqualify",
    save: Annotated[str | None, Option(metavar="FILE", help="Write the hands as .phhs.")] = None,
    from_hand: Annotated[int, Option(help="Skip the sittings that end before this hand.")] = 1,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    debug: flags.Debug = False,
    json: flags.Json = False,
) -> None:
    """Play hold'em bots against each other, and say who wins."""
    from feltwork.arena.match import match as run

    rules = rule_flags.holdem_rules(
        game, blinds, stack, ante=ante, big_blind_ante=big_blind_ante, straddle=straddle, cap=cap
    )
    settings = rule_flags.given(
        hands=hands,
        seed=seed,
        estimator=estimator,
        sitting=sitting,
        workers=workers,
        timeout=timeout,
        on_fault=on_fault,
        save=save,
        from_hand=from_hand,
        debug=debug,
    )
    result = runs.play("hands", lambda bar: run(bots, game=rules, progress=bar, **settings), debug)

    def repeat(fault: "Fault") -> str:
        return runs.repeat_command(context, seed=result.seed, from_hand=fault.hand)

    if json:
        say_json({**asdict(result), "faults": runs.faults_json(result.faults, repeat)})
    else:
        report(result, repeat)
    runs.finish(result.disqualified, result.interrupted)


def report(result: "MatchResult", repeat: "Callable[[Fault], str]") -> None:
    for fault in {fault.player: fault for fault in reversed(result.faults)}.values():
        runs.say_fault(fault, "hand", repeat(fault))
    stopped = "Interrupted after " if result.interrupted else ""
    say(f"{stopped}{count(result.hands, 'hand')} of {result.rules}, in {result.seconds:.1f} s")
    sittings = f"{count(result.sittings, 'sitting')} of up to {count(result.sitting, 'deal')}"
    say(f"{sittings}; estimator {result.estimator}; seed {result.seed}\n")
    header = ["player", "bb/100", "95% interval", "chips"]
    rows = [
        [p.name, f"{p.bb_per_100:+,.1f}", runs.interval(p.low, p.high), f"{p.chips:+,}"]
        for p in result.players
    ]
    if result.faults:
        header.append("faults")
        for row, player in zip(rows, result.players, strict=True):
            row.append(f"{player.fault_count:,}")
    say_table(header, rows)
    say(f"\n{result.verdict}")
