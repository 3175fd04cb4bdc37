"""Adds up a run's sittings as they come in, and says when it is over."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.first_showings import FirstShowings
from feltwork.arena.hand_loop import MAX_LISTED_FAULTS
from feltwork.arena.run_loop import Totals
from feltwork.arena.schedule import Schedule
from feltwork.stats.aivat.luck import Luck, deals_per_row
from feltwork.stats.aivat.luck_model import LuckModel
from feltwork.stats.aivat.policy_estimator import PolicyEstimator
from feltwork.stats.aivat.stated import ActionPart, PolicyRecord, PolicyUse, RangePart, Stated
from feltwork.stats.scoreboard import Scoreboard
from feltwork.workers.codec import portable
from feltwork.workers.fault import Fault


@dataclass(frozen=True)
class Job:
    index: int
    with_luck: bool
    with_policies: bool = False
    dropped_players: tuple[int, ...] = ()  # players whose policy need not be asked for


@dataclass(frozen=True, kw_only=True)
class Sitting:
    """What a sitting came to. A deal that was cut short is left out, in all its rotations."""

    index: int
    nets: NDArray[np.int64]  # chips, by hand and player
    luck: Luck | None = None
    stated: Stated | None = None  # if a bot states its policy
    decisions: int = 0
    equities: int = 0  # how often bots asked for theirs after the flop
    faults: list[Fault] = field(default_factory=list)
    fault_counts: list[int] = field(default_factory=list)
    disqualified: bool = False
    saved: list[str] = field(default_factory=list)  # each hand as PHH, if the plan saves them


portable(
    Sitting, Luck, Fault, Stated, PolicyUse, RangePart, Witness=PolicyRecord, DicePart=ActionPart
)
Played = TypeVar("Played", bound=Sitting)


class Tally(Totals[Job, Played]):
    """The faults of a schedule's sittings, and their winnings with the luck taken out."""

    def __init__(self, schedule: Schedule, board: Scoreboard, scale: float, aivat: bool) -> None:
        """`scale` turns chips a hand into the reported rate."""
        self.board, self.scale = board, scale
        self.luck = LuckModel()
        self.luck.wanted = aivat
        self.policies = PolicyEstimator(board, scale, aivat)
        self.faults: list[Fault] = []
        self.disqualified: str | None = None
        self.first_showings: FirstShowings | None = None  # if a bot might remember deals
        self.schedule, self._left = schedule, schedule.sittings

    def jobs(self) -> Iterator[Job]:
        for index in () if self._over() else self._left:
            yield Job(index, self.luck.wanted, self.policies.wanted, self.policies.dropped_players)

    def screened(self, sitting: Played) -> Played:
        # A job may go out with luck that is no longer wanted when it comes back. Then it is
        # ignored, so the result does not depend on how far ahead the workers were.
        luck = sitting.luck if self.luck.wanted else None
        return replace(sitting, luck=luck and self.luck.condensed(luck))

    def progress(self) -> tuple[int, int]:
        return self.board.rates.hands, self.schedule.hands

    def hands(self, sitting: Played) -> list[str]:
        return sitting.saved

    def add(self, sitting: Played) -> bool:
        self._left = self._left[1:]
        self.faults += sitting.faults[: max(MAX_LISTED_FAULTS - len(self.faults), 0)]
        if sitting.disqualified:
            self.disqualified = sitting.faults[-1].player
        if len(sitting.nets):
            self._score(sitting)
        return not self._over()

    def _over(self) -> bool:
        if self.disqualified:
            return True
        caught = self.first_showings and self.first_showings.caught
        return bool(caught or self.board.reached()) and self.trusted_board().reached()

    def remembers(self) -> str | None:
        """The bot that was found to remember deals from one showing to the next, if any."""
        return self.first_showings.culprit() if self.first_showings else None

    def trusted_board(self) -> Scoreboard:
        """The score to report: of all hands, or if a bot remembers deals, of first showings."""
        if self.first_showings and self.remembers():
            return self.first_showings.board
        return self.board

    def _score(self, sitting: Played) -> None:
        hands, nets = len(sitting.nets), sitting.nets.astype(float)
        step = self.schedule.width * deals_per_row(self.schedule.length(sitting.index))
        won = by_deal = np.add.reduceat(nets, np.arange(0, hands, step))
        if sitting.luck and self.luck.wanted:
            by_deal = self.luck.remove(by_deal, sitting.luck)
            self.luck.count_work(hands, sitting.decisions, sitting.equities)
        self.policies.add(nets, won, by_deal, sitting.stated)
