"""What the commands that play bots share: Ctrl-C, fault reports and the exit status."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from inspect import signature
from typing import TYPE_CHECKING, Any, TypeVar, cast

import typer

from feltwork.cli.output import progress_bar, say, say_json, warn
from feltwork.errors import InputError
from feltwork.text import command_line as command_line
from feltwork.text import printable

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
    *("json", "html", "save", "record", "db", "plot", "csv", "logs", "reports"),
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

    build_time = "build_time" if "build_time" in context.params else ""
    limits = settings(context, f"time_bank memory log_size logs {build_time}")
    return Limits(**limits) if limits else bool(context.params["isolate"])


def refuse(context: typer.Context, names: str, why: str) -> None:
    """Raises InputError if one of these flags is given."""
    for name, value in settings(context, names).items():
        if value is not False:
            raise InputError(f"--{name.replace('_', '-')} {why}.")


def run(context: typer.Context, unit: str, function: Callable[..., Result], **own: Any) -> Result:
    """Call a public function with each flag that it has an argument for, unless `own` has that."""
    if html := context.params.get("html"):  # a file that cannot be written is refused before play
        from feltwork.web.report import check_html

        check_html(html)
    given = {"state": True, **settings(context, " ".join(context.params))}  # a command always saves
    given |= {"isolate": isolation(context), **own}
    arguments = {name: given[name] for name in signature(function).parameters if name in given}
    return play(unit, lambda bar: function(**arguments, progress=bar), context.params["debug"])


def conclude(
    context: typer.Context,
    result: Result,
    report: Callable[[Result], None],
    repeat: "Callable[[Fault], str]",
    unit: str | None = "hand",
    resumable: bool = True,
    notes: bool = True,
) -> None:
    """Print a run's result, write its --html, and exit with the status that it calls for.

    `repeat` gives the command that shows a fault again. With no `unit`, `report` lists faults,
    and without `notes`, it gives the result's notes.
    """
    ended: Any = result
    if context.params["json"]:
        faults = [{**asdict(fault), "command": repeat(fault)} for fault in ended.faults]
        say_json(
            {key: value for key, value in asdict(ended).items() if key != "curve"}
            | {"faults": faults}
        )
    else:
        if unit:
            say_first_faults(ended.faults, unit, repeat)
        report(result)
        if notes:
            say_notes(getattr(result, "notes", ()))
    if ended.interrupted and resumable:
        warn("To go on, give the same command with --resume.")
    if html := context.params.get("html"):
        from feltwork.web.report import write_html

        write_html(ended, html)
    finish(ended)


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


def finish(result: Any) -> None:
    """Exit if a run was interrupted, or if a bot was put out of it or of one of its games."""
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
    if getattr(result, "forfeits", getattr(result, "disqualified", result.faults)):
        raise typer.Exit(FAULTY)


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


def say_played(result: Any, text: str) -> None:
    """The first line of a report, which says how much was played."""
    say(f"Interrupted after {text}" if result.interrupted else text)


def say_first_faults(
    faults: "Sequence[Fault]", unit: str, repeat: "Callable[[Fault], str]"
) -> None:
    for fault in {fault.player: fault for fault in reversed(faults)}.values():
        say_fault(fault, unit, repeat(fault))


def say_fault(fault: "Fault", unit: str, command: str) -> None:
    if game := getattr(fault, "game", None):
        unit = f"game {game:,}, hand"
    say(f"{fault.player} {_DID[fault.kind]} in {unit} {fault.hand:,}, {fault.spot}:")
    say(textwrap.indent(fault.message, "  "))
    # A submission always has a process of its own, which no debugger reaches.
    debuggable = " submission:" not in command and not command.startswith("feltwork check")
    hint = " (add --debug for breakpoints)" if debuggable else ""
    say(f"To see it again{hint}:\n  {command}\n" if command else "")


def say_no_start(fault: "Fault") -> None:
    say(f"{printable(fault.player)} did not start:")
    say("".join(f"  {line}\n" for line in fault.message.split("\n")))


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(f"Note: {note}")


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
