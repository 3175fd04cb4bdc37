"""Adds up sittings into the result of a match."""

from dataclasses import dataclass

from feltwork.arena.fault import Fault
from feltwork.arena.lineup import MAX_LISTED_FAULTS
from feltwork.arena.plan import Plan
from feltwork.arena.sitting import Sitting
from feltwork.games.rules import Rules
from feltwork.stats.interval import Rates
from feltwork.stats.verdict import BIG_BLINDS, verdict


@dataclass(frozen=True, kw_only=True)
class PlayerResult:
    """`low` and `high` bound a 95% interval, and are None if there was too little play for one."""

    name: str
    chips: int
    bb_per_100: float
    low: float | None
    high: float | None
    raw_bb_per_100: float  # from each hand's chips alone, as if hands were independent
    raw_low: float | None
    raw_high: float | None
    fault_count: int


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    players: tuple[PlayerResult, ...]
    verdict: str
    hands: int
    seconds: float
    seed: int
    rules: Rules
    estimator: str
    sitting: int  # its length in deals
    sittings: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool


class Standings:
    def __init__(self, plan: Plan) -> None:
        self.rates = Rates(plan.seats)
        self.disqualified: str | None = None
        self._plan = plan
        self._raw = Rates(plan.seats)
        self._chips = [0] * plan.seats
        self._faults: list[Fault] = []
        self._fault_counts = [0] * plan.seats

    def add(self, sitting: Sitting) -> None:
        won = sitting.nets * (100 / self._plan.rules.big_blind)
        self.rates.add(won.sum(axis=0), len(won))
        self._raw.add_many(won, 1)
        for player, chips in enumerate(sitting.nets.sum(axis=0).tolist()):
            self._chips[player] += chips
            self._fault_counts[player] += sitting.fault_counts[player]
        self._faults += sitting.faults[: max(MAX_LISTED_FAULTS - len(self._faults), 0)]
        if sitting.disqualified:
            self.disqualified = sitting.faults[-1].player

    def result(self, seconds: float, interrupted: bool) -> MatchResult:
        plan, hands = self._plan, self.rates.hands
        names = [entrant.name for entrant in plan.entrants]
        if self.disqualified:
            sentence = f"{self.disqualified} is disqualified; the figures are for play until then."
        else:
            sentence = verdict(names, self.rates, BIG_BLINDS)
        return MatchResult(
            players=tuple(map(self._player, range(plan.seats))),
            verdict=sentence,
            hands=hands,
            seconds=seconds,
            seed=plan.seed,
            rules=plan.rules,
            estimator=plan.estimator,
            sitting=plan.sitting,
            sittings=self.rates.samples,
            faults=tuple(self._faults),
            disqualified=self.disqualified,
            interrupted=interrupted,
        )

    def _player(self, player: int) -> PlayerResult:
        rate, raw = self.rates.of(player), self._raw.of(player)
        (low, high), (raw_low, raw_high) = rate.bounds(), raw.bounds()
        return PlayerResult(
            name=self._plan.entrants[player].name,
            chips=self._chips[player],
            bb_per_100=rate.mean,
            low=low,
            high=high,
            raw_bb_per_100=raw.mean,
            raw_low=raw_low,
            raw_high=raw_high,
            fault_count=self._fault_counts[player],
        )
