"""Keeps the score of a league at tables of three or more, and says what is left to play."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.league import seating
from feltwork.arena.league.formats import format_of
from feltwork.arena.league.pairings import LOAD_CHECK, LeaguePlan, PairingJob, PairingResult
from feltwork.arena.league.replays import memory_warning
from feltwork.arena.league.result import LeagueResult, SharedTables
from feltwork.arena.league.standings import Standings
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.schedule import Schedule
from feltwork.games.rules import Rules
from feltwork.machine import MAX_SEED
from feltwork.seeds import derive
from feltwork.stats.showings import FALSE_ALARM_CHANCE, WINNINGS, ShowingTest


def table_schedule(trials: int, players: int, seats: int, sitting: int | None) -> Schedule:
    """That of each of a round's tables, so that two players share `trials` on average."""
    met_a_round = seating.tables_each(players, seats) * (seats - 1)  # with all the others
    return Schedule.of(-(-trials * (players - 1) // met_a_round), seats, sitting, None, 1)


class RingStandings(Standings):
    """A forfeit starts the league again, since that bot has had a part in the others' results."""

    def __init__(
        self, plan: LeaguePlan, unread: Mapping[int, str], trials: int, sitting: int | None
    ) -> None:
        """`trials` and `sitting` are as for `table_schedule`."""
        super().__init__(plan, unread)
        self._length = trials, sitting
        self._unloaded = set(self._kept)
        self._remembers: tuple[str, ...] = ()
        self._start()

    def _start(self) -> None:
        plan, players = self._plan, len(self._kept)
        self._seats = max(min(plan.seats, players), 2)
        fewest = 3 if isinstance(plan.rules, Rules) and plan.rules.straddle else 2
        self._playable, players = players >= fewest, max(players, 2)
        trials, sitting = self._length
        self._table_schedule = table_schedule(trials, players, self._seats, sitting)
        self._tables_each = seating.tables_each(players, self._seats)
        self._tables_a_round = players * self._tables_each // self._seats
        deals = plan.seed if plan.deals is None else plan.deals
        self._seed = derive(deals, "tables", *(self._names[player] for player in self._kept))
        # By round: the lead of each player over each other, and the trials that they shared.
        self._rounds: dict[int, NDArray[np.int64]] = {}
        self._done: dict[int, set[int | None]] = {}  # by round: the seeds of its tables
        self._trials_done = 0
        alpha = FALSE_ALARM_CHANCE / len(self._names)
        suspects = [player for player in self._kept if not plan.entrants[player].built_in]
        self._tests = {player: ShowingTest([0], alpha) for player in suspects}
        self._gains = dict.fromkeys(suspects, 0.0)  # on later showings of a deal

    @property
    def _schedule(self) -> Schedule:
        return self._table_schedule

    def jobs(self) -> Iterator[PairingJob]:
        if self._unloaded:
            return iter([PairingJob(LOAD_CHECK, (player,)) for player in sorted(self._unloaded)])
        return self._table_jobs() if self._playable else iter(())

    def _table_jobs(self) -> Iterator[PairingJob]:
        kept, schedule, fresh = self._kept, self._schedule, bool(self._remembers)
        rounds = seating.rounds(len(kept), self._seats, self._seed)
        for sitting, tables in enumerate(islice(rounds, len(schedule.sittings))):
            for number, table in enumerate(tables):
                # Each table has its own deals, so that no bot can carry cards to another.
                seed = derive(self._seed, sitting, number) & MAX_SEED
                if seed not in self._done.get(sitting, ()):
                    players = tuple(kept[player] for player in table)
                    yield PairingJob(sitting, players, fresh, seed, schedule)

    def scores(self, job: PairingJob) -> bool:
        return job.seed in self._done.get(job.sitting, ())

    def add(self, result: PairingResult) -> bool:
        self._note_faults(result)
        if result.job.sitting == LOAD_CHECK:
            self._unloaded -= set(result.job.players)
            if self._unloaded:
                return True
        elif not result.forfeit:
            self._count(result)
            done, total = self.progress()
            if done < total or self._remembers or not self._find_who_remembers():
                return True
        self._start()
        return False

    def _count(self, result: PairingResult) -> None:
        job, nets = result.job, np.array(result.nets, np.int64)
        if job.sitting not in self._rounds:
            self._rounds[job.sitting] = np.zeros((2, *[len(self._names)] * 2), np.int64)
        leads, shared = self._rounds[job.sitting]
        leads[np.ix_(job.players, job.players)] += nets[:, None] - nets
        shared[np.ix_(job.players, job.players)] += result.trials
        self._done.setdefault(job.sitting, set()).add(job.seed)
        self._trials_done += result.trials
        for seat, player in enumerate(job.players):
            if result.gaps is not None and player in self._tests:
                self._tests[player].add(result.gaps[..., [seat]])
                self._gains[player] += result.gaps[0, WINNINGS, seat]

    def _find_who_remembers(self) -> bool:
        """Its victims fail the test too, so the one that gains most is named."""
        if failed := [player for player, test in self._tests.items() if test.culprit() is not None]:
            self._remembers = (self._names[max(failed, key=self._gains.__getitem__)],)
        return bool(failed)

    def progress(self) -> tuple[int, int]:
        """The trials played and those in all, at all tables."""
        return self._trials_done, self._tables_a_round * self._schedule.hands

    def result(self, run: RunLoop) -> LeagueResult:
        complete, size, kept = 0, len(self._names), self._kept
        while len(self._done.get(complete, ())) == self._tables_a_round:
            complete += 1
        rounds = np.array([self._rounds[sitting] for sitting in range(complete)], np.int64)
        leads, shared = rounds.reshape(complete, 2, size, size)[:, :, kept][..., kept].swapaxes(
            0, 1
        )
        a_deal = self._tables_each * self._seats
        trials = [a_deal * self._schedule.length(sitting) for sitting in range(complete)]
        kind = format_of(self._plan.rules, self._plan.seats)
        table = SharedTables(leads, shared, trials, self._seats, kind)
        return self._result(run, table, self._remembers, memory_warning(self._remembers, True))
