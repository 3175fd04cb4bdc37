"""A BitPoker duel, with its croupier."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike

import numpy as np

from feltwork.arena.croupier import Croupier, RulesByRound, deal
from feltwork.arena.job import job_scope
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.checks import whole
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.seeds import derive
from feltwork.stats.scoreboard import Scoreboard
from feltwork.stats.verdict import POINTS, verdict
from feltwork.workers.fault import Fault, Foul
from feltwork.workers.referee import Referee

USUAL_ROUNDS = 1_000
MAX_ROUNDS = 10**7


@dataclass(frozen=True, kw_only=True)
class DuelResult(Reported):
    """The result of a BitPoker duel.

    Attributes:
        names: the two bots'.
        scores: the points that each won.
        rounds: how many were played.
        points_per_round: the first bot's rate. The second's is its negative.
        low: the lower end of its 95% confidence interval, or None after too little play.
        high: the upper end.
        verdict: the result in one sentence.
        seconds: the time taken.
        seed: repeats the run.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        run: its id in the store, if it was recorded.
    """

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
    run: int | None = None


@explains_options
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
    """Play BitPoker, and return a `DuelResult` with the scores and the first bot's rate.

    Args:
        first: a bot, as a name, a file or a class.
        second: its opponent.
        rounds: how many. The bots keep their memory through all of them.
        rules: `BitRules`, or a function from the round's number, which counts from 1, to them.
    """
    options = RunOptions.among(locals())
    players, rules = options.isolated(entrants([first, second])), rules or BitRules()
    if len(players) != 2:
        raise InputError(f"A duel is for two bots, not {len(players)}.")
    rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
    run = RunLoop("duel", options, players, {})
    run.record(rules, rounds=rounds)
    work = partial(play_duel, players, rules, rounds)
    scores, fault = run.run_one_job(work, rounds) or ([], None)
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
        seconds=run.checkpoint.seconds,
        seed=run.seed,
        faults=(fault,) if fault else (),
        disqualified=disqualified,
        interrupted=run.interrupted,
    )
    return run.finish(result)


def play_duel(
    players: Sequence[Entrant], rules: RulesByRound, rounds: int, seed: int, referee: Referee
) -> tuple[list[int], Fault | None]:
    """The first bot's score in each round, and the fault that ended the duel."""
    croupier = Croupier(players, [derive(seed, "bot", player) for player in range(2)], referee)
    deck, number = random.Random(derive(seed, "deck")), 1
    try:
        with job_scope(referee, derive(seed, "global")):
            croupier.seat()
            for number in range(1, rounds + 1):
                referee.report_progress(number - 1)
                croupier.play(*deal(number, rules, deck))
            croupier.finish()
    except Foul as foul:
        return croupier.scores, croupier.fault(foul, number)
    return croupier.scores, None
