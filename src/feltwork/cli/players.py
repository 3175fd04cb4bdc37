"""`feltwork players`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from feltwork.cli import flags
from feltwork.cli.output import say, say_json, say_table
from feltwork.cli.runs import interval
from feltwork.text import count, printable

if TYPE_CHECKING:
    from feltwork.stats.tendencies import Stats
    from feltwork.store.players import GroupStats, PlayersResult, PlayerStats

SHOWN_PLAYERS = 40


def players(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One player, in depth.")] = None,
    site: flags.Site = None,
    top: Annotated[
        int | None,
        Option(help=f"Only those with the most hands. Default: {SHOWN_PLAYERS}; all with --json."),
    ] = None,
    db: flags.Db = None,
    json: flags.Json = False,
) -> None:
    """Show how the players in the store play, and what they win."""
    from feltwork.store.players import players as look_up

    cut_short = top is None and name is None and not json
    result = look_up(name, db=db, site=site, top=SHOWN_PLAYERS if cut_short else top)
    if json:
        say_json({key: list(map(_as_json, groups)) for key, groups in vars(result).items()})
    else:
        report(result, by_name=name is not None)
        if cut_short and len(result.players) == SHOWN_PLAYERS:
            say(f"These {SHOWN_PLAYERS} have the most hands; --top shows more.")


def report(result: "PlayersResult", by_name: bool) -> None:
    if not result.players:
        say("The store has no hands yet. `feltwork import` and `match --record` add them.")
    else:
        if not by_name:
            _report_all(result)
        else:
            everyone = {(group.site, group.unit): group for group in result.population}
            for player in result.players:
                _report_one(player, everyone[player.site, player.unit])
        say("Rates are percentages, with the number of chances in brackets.")
        say("Adjusted is bb/100 with each all-in paid at the player's equity.")


def _as_json(group: "GroupStats") -> dict[str, object]:
    return {**asdict(group), "net": group.net if isinstance(group.net, int) else float(group.net)}


def _report_all(result: "PlayersResult") -> None:
    for everyone in result.population:
        say(_where(everyone))
        here = [p for p in result.players if (p.site, p.unit) == (everyone.site, everyone.unit)]
        named = [*((player.name, player) for player in here), ("(everyone)", everyone)]
        rows = [[name, _net(group), *_cells(group)] for name, group in named]
        say_table(["player", "net", *_headings()], rows)
        say()


def _report_one(player: "PlayerStats", everyone: "GroupStats") -> None:
    say(f"{printable(player.name)} ({_where(player)}): {player.style}")
    say(
        f"{count(player.hands, 'hand')}, net {_net(player)}, {player.bb_per_100:+,.1f} bb/100 "
        f"(95% interval {interval(player.low, player.high)})"
    )
    decimals = 0 if isinstance(player.net, int) else 2
    say(
        f"All-in adjusted, over {count(player.all_ins, 'all-in')}: net "
        f"{player.all_in_net:+,.{decimals}f}, {player.all_in_bb_per_100:+,.1f} bb/100\n"
    )
    named: list[tuple[str, Stats]] = [("all hands", player), ("(everyone)", everyone)]
    if player.recent and player.earlier:
        named += [("recent", player.recent), ("earlier", player.earlier)]
    named += player.positions.items()
    rows = [[name, *_cells(stats)] for name, stats in named]
    say_table(["", *_headings()], rows)
    say("\nAgainst the other players, in the same positions:")
    for text in [gap.text for gap in player.departures] or ["no clear difference"]:
        say(f"  {text}")
    if player.recent:
        say(f"In the last {count(player.recent.hands, 'hand')}:")
        for text in [gap.text for gap in player.changes] or ["no clear change"]:
            say(f"  {text}")
    else:
        say("Too few hands to set recent play against earlier play.")
    say()


def _where(group: "GroupStats") -> str:
    return printable(f"{group.site or 'no site'}, {group.unit}")


def _net(group: "GroupStats") -> str:
    from feltwork.history.amounts import in_words

    return "+" * (group.net > 0) + in_words(group.net)


def _headings() -> list[str]:
    from feltwork.stats.tendencies import RATES

    return ["hands", "bb/100", "adjusted", *(rate.heading for rate in RATES.values())]


def _cells(stats: "Stats") -> list[str]:
    cells = [f"{stats.hands:,}", f"{stats.bb_per_100:+,.1f}", f"{stats.all_in_bb_per_100:+,.1f}"]
    for key in stats.samples:
        rate = getattr(stats, key)
        sample = "" if key in ("vpip", "pfr") else f" ({stats.samples[key]:,})"  # else the hands
        cells.append("-" if rate is None else f"{100 * rate:.0f}{sample}")
    return cells
