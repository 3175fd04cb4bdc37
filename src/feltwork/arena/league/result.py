"""What a league came to: the cross table and the two rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.league.formats import Format, LeagueRules
from feltwork.entrants.entrant import Entrant
from feltwork.results import Reported
from feltwork.stats.interval import Estimate, Rates
from feltwork.stats.ranks import Placing, RoundRobin
from feltwork.text import count, printable
from feltwork.workers.fault import Fault

MOST_NAMED_LEADERS = 4


@dataclass(frozen=True, kw_only=True)
class LeagueFault(Fault):
    opponent: str | None = None  # all of its table's, with commas; None if it did not start
    game: int | None = None  # in sit-and-gos; `hand` counts within it


@dataclass(frozen=True, kw_only=True)
class Score:
    """`low` and `high` bound the rate's 95% interval, and need two sittings."""

    total: float  # chips, points, or buy-ins; a whole number but for sit-and-gos at larger tables
    rate: float
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class LeaguePlayer:
    """Its place is from `rank` to `worst_rank`. A bot that forfeits is last, and has no score."""

    name: str
    rank: int
    worst_rank: int
    tied_with: tuple[str, ...]
    runoff_rank: int
    runoff_worst_rank: int
    runoff_tied_with: tuple[str, ...]
    total: float | None = None
    rate: float | None = None  # the mean over its opponents
    low: float | None = None
    high: float | None = None
    against: dict[str, Score]  # its row of the cross table
    forfeit: str | None = None  # the kind of its fault, or `load`
    fault_count: int
    file: str | None = None  # its entry file; None for a built-in bot


@dataclass(frozen=True, kw_only=True)
class LeagueResult(Reported):
    """The cross table and the two rankings of a league.

    Attributes:
        players: in the order given, each with its rank, its rate and its row of the cross table.
        ranking: the names by total winnings, the best first.
        runoff: the names by instant run-off.
        forfeits: those that a fault put out.
        verdict: the result in one sentence.
        game: `holdem`, `bitpoker` or `sng`.
        rules: those that were played.
        unit: that of the rates.
        trial: `hand`, `round` or `game`.
        trials: how many each pairing played.
        pairings: how many there are, among the bots that are still in.
        sitting: the length of a sitting, in deals.
        sittings: how many were played. Each is one sample for the intervals.
        seconds: the time taken.
        seed: repeats the run.
        faults: what bots did wrong, each as a `Fault` with its `opponent`.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        run: its id in the store, if it was recorded.
        remembers: bots that remember deals; their pairings were played again.
        notes: sentences on rules that are far from those that `nash` was solved for.
        seats: at each table. At more than two, `trials` are those that two bots shared on average.
        played_pairings: how many of the pairings this run played. The rest were kept.
        fresh_deals: for each entry that came or changed after reports, the seed of its deals. The
            latest are last, and a pairing has the deals of its later entry.
    """

    _LISTED = "players"

    players: tuple[LeaguePlayer, ...]
    ranking: tuple[str, ...]
    runoff: tuple[str, ...]
    forfeits: tuple[str, ...]
    verdict: str
    game: str
    rules: LeagueRules
    unit: str
    trial: str
    trials: int
    pairings: int
    sitting: int
    sittings: int
    seconds: float
    seed: int
    faults: tuple[LeagueFault, ...]
    interrupted: bool
    run: int | None = None
    remembers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    seats: int = 2
    played_pairings: int = 0
    fresh_deals: dict[str, int] = field(default_factory=dict)


class CrossTable:
    """What the players of a heads-up league won from each other."""

    seats = 2

    def __init__(self, won: NDArray[np.int64], trials: Sequence[int], scale: float) -> None:
        """As for `RoundRobin`. `scale` turns winnings a trial into the league's unit."""
        self.trials, self.ranks, self._scale = trials, RoundRobin(won, trials), scale
        self._totals, self._size = won.sum(axis=0), won.shape[1]
        self._overall = self.ranks.against(range(self._size))

    @property
    def trials_a_pairing(self) -> int:
        return sum(self.trials)

    @cached_property
    def _columns(self) -> list[Rates]:
        return [self.ranks.against([player]) for player in range(self._size)]

    def overall(self, player: int) -> Score:
        scale = self._scale / max(self._size - 1, 1)
        return _score(int(self._totals[player].sum()), self._overall.of(player), scale)

    def against(self, player: int, other: int) -> Score | None:
        """None if the two never met."""
        rate = self._columns[other].of(player)
        return _score(int(self._totals[player, other]), rate, self._scale)


