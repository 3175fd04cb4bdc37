"""A league: every bot against every other, heads-up or at larger tables."""

import logging
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from feltwork.arena.league.contest import Contest
from feltwork.arena.league.entries import entries, implied_game
from feltwork.arena.league.formats import Format, LeagueGame, format_of, league_rules
from feltwork.arena.league.heads_up import HeadsUpStandings
from feltwork.arena.league.kept import Keep, KeptLeague, keep_folder, open_kept
from feltwork.arena.league.pairings import LeaguePlan, play_pairing
from feltwork.arena.league.reports import Reports, reports_folder
from feltwork.arena.league.result import LeagueResult
from feltwork.arena.league.ring import RingStandings, table_schedule
from feltwork.arena.league.spreadsheet import write_csv
from feltwork.arena.plan import MOVE_SECONDS, OnFault
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.saving.repeat import bot_word
from feltwork.arena.schedule import MAX_HANDS, Schedule
from feltwork.checks import one_of, positive, whole, writable
from feltwork.entrants.entrant import Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate, read_limits
from feltwork.entrants.specs import BotSpec
from feltwork.entrants.submissions.submission import is_submission
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.machine import Progress, check_memory

BYTES_PER_CELL = 32  # of a round's cross table, with the copies that ranking makes

_log = logging.getLogger("feltwork")


