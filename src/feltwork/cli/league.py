"""`feltwork league`."""

from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.league_report import report
from feltwork.cli.output import warn
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.errors import InputError
from feltwork.text import printable

if TYPE_CHECKING:
    from feltwork.arena.league.result import LeagueFault
    from feltwork.workers.fault import Fault


@with_flags(
    rule_flags.LEAGUE,
    "sitting timeout on_fault keep afresh reports csv save html record db",
    LONG_RUN.replace("logs", "logs build_time"),
)
def league(
    context: Context,
    bots: Annotated[
        list[str] | None,
        Argument(metavar="[FOLDER|BOT]...", help="Folders of bots, bots, or both."),
    ] = None,
    submissions: flags.Submissions = None,
    players: Annotated[
        int | None, Option(help="Seats at each table, from 2 to 10. Default: 2.")
    ] = None,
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
    keep: Annotated[
        str | None,
        Option(
            metavar="FOLDER",
            help="Keep finished pairings here, so that a late entry plays only its own. "
            "Default: with --submissions, in your state folder.",
        ),
    ] = None,
    afresh: Annotated[
        bool, Option("--afresh", help="Drop the kept pairings, and play them all again.")
    ] = False,
    reports: Annotated[
        str | None, Option(metavar="FOLDER", help="Write a report for each entrant, to send them.")
    ] = None,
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
    """Play every bot against every other, and rank them."""
    from feltwork.arena.league.entries import entries, implied_game
    from feltwork.arena.league.formats import format_of, league_rules
    from feltwork.arena.league.league import league as run
    from feltwork.arena.saving.repeat import bot_word

    if not (bots or submissions):
        raise InputError("Name the bots, a folder of them, or --submissions FOLDER.")
    entered = entries(bots or [], submissions=submissions)[0]
    game = game or implied_game(entered, rounds, games)
    words = {player.name: bot_word(player) for player in entered}
    del entered  # and with them their working copies
    seats = 2 if players is None else players
    rules = league_rules(rule_flags.any_rules(context, game) or game, seats)
    limits = runs.isolation(context)
    if isolate is False and limits:
        raise InputError("Limits need isolation. Leave them out, or leave out --no-isolate.")
    unit = f"{format_of(rules).trial}s"
    own = {"isolate": limits or isolate is None, "keep": keep or submissions is not None}
    result = runs.run(context, unit, run, game=rules, **own)

    def repeat(fault: "Fault") -> str:
        """The fault's own pairing. A larger table depends on the whole league, so that is all."""
        names, changes = list(words), {"submissions": None, "keep": None, "afresh": False}
        if seats == 2:
            stand_in = "dummy_bot" if game == "bitpoker" else "caller"
            names = [fault.player, cast("LeagueFault", fault).opponent or stand_in]
        late = [seed for name, seed in result.fresh_deals.items() if name in names]
        named = [words.get(name, name) for name in names]
        seed = late[-1] if late else result.seed
        command = runs.repeat_command(context, bots=named, game=game, seed=seed, **changes)
        return f"{command} --no-isolate" if isolate is False else command

    if reports and not result.interrupted:
        warn(f"Each entrant's report is in a folder of its own, in {printable(reports)}.")
    runs.conclude(context, result, lambda _: report(result, repeat), repeat, unit=None)