class SharedTables(CrossTable):
    """At larger tables, one player's lead over another stands for what it won from it.

    A table's winnings add up to zero, so a player's leads add up to `seats` times its own.
    """

    def __init__(
        self,
        leads: NDArray[np.int64],
        shared: NDArray[np.int64],
        trials: Sequence[int],
        seats: int,
        kind: Format,
    ) -> None:
        """By round: the lead of a over b, the trials that they shared, and those of each player."""
        super().__init__(leads, trials, kind.scale)
        self._leads, self._shared, self.seats, self._parts = leads, shared, seats, kind.parts

    @property
    def trials_a_pairing(self) -> int:
        return round(sum(self.trials) * (self.seats - 1) / max(self._size - 1, 1))

    def overall(self, player: int) -> Score:
        total = self._total(self._totals[player].sum() // self.seats)
        return _score(total, self._overall.of(player), self._scale / self.seats)

    def against(self, player: int, other: int) -> Score | None:
        rates, leads, shared = (
            Rates(1),
            self._leads[:, player, other],
            self._shared[:, player, other],
        )
        for trials in set(shared.tolist()):
            rates.add_many(leads[shared == trials, None].astype(float), trials)
        return _score(self._total(leads.sum()), rates.of(0), self._scale) if rates.samples else None

    def _total(self, parts: int) -> float:
        return int(parts) if self._parts == 1 else round(int(parts) / self._parts, 2)


def placed(
    entrants: Sequence[Entrant],
    kept: Sequence[int],
    table: CrossTable,
    forfeits: Mapping[int, str],
    fault_counts: Sequence[int],
) -> tuple[tuple[LeaguePlayer, ...], tuple[str, ...], tuple[str, ...]]:
    """The players and their two orders. `table` is among the `kept`, who did not forfeit."""
    names = [entrant.name for entrant in entrants]
    files = [str(entrant.entry_file) if entrant.entry_file else None for entrant in entrants]
    called, seats = [names[player] for player in kept], range(len(kept))
    orders = (table.ranks.by_total(), table.ranks.by_runoff())
    by_total, by_runoff = ({place.player: place for place in order} for order in orders)

    def ranked(seat: int, place: Placing, runoff: Placing) -> LeaguePlayer:
        row = {called[other]: table.against(seat, other) for other in by_total if other != seat}
        return LeaguePlayer(
            name=called[seat],
            rank=place.best,
            worst_rank=place.worst,
            tied_with=tuple(called[other] for other in place.tied_with),
            runoff_rank=runoff.best,
            runoff_worst_rank=runoff.worst,
            runoff_tied_with=tuple(called[other] for other in runoff.tied_with),
            **vars(table.overall(seat)),
            against={name: score for name, score in row.items() if score},
            fault_count=fault_counts[kept[seat]],
            file=files[kept[seat]],
        )

    players = {kept[seat]: ranked(seat, by_total[seat], by_runoff[seat]) for seat in seats}
    last = sorted(names[player] for player in forfeits)
    for player, why in forfeits.items():
        others = tuple(name for name in last if name != names[player])
        players[player] = LeaguePlayer(
            name=names[player],
            rank=len(kept) + 1,
            worst_rank=len(names),
            tied_with=others,
            runoff_rank=len(kept) + 1,
            runoff_worst_rank=len(names),
            runoff_tied_with=others,
            against={},
            forfeit=why,
            fault_count=fault_counts[player],
            file=files[player],
        )
    ranking, runoff = ((*(called[seat] for seat in o), *last) for o in (by_total, by_runoff))
    return tuple(players[player] for player in sorted(players)), ranking, runoff


def _score(total: float, rate: Estimate, scale: float) -> Score:
    low, high = (None if end is None else end * scale for end in (rate.low, rate.high))
    return Score(total=total, rate=rate.mean * scale, low=low, high=high)


def league_verdict(players: Sequence[LeaguePlayer], sittings: int) -> str:
    kept = sorted((p for p in players if not p.forfeit), key=lambda p: (-(p.total or 0), p.name))
    if not kept:
        return "Every bot forfeits."
    if len(kept) == 1:
        return f"{printable(kept[0].name)} wins: every other bot forfeits."
    if sittings < 2 or all(player.low is None for player in kept):
        return "There was too little play to rank the bots."
    total = [printable(player.name) for player in kept if player.rank == 1]
    runoff = [printable(player.name) for player in kept if player.runoff_rank == 1]
    if total == runoff:
        return f"{_lead(total)} on total winnings and by instant run-off."
    return f"{_lead(total)} on total winnings; {_lead(runoff)} by instant run-off."


def _lead(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"{names[0]} wins"
    if len(names) > MOST_NAMED_LEADERS:
        return f"{names[0]} and {count(len(names) - 1, 'other')} tie for first"
    return f"{', '.join(names[:-1])} and {names[-1]} tie for first"
