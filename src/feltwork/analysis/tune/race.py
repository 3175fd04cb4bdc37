"""Plays every setting on the same deals, and drops each once it is clearly behind the leader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from feltwork.arena.job import job_scope
from feltwork.arena.plan import Plan
from feltwork.arena.run_loop import Totals
from feltwork.arena.sitting import Rotations, deals_for
from feltwork.arena.tally import Job
from feltwork.entrants.entrant import Entrant
from feltwork.seeds import derive
from feltwork.stats.interval import Rates
from feltwork.workers.codec import portable
from feltwork.workers.fault import Fault
from feltwork.workers.referee import Referee

BASELINE = 0  # the place of the bot as it was given, among the settings
FEWEST_SITTINGS_TO_DROP = 5


@dataclass(frozen=True)
class SettingJob:
    sitting: int
    setting: int


@dataclass(frozen=True)
class SettingSitting:
    """What one setting won in one sitting."""

    setting: int
    chips: int
    hands: int
    faults: list[Fault]


portable(SettingSitting)


def play_setting(
    plan: Plan, settings: Sequence[Entrant], turn: SettingJob, referee: Referee
) -> SettingSitting:
    """The setting takes the place of the plan's first entrant. All meet the same cards and dice."""
    job = Job(turn.sitting, with_luck=False)
    side = Rotations(plan, job, (settings[turn.setting], *plan.entrants[1:]), referee)
    with job_scope(referee, derive(plan.seed, "global", job.index), side.fault_log.note):
        side.seat()
        for number, cards in enumerate(deals_for([side], plan, job)):
            referee.report_progress(number * len(cards))
            dice = derive(plan.seed, "dice", job.index, number)
            side.finish(tables := side.play(cards, dice), dice)
            side.keep(tables)
    played = side.outcome()
    chips = int(played.nets[:, 0].sum())
    return SettingSitting(turn.setting, chips, len(played.nets), played.faults)


class Race(Totals[SettingJob, SettingSitting]):
    """A sitting counts once every setting that is `left` has played it.

    A setting that makes a fault is dropped. A fault of the baseline or an opponent ends the race.
    """

    def __init__(self, plan: Plan, names: Sequence[str]) -> None:
        self._plan, self._names = plan, names
        self.left = list(range(len(names)))
        self.faults: list[Fault] = []
        self.disqualified: str | None = None
        self.dropped: dict[int, str] = {}  # by setting: why
        self.played = [0] * len(names)  # by setting: hands
        self.means = [0.0] * len(names)  # by setting: bb/100
        self._rates = Rates(len(names), anytime=True)
        self._sitting: dict[int, SettingSitting] = {}

    @property
    def leader(self) -> int:
        """Of settings that are level, the first."""
        return max(self.left, key=self.means.__getitem__)

    def jobs(self) -> Iterator[SettingJob]:
        for sitting in self._plan.schedule.sittings:
            for setting in range(len(self._names)):
                if setting in self.left and not self._over():
                    yield SettingJob(sitting, setting)

    def wants(self, job: SettingJob) -> bool:
        return job.setting in self.left

    def progress(self) -> tuple[int, int]:
        to_come = (self._plan.schedule.hands - self._rates.hands) * len(self.left)
        return sum(self.played), sum(self.played) + to_come

    def add(self, result: SettingSitting) -> bool:
        # A job may have gone out before its setting was dropped. It is ignored, so that the
        # outcome does not depend on how far ahead the workers were.
        if result.setting not in self.left:
            return True
        self.faults += result.faults
        if not result.faults:
            self._sitting[result.setting] = result
        elif result.setting != BASELINE and result.faults[0].player == self._names[result.setting]:
            self._drop(result.setting, "fault")
        else:
            self.disqualified = result.faults[0].player
        if self._sitting.keys() >= set(self.left):
            self._count_sitting()
        return not self._over()

    def _over(self) -> bool:
        return len(self.left) < 2 or bool(self.disqualified)

    def _count_sitting(self) -> None:
        played, self._sitting = self._sitting, {}
        if len(hands := {played[setting].hands for setting in self.left}) > 1:
            return  # Ctrl-C cut some of them short
        won = np.zeros(len(self._names))
        won[self.left] = [played[setting].chips for setting in self.left]
        self._rates.add(won * 100 / self._plan.rules.big_blind, hands.pop())
        means = self._rates.means.tolist()
        for setting in self.left:
            self.played[setting], self.means[setting] = self._rates.hands, means[setting]
        if self._rates.samples >= FEWEST_SITTINGS_TO_DROP:
            leader = self.leader
            for setting in [other for other in self.left if other != leader]:
                if self._rates.of(leader, minus=setting).clear:
                    self._drop(setting, "behind")

    def _drop(self, setting: int, why: str) -> None:
        self.left.remove(setting)
        self.dropped[setting] = why
