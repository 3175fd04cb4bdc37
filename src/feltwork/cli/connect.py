"""`feltwork connect`."""

import os
from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option

from feltwork.cli import flags, runs
from feltwork.cli.output import say, say_json, say_table, warn
from feltwork.cli.serve import finish_acpc, refuse_strays
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.remote.client import ConnectResult


def connect(
    context: Context,
    host: Annotated[str, Argument(metavar="HOST", help="The server's name or address.")],
    port: Annotated[int, Argument(metavar="PORT", help="As the server printed it.")],
    bot: Annotated[str, Argument(metavar="BOT", help="honest, mybot.py, human, ...")],
    name: Annotated[str | None, Option(help="At the table. Default: the bot's.")] = None,
    token: Annotated[
        str | None, Option(metavar="TEXT", help="For a seat with one. Default: $FELTWORK_TOKEN.")
    ] = None,
    acpc: flags.Acpc = False,
    game: Annotated[
        str | None, Option(metavar="FILE", help="With --acpc: the dealer's .game file.")
    ] = None,
    on_fault: flags.MaybeOnFault = None,
    seed: Annotated[int | None, Option(help="With --acpc: for the bot's dice.")] = None,
    json: flags.Json = False,
) -> None:
    """Seat a bot, or yourself, at a table elsewhere."""
    from feltwork.terminal import connect as far
    from feltwork.workers.prints import prints_to_stderr

    refuse_strays(context, acpc, "name token", "game on_fault seed")
    on_screen = bot.partition(",")[0].lower() == "human" and not json
    aside = nullcontext() if on_screen else prints_to_stderr()
    if acpc:
        settings = runs.settings(context, "game on_fault seed")
        with aside:
            dealt = runs.play("", lambda _: far.connect_acpc(host, port, bot, **settings), True)
        return finish_acpc(dealt, json)
    token = token or os.environ.get("FELTWORK_TOKEN") or None
    try:
        with aside:
            result = far.connect(host, port, bot, name=name, token=token, notice=warn)
    except KeyboardInterrupt:
        warn("You left the table.")
        raise Exit(runs.INTERRUPTED) from None
    if result.cut_short:
        warn(result.cut_short)
    if json:
        say_json(asdict(result))
    elif result.scores:
        report(result)
    if result.cut_short or result.fault_count:
        raise Exit(runs.FAULTY)
    return None


def report(result: "ConnectResult") -> None:
    played = count(result.hands, "round" if result.unit == "points" else "hand")
    say(f"{played} as {result.name}\n")
    form = "+,.2f" if result.unit == "profit" else "+,"
    say_table(["player", result.unit], [[n, f"{s:{form}}"] for n, s in result.scores.items()])
    if result.verdict:
        say(f"\n{result.verdict}")
