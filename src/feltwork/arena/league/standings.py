"""What every league keeps track of, however many sit at a table: forfeits, faults and time used."""

from collections.abc import Mapping, Sequence
from math import comb

from feltwork.arena.league.formats import format_of
from feltwork.arena.league.pairings import (
    LOAD_CHECK,
    STARTING,
    LeaguePlan,
    PairingJob,
    PairingResult,
    unread_fault,
)
from feltwork.arena.league.result import (
    CrossTable,
    LeagueFault,
    LeagueResult,
    league_verdict,
    placed,
)
from feltwork.arena.run_loop import RunLoop, Totals
from feltwork.arena.schedule import Schedule
from feltwork.entrants.entrant import notes_on_rules

LISTED_FAULTS_PER_BOT = 20


class Standings(Totals[PairingJob, PairingResult]):
    """Results must come in the order of `jobs`, so that workers never decide who forfeits."""

    def __init__(self, plan: LeaguePlan, unread: Mapping[int, str]) -> None:
        """`unread` says, by player, why a bot could not be read. Those forfeit at once."""
        self._plan, self._names = plan, [entrant.name for entrant in plan.entrants]
        self._order = sorted(range(len(self._names)), key=self._names.__getitem__)
        self._forfeits: dict[int, str] = {}
        self._faults: dict[str, list[LeagueFault]] = {name: [] for name in self._names}
        self._fault_counts = [0] * len(self._names)
        for player, why in unread.items():
            self._fault_counts[player] = 1
            self._forfeit(unread_fault(self._names[player], why))

    def result(self, run: RunLoop) -> LeagueResult:
        """The ranking, on the rounds that are complete."""
        raise NotImplementedError

    def scores(self, job: PairingJob) -> bool:
        """Whether a job that was played is part of the final score."""
        return self._all_in(job.players)

    def wants(self, job: PairingJob) -> bool:
        return self._all_in(job.players)

    def screened(self, result: PairingResult) -> PairingResult | None:
        """A result does not count if it was cut short, or if a player has forfeited since."""
        job = result.job
        deals = 0 if job.sitting == LOAD_CHECK else self._schedule.length(job.sitting)
        whole = result.trials == deals * len(job.players)
        return result if self.wants(job) and (whole or result.forfeit) else None

    def hands(self, result: PairingResult) -> list[str]:
        return result.saved

    @property
    def _schedule(self) -> Schedule:
        return self._plan.schedule

    @property
    def _kept(self) -> list[int]:
        return [player for player in self._order if player not in self._forfeits]

    def _all_in(self, players: tuple[int, ...]) -> bool:
        return self._forfeits.keys().isdisjoint(players)

    def _note_faults(self, result: PairingResult) -> None:
        for player, faults in zip(result.job.players, result.fault_counts, strict=False):
            self._fault_counts[player] += faults
        for fault in result.faults:
            listed = self._faults[fault.player]
            if fault != result.forfeit and len(listed) < LISTED_FAULTS_PER_BOT:
                listed.append(fault)
        if result.forfeit:
            self._forfeit(result.forfeit)

    def _forfeit(self, fault: LeagueFault) -> None:
        why = "load" if fault.spot == STARTING else fault.kind
        self._forfeits[self._names.index(fault.player)] = why
        self._faults[fault.player].append(fault)

    def _result(
        self, run: RunLoop, table: CrossTable, remembers: Sequence[str], warning: str
    ) -> LeagueResult:
        """`table` is among the players that are still in, in the order of their names."""
        plan, kept, rounds = self._plan, self._kept, len(table.trials)
        kind = format_of(plan.rules, plan.seats)
        players, ranking, runoff = placed(
            plan.entrants, kept, table, self._forfeits, self._fault_counts
        )
        return LeagueResult(
            players=players,
            ranking=ranking,
            runoff=runoff,
            forfeits=ranking[len(kept) :],
            verdict=league_verdict(players, rounds) + warning,
            remembers=tuple(remembers),
            notes=notes_on_rules(plan.entrants, plan.rules, table.seats),
            game=kind.game,
            rules=plan.rules,
            unit=kind.unit,
            trial=kind.trial,
            trials=table.trials_a_pairing,
            pairings=comb(len(kept), 2),
            played_pairings=comb(len(kept), 2),
            seats=table.seats,
            sitting=self._schedule.sitting,
            sittings=rounds,
            seconds=run.checkpoint.seconds,
            seed=plan.seed,
            faults=tuple(fault for faults in self._faults.values() for fault in faults),
            interrupted=run.interrupted,
        )
