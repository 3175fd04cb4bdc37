"""`feltwork play`."""

import shlex
import signal
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.errors import InputError
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.terminal.play import AnyGame, PlayResult

_SNG = "blinds stack ante big_blind_ante level_hands"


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
    db: flags.Db = None,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", help="The pause after each move. Default: 0.6.")
    ] = None,
    blinds: rule_flags.Blinds = None,
    stack: rule_flags.Stack = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    straddle: rule_flags.Straddle = None,
    cap: rule_flags.Cap = None,
    level_hands: Annotated[
        int | None, Option(help="Hands at each level of a sit-and-go. Default: 10.")
    ] = None,
    min_card: rule_flags.MinCard = None,
    max_card: rule_flags.MaxCard = None,
    min_stake: rule_flags.MinStake = None,
    max_stake: rule_flags.MaxStake = None,
    timeout: flags.Timeout = None,
    seed: flags.Seed = None,
) -> None:
    """Play at the terminal, against bots or each other, or watch bots play."""
    from feltwork.interrupts import interrupt_once
    from feltwork.terminal.play import play as run

    interrupt_once(signals=[signal.SIGINT])  # at a table, SIGTERM leaves as `quit` does
    settings = runs.settings(
        context, "hands seed resume state save record db open explain pace timeout"
    )
    report(run(players or (), game=any_rules(context), **settings))


def any_rules(context: Context) -> "AnyGame | None":
    from feltwork.checks import one_of
    from feltwork.games.presets import PRESETS
    from feltwork.games.tournament_rules import TournamentRules

    given = runs.settings(context, f"{rule_flags.HOLDEM} {rule_flags.BITPOKER} level_hands")
    if not given:
        return None
    game = given.pop("game", "nolimit")
    if game.replace("-", "").isalnum() and not Path(game).exists():
        one_of("game", game.lower(), [*PRESETS, "sng", "bitpoker"])
    own = {"sng": _SNG, "bitpoker": rule_flags.BITPOKER}.get(game.lower(), rule_flags.HOLDEM)
    for name in given:
        if name not in own.split():
            raise InputError(f"--{name.replace('_', '-')} does not go with --game {game}.")
    if game.lower() == "bitpoker":
        return rule_flags.bitpoker_rules(**given)
    if game.lower() != "sng":
        return rule_flags.holdem_rules(game, **given)
    typed = rule_flags.holdem_rules(blinds=given.pop("blinds", "10/20"), stack=given.get("stack"))
    if "stack" in given:
        given["stack"] = typed.stack
    return TournamentRules(small_blind=typed.small_blind, big_blind=typed.big_blind, **given)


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
