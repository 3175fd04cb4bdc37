"""A league: every bot against every other, on the same deals."""

import logging
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from functools import partial
from os import PathLike
from typing import Any, get_args

from feltwork.arena.executor import Executor, open_executor
from feltwork.arena.league.entries import entries, implied_game
from feltwork.arena.league.formats import LeagueGame, format_of, league_rules
from feltwork.arena.league.pairings import LeaguePlan, PairingResult, play_pairing
from feltwork.arena.league.result import LeagueResult
from feltwork.arena.league.spreadsheet import write_csv
from feltwork.arena.league.standings import Standings
from feltwork.arena.plan import MOVE_SECONDS, OnFault
from feltwork.arena.saving.checkpoint import Checkpoint, State
from feltwork.arena.saving.recording import Recording
from feltwork.arena.schedule import MAX_HANDS, Schedule
from feltwork.checks import one_of, positive, whole, writable
from feltwork.entrants.entrant import isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.history.phh.writer import PhhsWriter
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, check_memory, pick_seed

BYTES_PER_CELL = 32  # of a round's cross table, with the copies that ranking makes

_log = logging.getLogger("feltwork")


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
    """Rank the bots of a folder or a list. docs/how-to/leagues.md has the details.

    On Ctrl-C this raises `Interrupted`, which holds the result of the rounds that all have played.
    """
    record = record or db is not None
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
    season = LeaguePlan(
        entrants=tuple(isolated(players, isolate, debug, resume)),
        rules=rules,
        seed=pick_seed(seed),
        schedule=Schedule.of(trials, 2, sitting, None, 1),
        timeout=positive("timeout", MOVE_SECONDS if timeout is None else timeout),
        on_fault=on_fault,
        save=save is not None,
    )
    cells = len(season.schedule.sittings) * len(players) ** 2
    check_memory("A league of so many sittings", BYTES_PER_CELL * cells)
    sheet = None if csv is None else writable(csv, (".csv",))
    settings = {**asdict(rules), "game": kind.game, flag: season.schedule.hands}
    settings |= {"sitting": season.schedule.sitting, "on_fault": on_fault, "save": season.save}
    settings.setdefault("timeout", season.timeout)
    checkpoint = Checkpoint("league", season.entrants, seed, settings, state, resume)
    season, recording = replace(season, seed=checkpoint.seed), None
    if record:
        flags: dict[str, Any] = {flag: trials, "sitting": sitting, "on_fault": on_fault}
        flags |= {"timeout": timeout, "game": None if kind.game == "holdem" else kind.game}
        flags |= {"no_isolate": season.entrants[0].limits is None}
        recording = Recording(db, "league", season.entrants, rules, season.seed, **flags)
        recording.follow(checkpoint)
    book = Standings(season, unread)

    with checkpoint:
        with ExitStack() as stack:
            file = None if save is None else stack.enter_context(PhhsWriter(save))
            executor = stack.enter_context(open_executor(workers, cluster, debug))
            run = _meetings(season, book, executor, checkpoint, progress)
            for meeting in stack.enter_context(closing(run)):
                if file:
                    file.write(meeting.saved)

        result = book.result(checkpoint.seconds)
        if recording:
            result = recording.finish(result)
        if sheet:
            write_csv(sheet, result)
        if result.interrupted:
            raise Interrupted(result)
    return result


def _meetings(
    season: LeaguePlan,
    book: Standings,
    executor: Executor,
    checkpoint: Checkpoint,
    progress: Progress | None,
) -> Generator[PairingResult, None, None]:
    """Each meeting that counts, once it is in the book: first those saved, then those played."""

    def tick(in_play: int) -> None:
        if progress:
            done, total = book.progress()
            progress(min(done + in_play, total), total)

    for meeting in checkpoint.replay():
        book.add(meeting)
        yield meeting
    with executor.pool(partial(play_pairing, season)) as pool:
        pool.wanted = book.wants
        for meeting in filter(book.counts, pool.results(book.fixtures(), tick)):
            if not pool.interrupted:  # after Ctrl-C, meetings may come with gaps between them
                checkpoint.add(meeting)
            book.add(meeting)
            yield meeting
    book.interrupted = pool.interrupted
