"""What the commands that play bots share: Ctrl-C, fault reports and the exit status."""

import textwrap
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar, cast

import typer

from feltwork.cli.output import progress_bar, say, warn
from feltwork.text import command_line as command_line

if TYPE_CHECKING:
    from feltwork.entrants.isolation.limits import Isolate
    from feltwork.machine import Progress
    from feltwork.stats.aivat.stated import PolicyUse
    from feltwork.workers.fault import Fault

Result = TypeVar("Result")

FAULTY = 1
INTERRUPTED = 130
# Flags that do not change the play, or that a repeat must not follow.
_NOT_REPEATED = {
    *("json", "html", "save", "record", "db", "plot", "csv", "logs"),
    *("debug", "workers", "cluster", "resume", "state"),
}
_DID = {
    "exception": "raised an exception",
    "illegal": "broke the rules",
    "timeout": "ran out of time",
    "exit": "exited",
}


def settings(context: typer.Context, names: str) -> dict[str, Any]:
    """The values of these flags, where they have one: arguments for the function behind them."""
    return {
        name: context.params[name] for name in names.split() if context.params[name] is not None
    }


def isolation(context: typer.Context) -> "Isolate":
    """The `isolate` argument, from --isolate and the flags of its limits."""
    from feltwork.entrants.isolation.limits import Limits

    limits = settings(context, "time_bank memory log_size logs")
    return Limits(**limits) if limits else bool(context.params["isolate"])


def long_run(context: typer.Context) -> dict[str, Any]:
    """The arguments that say where a run is played and saved. A command always saves."""
    return {
        "isolate": isolation(context),
        "state": True,
        **settings(context, "cluster resume state"),
    }


def say_how_to_resume(interrupted: bool) -> None:
    if interrupted:
        warn("To go on, give the same command with --resume.")


def play(unit: str, run: "Callable[[Progress | None], Result]", quiet: bool = False) -> Result:
    """The result of a run under a progress bar; after Ctrl-C, the result so far."""
    from feltwork.interrupts import Interrupted, interrupt_once

    interrupt_once()
    try:
        with nullcontext() if quiet else progress_bar(unit) as progress:
            result = run(progress)
    except Interrupted as stop:
        result = cast(Result, stop.result)
    if number := getattr(result, "run", None):
        warn(f"Recorded as run {number}.")
    return result


def html_writer(file: str | None) -> Callable[[Any], None]:
    """What saves a result for --html. A file that cannot be written is refused now, before play."""
    if file is None:
        return lambda _: None
    from feltwork.web.report import check_html, write_html

    path = check_html(file)
    return lambda result: write_html(result, path)


def finish(disqualified: str | None, interrupted: bool) -> None:
    if interrupted or disqualified:
        raise typer.Exit(INTERRUPTED if interrupted else FAULTY)


def repeat_command(context: typer.Context, **changes: Any) -> str:
    """The command that is running, with some flags changed."""
    arguments: list[str] = []
    flags = {}
    for parameter in context.command.params:
        name = parameter.name or ""
        value = changes.get(name, context.params[name])
        if parameter.param_type_name == "argument":
            arguments += [value] if isinstance(value, str) else value or []
        elif name not in _NOT_REPEATED and value != parameter.default:
            flags[name] = value
    return command_line(context.info_name or "", arguments, flags)


def faults_json(
    faults: "Iterable[Fault]", repeat: "Callable[[Fault], str]"
) -> list[dict[str, Any]]:
    return [{**asdict(fault), "command": repeat(fault)} for fault in faults]


def say_fault(fault: "Fault", unit: str, command: str) -> None:
    say(f"{fault.player} {_DID[fault.kind]} in {unit} {fault.hand:,}, {fault.spot}:")
    say(textwrap.indent(fault.message, "  "))
    say(f"To see it again (add --debug for breakpoints):\n  {command}\n" if command else "")


def say_policies(policies: "Iterable[PolicyUse]") -> None:
    for use in policies:
        if use.used:
            luck = "dice" if use.method == "policy" else "holes and dice"
            say(f"{use.player} states its {use.method}: the luck of its {luck} is taken out.")
        else:
            where = f" In hand {use.hand:,}:" if use.hand else ""
            say(f"{use.player} is taken for a black box.{where} {use.reason}")


def interval(low: float | None, high: float | None) -> str:
    return "none yet" if low is None else f"{low:+,.1f} to {high:+,.1f}"
