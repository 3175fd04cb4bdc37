"""Keeps a league's score as the results come in, and says what is left to play."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.league.formats import format_of
from feltwork.arena.league.pairings import (
    LOAD_CHECK,
    STARTING,
    LeaguePlan,
    PairingJob,
    PairingResult,
)
from feltwork.arena.league.replays import Replays, memory_warning
from feltwork.arena.league.result import LeagueFault, LeagueResult, league_verdict, standings
from feltwork.arena.run_loop import RunLoop, Totals
from feltwork.entrants.entrant import notes_on_rules

LISTED_FAULTS_PER_BOT = 20


class Standings(Totals[PairingJob, PairingResult]):
    """Results must come in the order of `jobs`, so that workers never decide who forfeits."""

    def __init__(self, plan: LeaguePlan, unread: Mapping[int, str]) -> None:
        self._plan, self._names = plan, [entrant.name for entrant in plan.entrants]
        self._order = sorted(range(len(self._names)), key=self._names.__getitem__)
        self._forfeits: dict[int, str] = {}
        self._faults: dict[str, list[LeagueFault]] = {name: [] for name in self._names}
        self._fault_counts = [0] * len(self._names)
        self._rounds: list[NDArray[np.int64]] = []  # by sitting, winner and loser
        self._sitting = LOAD_CHECK
        self._met: set[tuple[int, ...]] = set()  # in that sitting
        self._replays = Replays(plan)
        for player, why in unread.items():
            name, self._fault_counts[player] = self._names[player], 1
            fault = LeagueFault(player=name, hand=1, kind="exception", message=why, spot=STARTING)
            self._forfeit(fault)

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

    def wants(self, job: PairingJob) -> bool:
        return self._all_in(job.players)

    def screened(self, result: PairingResult) -> PairingResult | None:
        """A result does not count if it was cut short, or if a player has forfeited since."""
        sitting = result.job.sitting
        whole = sitting == LOAD_CHECK or result.trials == self._trials(sitting)
        return result if self.wants(result.job) and (whole or result.forfeit) else None

    def hands(self, result: PairingResult) -> list[str]:
        return result.saved

    def add(self, result: PairingResult) -> bool:
        self._replays.add(result)
        self._count(result)
        last_round = self._sitting == self._plan.schedule.sittings[-1]
        if self._replays.planned or not (last_round and self._round_is_over()):
            return True
        self._replays.plan(self._kept)
        return not any(self._replays.jobs())

    def _count(self, result: PairingResult) -> None:
        sitting, players = result.job.sitting, result.job.players
        for player, faults in zip(players, result.fault_counts, strict=False):
            self._fault_counts[player] += faults
        for fault in result.faults:
            listed = self._faults[fault.player]
            if fault != result.forfeit and len(listed) < LISTED_FAULTS_PER_BOT:
                listed.append(fault)
        if result.forfeit:
            self._forfeit(result.forfeit)
            return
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
        plan, size, kind = self._plan, len(self._names), format_of(self._plan.rules)
        rounds = self._rounds if self._round_is_over() else self._rounds[:-1]
        rounds = rounds if len(self._kept) > 1 else []
        won = np.array(rounds, np.int64).reshape(len(rounds), size, size)
        trials = list(map(self._trials, range(len(rounds))))
        players, ranking, runoff = standings(
            self._names, won, trials, kind.scale, self._forfeits, self._fault_counts
        )
        remembers = self._replays.culprits()
        replayed = self._replays.planned and not any(map(self.wants, self._replays.jobs()))
        return LeagueResult(
            players=players,
            ranking=ranking,
            runoff=runoff,
            forfeits=ranking[len(self._kept) :],
            verdict=league_verdict(players, len(rounds)) + memory_warning(remembers, replayed),
            remembers=remembers,
            notes=notes_on_rules(plan.entrants, plan.rules, 2),
            game=kind.game,
            rules=plan.rules,
            unit=kind.unit,
            trial=kind.trial,
            trials=sum(trials),
            pairings=comb(len(self._kept), 2),
            sitting=plan.schedule.sitting,
            sittings=len(rounds),
            seconds=run.checkpoint.seconds,
            seed=plan.seed,
            faults=tuple(fault for faults in self._faults.values() for fault in faults),
            interrupted=run.interrupted,
        )

    @property
    def _kept(self) -> list[int]:
        return [player for player in self._order if player not in self._forfeits]

    def _all_in(self, players: tuple[int, ...]) -> bool:
        return self._forfeits.keys().isdisjoint(players)

    def _round_is_over(self) -> bool:
        return self._met.issuperset(combinations(self._kept, 2))

    def _trials(self, sitting: int) -> int:
        return 2 * self._plan.schedule.length(sitting)

    def _forfeit(self, fault: LeagueFault) -> None:
        why = "load" if fault.spot == STARTING else fault.kind
        self._forfeits[self._names.index(fault.player)] = why
        self._faults[fault.player].append(fault)
