"""`feltwork runs`."""

from dataclasses import asdict
from pathlib import Path
from textwrap import indent, shorten
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import say, say_json, say_table
from feltwork.files import sha256_of
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.store.runs import Run, RunsResult

BOTS_CHARS, SUMMARY_CHARS = 30, 60
DIGEST_CHARS = 12


def runs(
    id: Annotated[int | None, Argument(metavar="[ID]", help="One run, in depth.")] = None,
    last: Annotated[int, Option(help="How many of the latest to list.")] = 20,
    skip: Annotated[int, Option(help="Leave out this many of the latest.")] = 0,
    db: flags.Db = None,
    json: flags.Json = False,
) -> None:
    """List the recorded runs, or show one with the command that repeats it."""
    from feltwork.store.runs import runs as read

    result = read(id, db=db, last=last, skip=skip)
    if json:
        say_json(asdict(result))
    elif id is not None:
        describe(result.runs[0])
    else:
        report(result, skip)


def report(result: "RunsResult", skip: int = 0) -> None:
    if not result.total:
        say(f"There are no runs in {result.db}. Add --record to a command to keep one.")
    else:
        header = ["run", "started (UTC)", "command", "bots", "result"]
        say_table(header, list(map(_row, result.runs)), left=len(header))
        more = skip + len(result.runs)
        older = f" For older ones: --skip {more}." if more < result.total else ""
        say(f"\n{len(result.runs):,} of {count(result.total, 'run')}.{older}")


def _row(run: "Run") -> list[str]:
    bots = shorten(", ".join(bot["name"] for bot in run.bots), BOTS_CHARS, placeholder=" ...")
    summary = shorten(run.summary, SUMMARY_CHARS, placeholder=" ...")
    return [str(run.id), run.started[:16].replace("T", " "), run.command, bots, summary]


def describe(run: "Run") -> None:
    versions = ", ".join(f"{name} {version}" for name, version in run.versions.items())
    say(f"Run {run.id}: {run.command}, started {run.started}; seed {run.seed}\n{versions}\n")
    if run.bots:
        say_table(["bot", "file", "SHA-256"], list(map(_bot_row, run.bots)), left=3)
        say()
    say(run.summary)
    if run.command_line:
        say(f"\nTo repeat it, in {printable(run.folder or '.')}:\n  {printable(run.command_line)}")
    if run.rules_file:
        say(f"with this as rules.toml:\n{indent(run.rules_file.rstrip(), '  ')}")
    if run.stored_hands or run.examples:
        say(f"\n{count(run.stored_hands, 'hand')} stored. To see one: feltwork replay --hand ID")
    for example in run.examples:
        say(printable(f"  {example['hand']}: {example['text']}"))


def _bot_row(bot: dict[str, Any]) -> list[str]:
    if not (bot.get("file") and bot.get("sha256")):
        return [bot["name"], "none", ""]
    file = Path(bot["file"])
    same = sha256_of(file) == bot["sha256"]
    since = "" if same else " (changed since)" if file.exists() else " (gone)"
    return [bot["name"], str(file), bot["sha256"][:DIGEST_CHARS] + since]
