"""Keeps a heads-up league's score as the results come in, and says what is left to play."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.league.formats import format_of
from feltwork.arena.league.pairings import LOAD_CHECK, LeaguePlan, PairingJob, PairingResult
from feltwork.arena.league.replays import Replays, memory_warning
from feltwork.arena.league.result import CrossTable, LeagueResult
from feltwork.arena.league.standings import Standings
from feltwork.arena.run_loop import RunLoop


class HeadsUpStandings(Standings):
    def __init__(self, plan: LeaguePlan, unread: Mapping[int, str]) -> None:
        super().__init__(plan, unread)
        self._rounds: list[NDArray[np.int64]] = []  # by sitting, winner and loser
        self._sitting = LOAD_CHECK
        self._met: set[tuple[int, ...]] = set()  # in that sitting
        self._replays = Replays(plan)

    def jobs(self) -> Iterator[PairingJob]:
        """Round by round, so that a league which is stopped has been fair to all."""
        start, met = self._sitting, set(self._met)
        for sitting in range(start, self._plan.schedule.sittings.stop):
            if sitting != LOAD_CHECK and len(self._kept) < 2:
                return
            for players in combinations(self._kept, 1 if sitting == LOAD_CHECK else 2):
                if self._all_in(players) and not (sitting == start and players in met):
                    yield PairingJob(sitting, players)
        yield from filter(self.wants, self._replays.jobs())

    def add(self, result: PairingResult) -> bool:
        self._replays.add(result)
        self._note_faults(result)
        if not result.forfeit:
            self._count(result)
        last_round = self._sitting == self._plan.schedule.sittings[-1]
        if self._replays.planned or not (last_round and self._round_is_over()):
            return True
        self._replays.plan(self._kept)
        return not any(self._replays.jobs())

    def _count(self, result: PairingResult) -> None:
        sitting, players = result.job.sitting, result.job.players
        # After Ctrl-C, workers may hand in a later round while this one has gaps.
        if sitting > self._sitting and (self._sitting == LOAD_CHECK or self._round_is_over()):
            self._sitting, self._met = self._sitting + 1, set()
            self._rounds.append(np.zeros((len(self._names),) * 2, np.int64))
        if sitting == self._sitting or result.job.fresh:
            self._met.add(players)
            if sitting != LOAD_CHECK:
                first, second = players
                self._rounds[sitting][[first, second], [second, first]] = result.won, -result.won

    def progress(self) -> tuple[int, int]:
        """The trials played and those in all, among the bots that are still in."""
        schedule, pairings = self._plan.schedule, comb(len(self._kept), 2)
        if self._sitting == LOAD_CHECK:
            return 0, pairings * schedule.hands
        earlier = pairings * (schedule.first_hand(self._sitting) - 1)
        now = sum(map(self._all_in, self._met)) * self._trials(self._sitting)
        return earlier + now, pairings * schedule.hands

    def result(self, run: RunLoop) -> LeagueResult:
        size, kept = len(self._names), self._kept
        rounds = self._rounds if self._round_is_over() else self._rounds[:-1]
        rounds = rounds if len(kept) > 1 else []
        won = np.array(rounds, np.int64).reshape(len(rounds), size, size)[:, kept][:, :, kept]
        trials = list(map(self._trials, range(len(rounds))))
        table = CrossTable(won, trials, format_of(self._plan.rules).scale)
        remembers = self._replays.culprits()
        replayed = self._replays.planned and not any(map(self.wants, self._replays.jobs()))
        return self._result(run, table, remembers, memory_warning(remembers, replayed))

    def _round_is_over(self) -> bool:
        return self._met.issuperset(combinations(self._kept, 2))

    def _trials(self, sitting: int) -> int:
        return 2 * self._plan.schedule.length(sitting)
