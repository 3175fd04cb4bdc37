"""A run of sit-and-go tournaments between 2 to 10 bots."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from typing import Any

import numpy as np

from feltwork.arena.hand_loop import COSTLY_FAULTS_TO_BENCH, MAX_LISTED_FAULTS
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.run_loop import RunLoop, Totals
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.sng_games import Batch, GameFault, Outcome, Series, play_batch
from feltwork.checks import positive, whole
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.games.tournament_rules import TournamentRules
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.stats.interval import Rates, bounded_interval
from feltwork.text import quote

DEFAULT_GAMES = 1_000
MAX_GAMES = 10**9
MAX_BATCH_GAMES = 25
FEWEST_BATCHES = 64  # so that a short run still spreads over the cores
FEWEST_UNUSUAL_GAMES = 10  # those without a player's commonest prize, for Student's t to hold
GAMES_PER_PARDON = 1_000  # a long run forgives one more costly fault for each so many games


@dataclass(frozen=True, kw_only=True)
class SngPlayer:
    """`roi` is profit over cost, with the fee: 0.1 is 10%. `low` and `high` need two games."""

    name: str
    places: tuple[int, ...]  # how often it came first, second, and so on
    in_the_money: float  # the share of games
    roi: float
    low: float | None
    high: float | None
    fault_count: int  # the games from which it was disqualified
    barred_from: int | None  # the game from which it forfeited, for hanging or crashing


@dataclass(frozen=True, kw_only=True)
class SngResult(Reported):
    """The result of a run of sit-and-gos.

    Attributes:
        players: each with its `name`, `places`, `in_the_money`, `roi`, and the `low` and `high` of
            a 95% interval.
        games: how many were played.
        hands: in all of them.
        seconds: the time taken.
        seed: repeats the run.
        rules: those that were played.
        prizes: the money for each paid place.
        faults: what bots did wrong, each as a `Fault` with its `game`.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        run: its id in the store, if it was recorded.
    """

    _LISTED = "players"

    players: tuple[SngPlayer, ...]
    games: int
    hands: int
    seconds: float
    seed: int
    rules: TournamentRules
    prizes: tuple[float, ...]
    faults: tuple[GameFault, ...]
    interrupted: bool
    run: int | None = None


@explains_options
def sng(
    bots: Iterable[BotSpec],
    *,
    games: int = DEFAULT_GAMES,
    rules: TournamentRules | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    save: str | PathLike[str] | None = None,
    record: bool = False,
    db: str | PathLike[str] | None = None,
    from_game: int = 1,
    isolate: Isolate = False,
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> SngResult:
    """Play sit-and-go tournaments, and return an `SngResult` with each bot's places and ROI.

    Args:
        bots: 2 to 10, each a name, a file or a class.
        games: how many tournaments.
        rules: the stacks, blinds and prizes. By default, `TournamentRules()`.
        save: a .phhs file for the hands.
        from_game: skip the games before this one, to see a fault again.
    """
    options = RunOptions.among(locals())
    if not isinstance(rules, TournamentRules | None):
        raise InputError(f"rules must be TournamentRules, not {quote(rules)}.")
    players, rules = options.isolated(entrants(bots)), rules or TournamentRules()
    games = whole("games", games, 1, MAX_GAMES)
    numbers = range(whole("from_game", from_game, 1, games), games + 1)
    flags: dict[str, Any] = {"games": games, "timeout": timeout, "from_game": from_game}
    keeps_hands = save is not None or options.recorded
    with RunLoop("sng", options, players, {**flags, "save": keeps_hands, **asdict(rules)}) as run:
        series = Series(players, rules, run.seed, positive("timeout", timeout), keeps_hands)
        batch_games = 1 if debug else min(len(numbers) // FEWEST_BATCHES + 1, MAX_BATCH_GAMES)
        totals = _Totals(series, numbers, batch_games)
        run.record(rules, **flags)
        run.run_jobs(partial(play_batch, series), totals, save, store_hands=True)
        return run.finish(totals.result(run))


class _Totals(Totals[Batch, list[Outcome]]):
    """Adds up the games as they come in."""

    def __init__(self, series: Series, numbers: range, batch_games: int) -> None:
        seats = len(series.entrants)
        self.games = self._hands = 0
        self._numbers, self._batch_games = numbers, batch_games
        self.barred_from: dict[int, int] = {}
        self._series, self._prizes = series, series.rules.payouts(seats)
        self._rois = Rates(seats)
        self._places = [[0] * seats for _ in range(seats)]
        self._fault_counts, self._costly = [0] * seats, [0] * seats
        self._faults: list[GameFault] = []

    def jobs(self) -> Iterator[Batch]:
        rest, size, barred = self._numbers[self.games :], self._batch_games, tuple(self.barred_from)
        return (Batch(rest[at : at + size], barred) for at in range(0, len(rest), size))

    def progress(self) -> tuple[int, int]:
        return self.games, len(self._numbers)

    def hands(self, outcomes: list[Outcome]) -> list[str]:
        return [hand for outcome in outcomes for hand in outcome.saved]

    def add(self, outcomes: list[Outcome]) -> bool:
        cost = self._series.rules.buy_in + self._series.rules.fee
        self._rois.add_many(np.array([outcome.winnings for outcome in outcomes]) / cost - 1, 1)
        for outcome in outcomes:
            self.games += 1
            self._hands += outcome.hands
            for place, player in enumerate(outcome.finish):
                self._places[player][place] += 1
            for player in outcome.disqualified:
                self._fault_counts[player] += 1
            self._faults += outcome.faults[: MAX_LISTED_FAULTS - len(self._faults)]
            for player in outcome.costly:
                self._costly[player] += 1
                if self._costly[player] >= COSTLY_FAULTS_TO_BENCH + self.games // GAMES_PER_PARDON:
                    self.barred_from[player] = outcome.game + 1
        # A costly fault cuts its batch short, and may bar a bot. Whatever the workers have played
        # beyond it is dropped, so the result does not depend on how far ahead they were.
        return not any(outcome.costly for outcome in outcomes)

    def _interval(self, player: int) -> tuple[float | None, float | None]:
        """Student's t, unless so few games ended otherwise than most that it would mislead."""
        roi, places, paid = self._rois.of(player), self._places[player], len(self._prizes)
        unusual = self.games - max(*places[:paid], sum(places[paid:]))
        if self.games < 2 or (unusual >= FEWEST_UNUSUAL_GAMES and roi.low is not None):
            return roi.low, roi.high
        cost = self._series.rules.buy_in + self._series.rules.fee
        return bounded_interval(roi.mean, self.games, -1, max(self._prizes) / cost - 1)

    def result(self, run: RunLoop) -> SngResult:
        players = []
        for player, entrant in enumerate(self._series.entrants):
            roi, places = self._rois.of(player), self._places[player]
            low, high = self._interval(player)
            players.append(
                SngPlayer(
                    name=entrant.name,
                    places=tuple(places),
                    in_the_money=sum(places[: len(self._prizes)]) / max(self.games, 1),
                    roi=roi.mean,
                    low=low,
                    high=high,
                    fault_count=self._fault_counts[player],
                    barred_from=self.barred_from.get(player),
                )
            )
        return SngResult(
            players=tuple(players),
            games=self.games,
            hands=self._hands,
            seconds=run.checkpoint.seconds,
            seed=self._series.seed,
            rules=self._series.rules,
            prizes=self._prizes,
            faults=tuple(self._faults),
            interrupted=run.interrupted,
        )
