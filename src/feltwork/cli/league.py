"""`feltwork league`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.league_report import report
from feltwork.cli.output import say_json
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.arena.league.formats import LeagueGame
    from feltwork.arena.league.result import LeagueFault
    from feltwork.workers.fault import Fault

_RULE_FLAGS = {"bitpoker": rule_flags.BITPOKER, "sng": rule_flags.TOURNAMENT}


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
    blinds: rule_flags.Blinds = None,
    stack: Annotated[
        str | None,
        Option(metavar="CHIPS", help="Default: 100 big blinds, or 1,000 in a sit-and-go."),
    ] = None,
    ante: rule_flags.Ante = None,
    big_blind_ante: rule_flags.BigBlindAnte = None,
    cap: rule_flags.Cap = None,
    level_hands: rule_flags.LevelHands = None,
    growth: rule_flags.Growth = None,
    max_big_blind: rule_flags.MaxBigBlind = None,
    min_card: rule_flags.MinCard = None,
    max_card: rule_flags.MaxCard = None,
    min_stake: rule_flags.MinStake = None,
    max_stake: rule_flags.MaxStake = None,
    sitting: flags.Sitting = None,
    timeout: flags.Timeout = None,
    on_fault: Annotated[
        str,
        Option(metavar="disqualify|fold", help="A bot's fault forfeits, or in hold'em only folds."),
    ] = "disqualify",
    csv: Annotated[
        str | None, Option(metavar="FILE", help="Write the standings and the cross table as .csv.")
    ] = None,
    save: Annotated[str | None, Option(metavar="FILE", help="Write the hands as .phhs.")] = None,
    html: flags.Html = None,
    record: Annotated[
        bool, Option("--record", help="Keep the result in the store. --db implies it.")
    ] = False,
    db: flags.Db = None,
    seed: flags.Seed = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    resume: flags.Resume = False,
    state: flags.State = None,
    isolate: Annotated[
        bool | None, Option(help="Run each bot in a process of its own. Default: on.")
    ] = None,
    time_bank: flags.TimeBank = None,
    memory: flags.Memory = None,
    log_size: flags.LogSize = None,
    logs: flags.Logs = None,
    debug: flags.Debug = False,
    json: flags.Json = False,
) -> None:
    """Play every bot against every other on the same deals, and rank them."""
    from feltwork.arena.league.entries import entries, implied_game
    from feltwork.arena.league.formats import format_of, league_rules
    from feltwork.arena.league.league import league as run
    from feltwork.arena.saving.repeat import bot_word

    players = entries(bots)[0]
    game = game or implied_game(players, rounds, games)
    rules = league_rules(_with_flags(context, game))
    settings = runs.settings(context, "hands rounds games seed sitting workers timeout on_fault")
    settings |= runs.settings(context, "csv save record db debug") | runs.long_run(context)
    if isolate is False and settings["isolate"]:
        raise InputError("Limits need isolation. Leave them out, or leave out --no-isolate.")
    settings["isolate"] = settings["isolate"] or isolate is None
    unit = f"{format_of(rules).trial}s"
    write_html = runs.html_writer(html)
    result = runs.play(unit, lambda bar: run(bots, game=rules, progress=bar, **settings), debug)
    words = {player.name: bot_word(player) for player in players}

    def repeat(fault: "Fault") -> str:
        stand_in = "dummy_bot" if game == "bitpoker" else "caller"
        pair = [words[fault.player], words.get(cast("LeagueFault", fault).opponent or "", stand_in)]
        command = runs.repeat_command(context, bots=pair, game=game, seed=result.seed)
        return command + " --no-isolate" * (isolate is False)

    if json:
        say_json({**asdict(result), "faults": runs.faults_json(result.faults, repeat)})
    else:
        report(result, repeat)
    runs.say_how_to_resume(result.interrupted)
    write_html(result)
    runs.finish(next(iter(result.forfeits), None), result.interrupted)


def _with_flags(context: Context, game: str) -> "LeagueGame":
    every = f"{rule_flags.BITPOKER} {rule_flags.TOURNAMENT} cap"
    values = runs.settings(context, every)
    for name in sorted(values.keys() - _RULE_FLAGS.get(game, rule_flags.HOLDEM).split()):
        raise InputError(f"--{name.replace('_', '-')} is not a rule of --game {game}.")
    if game == "bitpoker":
        return rule_flags.bitpoker_rules(**values)
    if game == "sng":
        return rule_flags.tournament_rules(**values)
    return rule_flags.holdem_rules(game, **values)
