"""A run of sit-and-go tournaments between 2 to 10 bots."""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from os import PathLike
from typing import Any

import numpy as np

from feltwork.arena.executor import Executor, open_executor
from feltwork.arena.hand_loop import COSTLY_FAULTS_TO_BENCH, MAX_LISTED_FAULTS
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.saving.checkpoint import Checkpoint, State
from feltwork.arena.saving.recording import Recording
from feltwork.arena.sng_games import Batch, GameFault, Outcome, Series, play_batch
from feltwork.checks import positive, whole
from feltwork.entrants.entrant import isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.games.tournament_rules import TournamentRules
from feltwork.history.phh.writer import PhhsWriter
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed
from feltwork.stats.interval import Rates
from feltwork.text import quote

DEFAULT_GAMES = 1_000
MAX_GAMES = 10**9
MAX_BATCH_GAMES = 25
FEWEST_BATCHES = 64  # so that a short run still spreads over the cores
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
class SngResult:
    players: tuple[SngPlayer, ...]
    games: int
    hands: int
    seconds: float
    seed: int
    rules: TournamentRules
    prizes: tuple[float, ...]
    faults: tuple[GameFault, ...]
    interrupted: bool
    run: int | None = None  # its id in the store, if it was recorded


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
    """Play sit-and-gos, and report each bot's places and ROI. See docs/how-to/matches.md.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    record = record or db is not None
    if not isinstance(rules, TournamentRules | None):
        raise InputError(f"rules must be TournamentRules, not {quote(rules)}.")
    series = Series(
        entrants=tuple(isolated(entrants(bots), isolate, debug, resume)),
        rules=rules or TournamentRules(),
        seed=pick_seed(seed),
        timeout=positive("timeout", timeout),
        save=save is not None or record,
    )
    games = whole("games", games, 1, MAX_GAMES)
    numbers = range(whole("from_game", from_game, 1, games), games + 1)
    flags: dict[str, Any] = {"games": games, "timeout": timeout, "from_game": from_game}
    settings = {**flags, "save": series.save, **asdict(series.rules)}
    checkpoint = Checkpoint("sng", series.entrants, seed, settings, state, resume)
    series = replace(series, seed=checkpoint.seed)
    ledger, recording = _Totals(series), None
    if record:
        recording = Recording(db, "sng", series.entrants, series.rules, series.seed, **flags)
        recording.follow(checkpoint)

    with checkpoint:
        with ExitStack() as stack:
            file = None if save is None else stack.enter_context(PhhsWriter(save))
            executor = stack.enter_context(open_executor(workers, cluster, debug))
            run = _batches(series, numbers, ledger, executor, checkpoint, progress)
            for outcomes in stack.enter_context(closing(run)):
                if file:
                    file.write(hand for outcome in outcomes for hand in outcome.saved)
                if recording:
                    recording.write(hand for outcome in outcomes for hand in outcome.saved)

        result = ledger.result(checkpoint.seconds)
        if recording:
            result = recording.finish(result)
        if result.interrupted:
            raise Interrupted(result)
    return result


def _batches(
    series: Series,
    numbers: range,
    ledger: "_Totals",
    executor: Executor,
    checkpoint: Checkpoint,
    progress: Progress | None,
) -> Generator[list[Outcome], None, None]:
    """Each batch that counts, once it is in the ledger: first those saved, then those played."""

    def tick(in_play: int) -> None:
        if progress:
            progress(ledger.games + in_play, len(numbers))

    for outcomes in checkpoint.replay():
        ledger.add(outcomes)
        tick(0)
        yield outcomes
    size = min(len(numbers) // FEWEST_BATCHES + 1, MAX_BATCH_GAMES) if executor.workers else 1
    # A costly fault cuts its batch short, and may bar a bot. Whatever the workers have played
    # beyond it is dropped, so the result does not depend on how far ahead they were.
    while not ledger.interrupted and (rest := numbers[ledger.games :]):
        barred = tuple(ledger.barred_from)
        batches = (Batch(rest[at : at + size], barred) for at in range(0, len(rest), size))
        with executor.pool(partial(play_batch, series)) as pool:
            for outcomes in pool.results(batches, tick):
                if not pool.interrupted:  # after Ctrl-C it may be cut short
                    checkpoint.add(outcomes)
                ledger.add(outcomes)
                yield outcomes
                if outcomes and outcomes[-1].costly:
                    break
        ledger.interrupted = pool.interrupted


class _Totals:
    """Adds up the games as they come in."""

    def __init__(self, series: Series) -> None:
        seats = len(series.entrants)
        self.games = self._hands = 0
        self.interrupted = False
        self.barred_from: dict[int, int] = {}
        self._series, self._prizes = series, series.rules.payouts(seats)
        self._rois = Rates(seats)
        self._places = [[0] * seats for _ in range(seats)]
        self._fault_counts, self._costly = [0] * seats, [0] * seats
        self._faults: list[GameFault] = []

    def add(self, outcomes: list[Outcome]) -> None:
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

    def result(self, seconds: float) -> SngResult:
        players = []
        for player, entrant in enumerate(self._series.entrants):
            roi, places = self._rois.of(player), self._places[player]
            players.append(
                SngPlayer(
                    name=entrant.name,
                    places=tuple(places),
                    in_the_money=sum(places[: len(self._prizes)]) / max(self.games, 1),
                    roi=roi.mean,
                    low=roi.low,
                    high=roi.high,
                    fault_count=self._fault_counts[player],
                    barred_from=self.barred_from.get(player),
                )
            )
        return SngResult(
            players=tuple(players),
            games=self.games,
            hands=self._hands,
            seconds=seconds,
            seed=self._series.seed,
            rules=self._series.rules,
            prizes=self._prizes,
            faults=tuple(self._faults),
            interrupted=self.interrupted,
        )
