"""Stands between a league's standings and its run: reuses kept sittings, and feeds the reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from feltwork.arena.league.kept import KeptLeague
from feltwork.arena.league.pairings import LOAD_CHECK, KeptJob, PairingJob, PairingResult
from feltwork.arena.league.reports import Reports
from feltwork.arena.league.result import LeagueResult
from feltwork.arena.league.standings import Standings
from feltwork.arena.run_loop import RunLoop, Totals


class Contest(Totals[PairingJob, PairingResult]):
    """A kept sitting goes through the workers unplayed, so that it is counted in its turn."""

    def __init__(
        self, standings: Standings, kept: KeptLeague | None, reports: Reports | None
    ) -> None:
        """`kept` is for a heads-up league only."""
        self._standings, self._kept, self._reports = standings, kept, reports
        self._played: set[tuple[int, ...]] = set()

    def jobs(self) -> Iterator[PairingJob]:
        for job in self._standings.jobs():
            if not self._kept or job.sitting == LOAD_CHECK:
                yield job
            elif result := self._kept.get(job):
                yield KeptJob(job.sitting, job.players, result=result)
            else:
                yield replace(job, seed=self._kept.seed_for(job.players))

    def add(self, result: PairingResult) -> bool:
        if result.job.sitting != LOAD_CHECK:
            if self._kept and not result.kept:
                self._kept.put(result)
                self._played.add(result.job.players)
            if self._reports:
                self._reports.add(result)
        return self._standings.add(result)

    def progress(self) -> tuple[int, int]:
        return self._standings.progress()

    def wants(self, job: PairingJob) -> bool:
        return self._standings.wants(job)

    def screened(self, result: PairingResult) -> PairingResult | None:
        return self._standings.screened(result)

    def hands(self, result: PairingResult) -> Sequence[str]:
        return self._standings.hands(result)

    def result(self, run: RunLoop) -> LeagueResult:
        result = self._standings.result(run)
        if not self._kept:
            return result
        out = {number for number, player in enumerate(result.players) if player.forfeit}
        return replace(result, played_pairings=sum(map(out.isdisjoint, self._played)))
