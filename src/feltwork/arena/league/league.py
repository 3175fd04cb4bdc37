"""A league: every bot against every other, on the same deals."""

import logging
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from os import PathLike
from typing import Any, get_args

from feltwork.arena.league.entries import entries, implied_game
from feltwork.arena.league.formats import LeagueGame, format_of, league_rules
from feltwork.arena.league.pairings import LeaguePlan, play_pairing
from feltwork.arena.league.result import LeagueResult
from feltwork.arena.league.spreadsheet import write_csv
from feltwork.arena.league.standings import Standings
from feltwork.arena.plan import MOVE_SECONDS, OnFault
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.schedule import MAX_HANDS, Schedule
from feltwork.checks import one_of, positive, whole, writable
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.machine import Progress, check_memory

BYTES_PER_CELL = 32  # of a round's cross table, with the copies that ranking makes

_log = logging.getLogger("feltwork")


@explains_options
def league(
    bots: Iterable[BotSpec] | BotSpec,
    *,
    game: LeagueGame | None = None,
    hands: int | None = None,
    rounds: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    on_fault: OnFault = "disqualify",
    csv: str | PathLike[str] | None = None,
    save: str | PathLike[str] | None = None,
    record: bool = False,
    db: str | PathLike[str] | None = None,
    isolate: Isolate = True,
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> LeagueResult:
    """Play every bot against every other on the same deals, and return a `LeagueResult`.

    After a stop, the result is that of the rounds which all pairings have played.

    Args:
        bots: a folder of bots, or a list of names, files and classes.
        game: as for `match`, or `bitpoker`, `sng`, `BitRules` or `TournamentRules`. By default,
            the game that the bots and the length imply.
        hands: for each pairing at hold'em.
        rounds: for each pairing at BitPoker.
        games: for each pairing at sit-and-gos.
        csv: a file for the standings and the cross table.
        save: a .phhs file for the hands.
    """
    options = RunOptions.among(locals())
    players, unread = entries(bots, _log.warning)
    rules = league_rules(implied_game(players, rounds, games) if game is None else game)
    kind = format_of(rules)
    lengths = {"hands": hands, "rounds": rounds, "games": games}
    given = lengths.pop(flag := f"{kind.trial}s")
    for name, length in lengths.items():
        if length is not None:
            raise InputError(f"The length of a {kind.game} league is in {flag}, not {name}.")
    trials = whole(flag, kind.usual_trials if given is None else given, 1, MAX_HANDS)
    one_of("on_fault", on_fault, get_args(OnFault))
    if on_fault == "fold" and kind.game != "holdem":
        raise InputError(f"In a {kind.game} league a fault always disqualifies.")
    if isinstance(rules, BitRules):
        if save is not None:
            raise InputError("BitPoker has no hands to save.")
        rules = rules if timeout is None else replace(rules, timeout=timeout)
    entered, schedule = options.isolated(players), Schedule.of(trials, 2, sitting, None, 1)
    seconds = positive("timeout", MOVE_SECONDS if timeout is None else timeout)
    cells = len(schedule.sittings) * len(entered) ** 2
    check_memory("A league of so many sittings", BYTES_PER_CELL * cells)
    csv_file = None if csv is None else writable(csv, (".csv",))
    settings = {"timeout": seconds, **asdict(rules), "game": kind.game, flag: schedule.hands}
    settings |= {"sitting": schedule.sitting, "on_fault": on_fault, "save": save is not None}
    flags: dict[str, Any] = {flag: trials, "sitting": sitting, "on_fault": on_fault}
    flags |= {"timeout": timeout, "game": None if kind.game == "holdem" else kind.game}
    with RunLoop("league", options, entered, settings) as run:
        plan = LeaguePlan(entered, rules, run.seed, schedule, seconds, on_fault, save is not None)
        run.record(rules, **flags, no_isolate=entered[0].limits is None)
        standings = Standings(plan, unread)
        run.run_jobs(partial(play_pairing, plan), standings, save)
        result = standings.result(run)
        return run.finish(result, then=partial(write_csv, csv_file, result) if csv_file else None)
