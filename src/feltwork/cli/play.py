"""`feltwork play`."""

import shlex
import signal
import textwrap
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import with_flags
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.terminal.play import PlayResult


@with_flags("db pace", rule_flags.STAKES, "level_hands", rule_flags.BITPOKER, "timeout seed")
def play(
    context: Context,
    players: Annotated[
        list[str] | None,
        Argument(
            metavar="[PLAYER]...",
            help="2 to 10 of: human, human,name=Ann, mybot.py, 3xrock, ... Default: you and a bot.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        Option(help="nolimit (the default), potlimit, limit, holdem-high, sng, bitpoker, a file."),
    ] = None,
    hands: Annotated[
        int | None, Option(help="End after so many. Default: no limit; 20 rounds of BitPoker.")
    ] = None,
    open: Annotated[bool, Option("--open", help="Show everyone's cards.")] = False,
    explain: Annotated[
        bool, Option("--explain", help="Show the bots' cards and reasons after each hand.")
    ] = False,
    resume: Annotated[bool, Option("--resume", help="Go on with the game you left last.")] = False,
    state: Annotated[
        str | None, Option(metavar="FILE", help="Keep the game here. Default: your data folder.")
    ] = None,
    save: Annotated[str | None, Option(metavar="FILE", help="Add the hands to a .phhs.")] = None,
    record: Annotated[
        bool, Option(help="Keep the hands in the store, for players and scout.")
    ] = True,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", help="The pause after each move. Default: 0.6.")
    ] = None,
) -> None:
    """Play at the terminal, against bots or each other, or watch bots play."""
    from feltwork.interrupts import interrupt_once
    from feltwork.terminal.play import play as run

    interrupt_once(signals=[signal.SIGINT])  # at a table, SIGTERM leaves as `quit` does
    settings = runs.settings(
        context, "hands seed resume state save record db open explain pace timeout"
    )
    report(run(players or (), game=rule_flags.any_rules(context, game), **settings))


def report(result: "PlayResult") -> None:
    from feltwork.history.awards import listed

    say()
    for fault in {fault.player: fault for fault in reversed(result.faults)}.values():
        say(f"{fault.player} first failed in hand {fault.hand:,}, {fault.spot}:")
        say(textwrap.indent(fault.message, "  ") + "\n")
    players = result.players
    columns = {
        "place": [str(player.place) for player in players],
        "player": [player.name for player in players],
        "stack": ["" if player.stack is None else f"{player.stack:,}" for player in players],
        "net": [f"{player.net:+,}" for player in players],
        "prize": [f"{player.prize:,.2f}" if player.prize else "" for player in players],
    }
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    if result.hands:
        say_table(list(columns), list(zip(*columns.values(), strict=True)), left=2)
        say()

    first = [player.name for player in players if player.place == 1]
    outcome = f"{listed(first)} {'wins the game' if len(first) == 1 else 'tie'}"
    played = f"after {count(result.hands, 'hand')}" if result.hands else "in the first hand"
    seed = "" if result.seed is None else f"; seed {result.seed}"
    say(f"{outcome if result.over else 'Stopped'} {played}{seed}.")
    _say_how_to_resume(result)


def _say_how_to_resume(result: "PlayResult") -> None:
    from feltwork.live.saved import unfinished_games

    def command(state: object) -> str:
        return f"feltwork play --resume --state {shlex.quote(str(state))}"

    games = unfinished_games()
    if result.state:
        short = games[:1] == [result.state]
        way = "feltwork play --resume" if short else command(result.state)
        say(f"The game is saved, with the hand in progress. To go on: {way}")
    others = [game for game in games if game != result.state]
    if others and result.state in games:
        say(f"You also have {count(len(others), 'older game')} saved. For the latest:")
        say(f"  {command(others[0])}")
