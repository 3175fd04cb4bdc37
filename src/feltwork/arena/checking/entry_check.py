"""Tries entries as a league would seat them, to say who would forfeit."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike

from feltwork.arena.checking.trials import GAMES, HANDS, ROUNDS, CheckResult, Trial, TrialResult
from feltwork.arena.league.entries import entries, implied_game
from feltwork.arena.league.formats import LeagueGame, LeagueRules, format_of, league_rules
from feltwork.arena.league.pairings import (
    LOAD_CHECK,
    LeaguePlan,
    PairingJob,
    PairingResult,
    play_pairing,
    unread_fault,
)
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.schedule import Schedule
from feltwork.checks import positive
from feltwork.entrants.entrant import Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import entrants
from feltwork.games.bitpoker import BitRules
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.results import Reported
from feltwork.workers.fault import Fault
from feltwork.workers.pool import Pool

LOADING = Trial("loading", ())
# By title: who fills the other seats, in turn.
_HOLDEM_OPPONENTS = {
    "to the river": ("caller",),
    "facing all-ins": ("shover",),
    "raising wars": ("raiser",),
    "odd bet sizes": ("random",),
    "sound play": ("honest", "rock"),
    "walks and folds": ("folder", "random"),
}

_log = logging.getLogger("feltwork")


@dataclass(frozen=True, kw_only=True)
class SubmissionsCheck(Reported):
    """How the entries of a contest came through `check_submissions`.

    Attributes:
        entrants: a `CheckResult` for each. Its first trial is `loading`, which includes the build.
        forfeits: the names of those with a fault.
        passed: whether there are none.
        seed: repeats the run.
    """

    _LISTED = "entrants"

    entrants: tuple[CheckResult, ...]
    forfeits: tuple[str, ...]
    passed: bool
    seed: int


def check_submissions(
    submissions: str | PathLike[str],
    *,
    game: LeagueGame | None = None,
    players: int = 2,
    timeout: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    isolate: Isolate = True,
    progress: Progress | None = None,
) -> SubmissionsCheck:
    """Play each entry against the baselines, and return a `SubmissionsCheck` of who would forfeit.

    Args:
        submissions: a folder in which each subfolder or zip is one entrant.
        game, players, timeout, isolate: as for `league`.
        seed: repeats the trials. By default, a fresh one.
        workers: the processes to play in. By default, one for each core.
        progress: called with the trials done, and those in all.
    """
    found, unread = entries((), _log.warning, submissions, fewest=1)
    rules = league_rules(implied_game(found, None, None) if game is None else game, players)
    bots, seed = isolated(found, isolate), pick_seed(seed)
    results = try_entries(bots, unread, rules, players, timeout, seed, workers, progress)
    forfeits = tuple(result.name for result in results if not result.passed)
    return SubmissionsCheck(entrants=results, forfeits=forfeits, passed=not forfeits, seed=seed)


def try_entries(
    bots: Sequence[Entrant],
    unread: Mapping[int, str],
    rules: LeagueRules,
    seats: int,
    timeout: float | None,
    seed: int,
    workers: int | None,
    progress: Progress | None,
) -> tuple[CheckResult, ...]:
    """Each bot's trials under these rules. One that does not load has only that trial."""
    seconds = positive("timeout", MOVE_SECONDS if timeout is None else timeout)
    if isinstance(rules, BitRules) and timeout is not None:
        rules = replace(rules, timeout=timeout)
    game, trials = format_of(rules).game, _trials(rules, seats)
    length = {"holdem": HANDS, "bitpoker": ROUNDS, "sng": GAMES}[game]
    schedule = Schedule.of(length, seats, length, None, 1)
    seated = list(bots)
    chairs = {}  # by trial: the numbers of its opponents
    for trial in trials:
        first, seated = len(seated), entrants(trial.opponents, seated)
        chairs[trial.title] = range(first, len(seated))
    plan = LeaguePlan(tuple(seated), rules, seed, schedule, seconds, "disqualify", False, seats)
    faults: dict[int, list[Fault | None]] = {
        bot: [unread_fault(bots[bot].name, unread[bot])] if bot in unread else []
        for bot in range(len(bots))
    }

    def note(result: PairingResult) -> None:
        faults[result.job.players[0]].append(result.forfeit)
        if progress:
            progress(sum(map(len, faults.values())), len(bots) * (1 + len(trials)))

    with Pool(partial(play_pairing, plan), pick_workers(workers)) as pool:
        for result in pool.results(PairingJob(LOAD_CHECK, (b,)) for b in faults if b not in unread):
            note(result)
        loaded = [bot for bot in faults if faults[bot] == [None]]
        jobs = (PairingJob(0, (bot, *chairs[trial.title])) for bot in loaded for trial in trials)
        for result in pool.results(jobs):
            note(result)
    if pool.interrupted:
        raise KeyboardInterrupt
    return tuple(
        CheckResult(
            name=bot.name,
            game=game,
            seed=seed,
            trials=tuple(
                TrialResult(trial=trial, fault=fault)
                for trial, fault in zip((LOADING, *trials), found, strict=False)
            ),
            passed=not any(found),
            file=str(bot.entry_file) if bot.entry_file else None,
        )
        for bot, found in zip(bots, faults.values(), strict=True)
    )


def _trials(rules: LeagueRules, seats: int) -> list[Trial]:
    if isinstance(rules, BitRules):
        return [Trial("these rules", ("dummy_bot",))]
    return [Trial(title, (bots * seats)[: seats - 1]) for title, bots in _HOLDEM_OPPONENTS.items()]
