"""`feltwork league`."""

from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.league_report import report
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.arena.league.result import LeagueFault
    from feltwork.workers.fault import Fault


@with_flags(
    "blinds stack ante big_blind_ante cap level_hands growth max_big_blind",
    rule_flags.BITPOKER,
    "sitting timeout on_fault csv save html record db",
    LONG_RUN,
)
def league(
    context: Context,
    bots: Annotated[
        list[str], Argument(metavar="FOLDER|BOT...", help="Folders of bots, bots, or both.")
    ],
    game: Annotated[
        str | None,
        Option(
            help="bitpoker, sng, or a hold'em game as for match. "
            "Default: bitpoker if most of the bots play it, else nolimit."
        ),
    ] = None,
    hands: Annotated[
        int | None, Option(help="Of hold'em, for each pairing. Default: 10,000.")
    ] = None,
    rounds: Annotated[
        int | None, Option(help="Of BitPoker, for each pairing. Default: 10,000.")
    ] = None,
    games: Annotated[
        int | None, Option(help="Sit-and-gos, for each pairing. Default: 300.")
    ] = None,
    stack: Annotated[
        str | None,
        Option(metavar="CHIPS", help="Default: 100 big blinds, or 1,000 in a sit-and-go."),
    ] = None,
    on_fault: Annotated[
        str,
        Option(metavar="disqualify|fold", help="A bot's fault forfeits, or in hold'em only folds."),
    ] = "disqualify",
    csv: Annotated[
        str | None, Option(metavar="FILE", help="Write the standings and the cross table as .csv.")
    ] = None,
    record: Annotated[
        bool, Option("--record", help="Keep the result in the store. --db implies it.")
    ] = False,
    isolate: Annotated[
        bool | None, Option(help="Run each bot in a process of its own. Default: on.")
    ] = None,
) -> None:
    """Play every bot against every other on the same deals, and rank them."""
    from feltwork.arena.league.entries import entries, implied_game
    from feltwork.arena.league.formats import format_of, league_rules
    from feltwork.arena.league.league import league as run
    from feltwork.arena.saving.repeat import bot_word

    players = entries(bots)[0]
    game = game or implied_game(players, rounds, games)
    rules = league_rules(rule_flags.any_rules(context, game) or game)
    limits = runs.isolation(context)
    if isolate is False and limits:
        raise InputError("Limits need isolation. Leave them out, or leave out --no-isolate.")
    unit = f"{format_of(rules).trial}s"
    result = runs.run(context, unit, run, game=rules, isolate=limits or isolate is None)
    words = {player.name: bot_word(player) for player in players}

    def repeat(fault: "Fault") -> str:
        stand_in = "dummy_bot" if game == "bitpoker" else "caller"
        pair = [words[fault.player], words.get(cast("LeagueFault", fault).opponent or "", stand_in)]
        command = runs.repeat_command(context, bots=pair, game=game, seed=result.seed)
        return f"{command} --no-isolate" if isolate is False else command

    runs.conclude(context, result, lambda _: report(result, repeat), repeat, unit=None)