@explains_options
def league(
    bots: Iterable[BotSpec] | BotSpec = (),
    *,
    submissions: str | PathLike[str] | None = None,
    game: LeagueGame | None = None,
    players: int = 2,
    hands: int | None = None,
    rounds: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    on_fault: OnFault = "disqualify",
    keep: Keep = False,
    afresh: bool = False,
    reports: str | PathLike[str] | None = None,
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
    """Play every bot against every other, and return a `LeagueResult`.

    After a stop, the result is that of the rounds which all pairings have played.

    Args:
        bots: a folder of bots, or a list of names, files and classes.
        submissions: a folder in which each subfolder or zip is one entrant, beside any `bots`.
        game: as for `match`, or `bitpoker`, `sng`, `BitRules` or `TournamentRules`. By default,
            the game that the bots and the length imply.
        players: the seats at each table, from 2 to 10.
        hands: for each pairing at hold'em. At larger tables, those that two bots share on average.
        rounds: for each pairing at BitPoker.
        games: for each pairing at sit-and-gos.
        keep: a folder that keeps finished pairings for later runs, and knows which deals reports
            have given away. True is one in the user's state folder.
        afresh: drop the kept pairings, and by default take a new seed.
        reports: a folder for a report to each entrant. A league that is stopped writes none.
        csv: a file for the standings and the cross table.
        save: a .phhs file for the hands.
    """
    options = RunOptions.among(locals())
    bots = [bots] if isinstance(bots, str) or not isinstance(bots, Iterable) else list(bots)
    found, unread = entries(bots, _log.warning, submissions)
    rules = league_rules(implied_game(found, rounds, games) if game is None else game, players)
    if len(found) < players:
        raise InputError(f"Tables of {players} need as many bots, and there are {len(found)}.")
    kind = format_of(rules, players)
    flag, trials = _length(kind, hands=hands, rounds=rounds, games=games)
    one_of("on_fault", on_fault, get_args(OnFault))
    if on_fault == "fold" and kind.game != "holdem":
        raise InputError(f"In a {kind.game} league a fault always disqualifies.")
    if isinstance(rules, BitRules):
        if save is not None:
            raise InputError("BitPoker has no hands to save.")
        rules = rules if timeout is None else replace(rules, timeout=timeout)
    if heads_up := players == 2:
        schedule = Schedule.of(trials, 2, sitting, None, 1)
    else:
        schedule = table_schedule(trials, len(found), players, sitting)
    seconds = positive("timeout", MOVE_SECONDS if timeout is None else timeout)
    cells = len(schedule.sittings) * len(found) ** 2 * (1 if heads_up else 2)
    check_memory("A league of so many sittings", BYTES_PER_CELL * cells)
    csv_file = None if csv is None else writable(csv, (".csv",))

    contest_folder = None if submissions is None else Path(submissions)
    kept_in = keep_folder(keep, contest_folder)
    _check_outside(contest_folder, keep=kept_in, reports=reports)
    reported_in = None if reports is None else reports_folder(reports)
    entered = _isolated(found, options, kept_in)
    # Kept pairings hold their hands, as reports may be asked for in a later run.
    keeps_seen = bool(reported_in or (kept_in and heads_up))
    settings = {"timeout": seconds, **asdict(rules), "game": kind.game, flag: schedule.hands}
    settings |= {"sitting": schedule.sitting, "on_fault": on_fault, "save": save is not None}
    settings |= {} if heads_up else {"players": players, flag: trials}
    settings |= {"reports or keep": True} if keeps_seen else {}
    flags: dict[str, Any] = {flag: trials, "sitting": sitting, "on_fault": on_fault}
    flags |= {"timeout": timeout, "game": None if kind.game == "holdem" else kind.game}
    flags |= {"players": None if heads_up else players, "submissions": submissions}
    flags |= {"keep": None if isinstance(keep, bool) else keep}

    with ExitStack() as stack:
        kept = None
        if kept_in:
            kept = KeptLeague(stack.enter_context(open_kept(kept_in)), entered, settings)
            if heads_up and not (afresh or resume) and seed is None:
                options = replace(options, seed=kept.latest_seed())
        run = stack.enter_context(RunLoop("league", options, entered, settings))
        named = [p for p in entered if not _is_from(p, contest_folder)]
        run.record(rules, list(map(bot_word, named)), **flags, no_isolate=not entered[0].limits)
        plan = LeaguePlan(entered, rules, run.seed, schedule, seconds, on_fault, save is not None)
        plan = replace(plan, seats=players, keeps_seen=keeps_seen)
        if kept:
            _enter(kept, entered, run.seed, afresh and not resume)
            plan = replace(plan, deals=max(kept.deals).seed)
        standings = (
            HeadsUpStandings(plan, unread)
            if heads_up
            else RingStandings(plan, unread, trials, sitting)
        )
        writer = None
        if reported_in:
            spool = stack.enter_context(tempfile.TemporaryFile(dir=reported_in))
            writer = Reports(reported_in, entered, spool)
        contest = Contest(standings, kept if heads_up else None, writer)
        run.run_jobs(partial(play_pairing, plan), contest, save)
        result = replace(contest.result(run), fresh_deals=_fresh_deals(kept, entered))

        def write_files() -> None:
            if csv_file:
                write_csv(csv_file, result)
            if writer and not result.interrupted:
                if kept:
                    kept.give_away()
                writer.write(result, standings.scores)

        return run.finish(result, then=write_files)


def _length(kind: Format, **lengths: int | None) -> tuple[str, int]:
    """The argument that gives this game's length, and its value."""
    given = lengths.pop(flag := f"{kind.trial}s")
    for name, length in lengths.items():
        if length is not None:
            raise InputError(f"The length of a {kind.game} league is in {flag}, not {name}.")
    return flag, whole(flag, kind.usual_trials if given is None else given, 1, MAX_HANDS)


def _check_outside(submissions: Path | None, **folders: str | PathLike[str] | None) -> None:
    for name, folder in folders.items():
        place = Path(folder).resolve() if isinstance(folder, str | PathLike) else None
        if submissions and place and place.is_relative_to(submissions.resolve()):
            raise InputError(f"The {name} folder must be outside {submissions}, or it would enter.")


def _isolated(
    players: list[Entrant], options: RunOptions, kept_in: Path | None
) -> tuple[Entrant, ...]:
    """Kept pairings are not played again, so their logs are kept with them."""
    if not (kept_in and (limits := read_limits(options.isolate))):
        return options.isolated(players)
    limits = replace(limits, logs=limits.logs or kept_in / "logs")
    return tuple(isolated(players, limits, options.debug, resume=True))


def _enter(kept: KeptLeague, players: tuple[Entrant, ...], seed: int, afresh: bool) -> None:
    if afresh:
        kept.forget_sittings()
    for player in range(len(players)) if afresh else kept.strangers():
        with suppress(OSError):  # it has no log yet
            Path(players[player].log).unlink()
    kept.enter(seed)


def _is_from(player: Entrant, submissions: Path | None) -> bool:
    origin = player.submission.origin if player.submission else player.entry_file
    return bool(origin and origin.parent == submissions and is_submission(origin))


def _fresh_deals(kept: KeptLeague | None, players: tuple[Entrant, ...]) -> dict[str, int]:
    late = sorted(zip(kept.deals if kept else (), (p.name for p in players), strict=False))
    return {name: deals.seed for deals, name in late if deals.generation}
