"""A BitPoker duel, with its croupier."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from os import PathLike
from time import perf_counter

import numpy as np

from feltwork.arena.croupier import Croupier, RulesByRound, deal
from feltwork.arena.saving.recording import Recording
from feltwork.checks import whole
from feltwork.entrants.entrant import Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed
from feltwork.seeds import derive, global_generators
from feltwork.stats.scoreboard import Scoreboard
from feltwork.stats.verdict import POINTS, verdict
from feltwork.workers.fault import Fault, Foul
from feltwork.workers.pool import Pool
from feltwork.workers.referee import Referee, Stopped

USUAL_ROUNDS = 1_000
MAX_ROUNDS = 10**7


@dataclass(frozen=True, kw_only=True)
class DuelResult:
    """The rate and its 95% interval are the first bot's; the second's are their negatives."""

    names: tuple[str, str]
    scores: tuple[int, int]
    rounds: int
    points_per_round: float
    low: float | None
    high: float | None
    verdict: str
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    run: int | None = None  # its id in the store, if it was recorded


def duel(
    first: BotSpec,
    second: BotSpec,
    *,
    rounds: int = USUAL_ROUNDS,
    rules: RulesByRound | None = None,
    seed: int | None = None,
    record: bool = False,
    db: str | PathLike[str] | None = None,
    isolate: Isolate = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> DuelResult:
    """Play BitPoker. `rules` may be a function of the round's number, which counts from 1.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    started = perf_counter()
    players, seed = isolated(entrants([first, second]), isolate, debug), pick_seed(seed)
    if len(players) != 2:
        raise InputError(f"A duel is for two bots, not {len(players)}.")
    rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
    recording = None
    if record or db is not None:
        recording = Recording(db, "duel", players, rules or BitRules(), seed, rounds=rounds)
    work = partial(play_duel, players, rules or BitRules(), rounds)
    with Pool(work, 0 if debug else 1) as pool:
        tick = (lambda done: progress(done, rounds)) if progress else None
        scores, fault = next(pool.results([seed], tick), ([], None))

    # Rounds are the samples: a duel is one sitting, in which the bots keep their memory.
    board, both = Scoreboard(2), np.outer(scores, (1.0, -1.0))
    board.add(both, both, independent=True)
    names, total, rate = (players[0].name, players[1].name), sum(scores), board.rates.of(0)
    disqualified = fault.player if fault else None
    result = DuelResult(
        names=names,
        scores=(total, -total),
        rounds=len(scores),
        points_per_round=rate.mean,
        low=rate.low,
        high=rate.high,
        verdict=verdict(names, board, POINTS, disqualified),
        seconds=perf_counter() - started,
        seed=seed,
        faults=(fault,) if fault else (),
        disqualified=disqualified,
        interrupted=pool.interrupted,
    )
    if recording:
        result = recording.finish(result)
    if pool.interrupted:
        raise Interrupted(result)
    return result


def play_duel(
    players: Sequence[Entrant], rules: RulesByRound, rounds: int, seed: int, referee: Referee
) -> tuple[list[int], Fault | None]:
    """The first bot's score in each round, and the fault that ended the duel."""
    croupier = Croupier(players, [derive(seed, "bot", player) for player in range(2)], referee)
    deck, number = random.Random(derive(seed, "deck")), 1
    try:
        with suppress(Stopped), global_generators(derive(seed, "global")):
            croupier.seat()
            for number in range(1, rounds + 1):
                if not referee.report_progress(number - 1):
                    return croupier.scores, None
                croupier.play(*deal(number, rules, deck))
            croupier.finish()
            for foul in referee.unmet_fouls():
                raise foul
    except Foul as foul:
        return croupier.scores, croupier.fault(foul, number)
    return croupier.scores, None
