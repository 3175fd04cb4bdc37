"""`feltwork sng`."""

from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.arena.sng import SngResult
    from feltwork.arena.sng_games import GameFault
    from feltwork.workers.fault import Fault

_ORDINALS = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 11)))


@with_flags(
    "big_blind_ante level_hands growth max_big_blind buy_in fee prizes timeout save record db",
    "from_game",
    LONG_RUN,
)
def sng(
    context: Context,
    bots: Annotated[
        list[str], Argument(metavar="BOT...", help="2 to 10 of: pirate, mybot.py, 3xrock, ...")
    ],
    games: Annotated[int | None, Option(help="Default: 1,000.")] = None,
    stack: Annotated[int | None, Option(help="Each player's chips. Default: 1,000.")] = None,
    blinds: Annotated[
        str | None, Option(metavar="SMALL/BIG", help="At the first level. Default: 10/20.")
    ] = None,
    ante: Annotated[int | None, Option(help="At the first level; it grows too.")] = None,
    buy_in: Annotated[float | None, Option(help="Goes to the prizes. Default: 5.")] = None,
    fee: Annotated[float | None, Option(help="Goes to the house. Default: 0.50.")] = None,
    from_game: Annotated[int, Option(help="Skip the games before this one.")] = 1,
) -> None:
    """Play sit-and-go tournaments, and report each bot's places and ROI."""
    from feltwork.arena.sng import sng as run

    values = runs.settings(context, f"{rule_flags.TOURNAMENT} buy_in fee")
    rules = rule_flags.tournament_rules(**values)
    result = runs.run(context, "games", run, rules=rules)

    def repeat(fault: "Fault") -> str:
        game = cast("GameFault", fault).game
        return runs.repeat_command(context, seed=result.seed, games=game, from_game=game)

    runs.conclude(context, result, report, repeat)


def report(result: "SngResult") -> None:
    played = f"{count(result.games, 'game')} ({count(result.hands, 'hand')})"
    runs.say_played(result, f"{played} in {result.seconds:.1f} s; seed {result.seed}")
    say(f"{result.rules}; prizes {' / '.join(f'{prize:,.2f}' for prize in result.prizes)}\n")

    header = ["player", "ROI %", "95% interval", "paid", *_ORDINALS[: len(result.players)]]
    rows = []
    for player in result.players:
        low, high = (None if end is None else 100 * end for end in (player.low, player.high))
        row = [player.name, f"{100 * player.roi:+,.1f}", runs.interval(low, high)]
        row += [f"{player.in_the_money:.1%}", *(f"{times:,}" for times in player.places)]
        rows.append([*row, f"{player.fault_count:,}"] if result.faults else row)
    say_table([*header, "faults"] if result.faults else header, rows)
    for player in result.players:
        if player.barred_from:
            say(
                f"\n{player.name} kept hanging or ending its process, "
                f"so it forfeits every game from game {player.barred_from:,} on."
            )
