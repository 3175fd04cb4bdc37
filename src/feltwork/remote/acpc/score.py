"""The result of an ACPC match, as the dealer or a player has seen it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from time import perf_counter

from feltwork.arena.hand_loop import FaultLog
from feltwork.games.table import Table
from feltwork.results import Reported
from feltwork.stats.interval import Rates
from feltwork.workers.fault import Fault


@dataclass(frozen=True, kw_only=True)
class AcpcPlayer:
    """`low` and `high` bound a 95% interval, from raw chips, as if hands were independent."""

    name: str
    chips: float  # split pots leave fractions
    bb_per_100: float
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class AcpcResult(Reported):
    """The result of an ACPC match, as the dealer or a player has seen it.

    Attributes:
        players: each with its `name`, `chips`, `bb_per_100`, and the `low` and `high` of a 95%
            interval.
        hands: how many were played.
        seconds: the time taken.
        seed: repeats the run.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        cut_short: what the dealer did, if a player could not follow it to the end.
    """

    _LISTED = "players"

    players: tuple[AcpcPlayer, ...]
    hands: int
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    cut_short: str | None = None


class Score:
    def __init__(self, names: Sequence[str], seed: int) -> None:
        self.totals = dict.fromkeys(names, Fraction())
        self._rates, self._seed, self._started = Rates(len(names)), seed, perf_counter()

    @property
    def hands(self) -> int:
        return self._rates.hands

    def add(self, table: Table, winnings: Sequence[Fraction]) -> None:
        won = dict(zip(table.names, winnings, strict=True))
        self.totals = {name: total + won[name] for name, total in self.totals.items()}
        self._rates.add([100 * float(won[name]) / table.setup.big_blind for name in self.totals], 1)

    def result(
        self, fault_log: FaultLog, stopped: bool, cut_short: str | None = None
    ) -> AcpcResult:
        rates = map(self._rates.of, range(len(self.totals)))
        return AcpcResult(
            players=tuple(
                AcpcPlayer(name=name, chips=float(chips), bb_per_100=r.mean, low=r.low, high=r.high)
                for (name, chips), r in zip(self.totals.items(), rates, strict=True)
            ),
            hands=self.hands,
            seconds=perf_counter() - self._started,
            seed=self._seed,
            faults=tuple(fault_log.faults),
            disqualified=fault_log.faults[-1].player if fault_log.disqualified else None,
            interrupted=stopped,
            cut_short=cut_short,
        )
