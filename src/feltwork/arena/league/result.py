"""What a league came to: the cross table and the two rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.league.formats import LeagueRules
from feltwork.stats.interval import Estimate
from feltwork.stats.ranks import Placing, RoundRobin
from feltwork.text import count, printable
from feltwork.workers.fault import Fault

MOST_NAMED_LEADERS = 4


@dataclass(frozen=True, kw_only=True)
class LeagueFault(Fault):
    opponent: str | None = None  # None if the bot's file could not be read
    game: int | None = None  # in sit-and-gos; `hand` counts within it


@dataclass(frozen=True, kw_only=True)
class Score:
    """`low` and `high` bound the rate's 95% interval, and need two sittings."""

    total: int  # chips, points, or sit-and-gos won less lost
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
    total: int | None = None
    rate: float | None = None  # the mean over its opponents
    low: float | None = None
    high: float | None = None
    against: dict[str, Score]  # its row of the cross table
    forfeit: str | None = None  # the kind of its fault, or `load`
    fault_count: int


@dataclass(frozen=True, kw_only=True)
class LeagueResult:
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
    """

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


def standings(
    names: Sequence[str],
    rounds: NDArray[np.int64],
    trials: Sequence[int],
    scale: float,
    forfeits: Mapping[int, str],
    fault_counts: Sequence[int],
) -> tuple[tuple[LeaguePlayer, ...], tuple[str, ...], tuple[str, ...]]:
    """The players and their two orders. Those that forfeit are left out of the others' figures."""
    kept = sorted(set(range(len(names))) - set(forfeits), key=names.__getitem__)
    won, called = rounds[:, kept][:, :, kept], [names[player] for player in kept]
    table, seats, totals = RoundRobin(won, trials), range(len(kept)), won.sum(axis=0)
    overall, columns = table.against(seats), [table.against([seat]) for seat in seats]
    by_total, by_runoff = ({p.player: p for p in o} for o in (table.by_total(), table.by_runoff()))

    def ranked(seat: int, place: Placing, runoff: Placing) -> LeaguePlayer:
        mean = _score(totals[seat].sum(), overall.of(seat), scale / max(len(kept) - 1, 1))
        return LeaguePlayer(
            name=called[seat],
            rank=place.best,
            worst_rank=place.worst,
            tied_with=tuple(called[other] for other in place.tied_with),
            runoff_rank=runoff.best,
            runoff_worst_rank=runoff.worst,
            runoff_tied_with=tuple(called[other] for other in runoff.tied_with),
            **vars(mean),
            against={
                called[other]: _score(totals[seat, other], columns[other].of(seat), scale)
                for other in by_total
                if other != seat
            },
            fault_count=fault_counts[kept[seat]],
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
        )
    ranking, runoff = ((*(called[seat] for seat in o), *last) for o in (by_total, by_runoff))
    return tuple(players[player] for player in sorted(players)), ranking, runoff


def _score(total: int, rate: Estimate, scale: float) -> Score:
    low, high = (None if end is None else end * scale for end in (rate.low, rate.high))
    return Score(total=int(total), rate=rate.mean * scale, low=low, high=high)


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
