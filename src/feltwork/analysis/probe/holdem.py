"""A probe of a heads-up hold'em bot."""

from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

import numpy as np

from feltwork.analysis.probe.lines import BettingLine, LineTotals
from feltwork.analysis.probe.score import score
from feltwork.analysis.probe.sitting import ProbePlan, ProbeSitting, play_sitting
from feltwork.analysis.probe.target_bot import READINGS, SURPRISE_SHAPE, belies_its_policy
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.schedule import Schedule
from feltwork.cards.holes import HOLES
from feltwork.checks import one_of, positive, whole
from feltwork.entrants.entrant import isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.games.event import STREETS
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.workers.fault import Fault
from feltwork.workers.pool import Pool

DEFAULT_HANDS = 2_000


@dataclass(frozen=True, kw_only=True)
class ProbeResult:
    """What the probe wins, with its 95% interval. A true best response wins at least as much."""

    name: str
    bb_per_100: float
    low: float | None
    high: float | None
    lines: tuple[BettingLine, ...]  # the best first
    reading: str  # `range_policy`, `policy`, `act`, or `memory` for `act` of a bot with one
    misread: tuple[str, ...]  # readings that were dropped, since the bot's play contradicted them
    bets_from: str
    hands: int
    sitting: int  # its length in deals, of two hands each
    rules: Rules
    seed: int
    seconds: float
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool


def probe(
    bot: BotSpec,
    *,
    game: Game = "nolimit",
    hands: int = DEFAULT_HANDS,
    bets_from: str = "preflop",
    holes: int = len(HOLES),
    sitting: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    isolate: Isolate = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> ProbeResult:
    """Play a local best response against a hold'em bot. docs/how-to/probe.md has the details.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    started, streets = perf_counter(), [street.name.lower() for street in STREETS]
    one_of("street", bets_from, streets)
    plan = ProbePlan(
        entrant=isolated([one_entrant(bot)], isolate, debug)[0],
        rules=load_rules(game),
        seed=pick_seed(seed),
        schedule=Schedule.of(hands, 2, sitting, None, 1),
        bets_from=streets.index(bets_from),
        holes=whole("holes", holes, 1, len(HOLES)),
        timeout=positive("timeout", timeout),
    )
    plan.rules.stacks(2)
    workers, misread = 0 if debug else pick_workers(workers), []
    sittings, interrupted = _run(plan, workers, progress)
    while sittings and sittings[-1].misread and (reading := sittings[-1].reading):
        misread.append(reading)
        plan = replace(plan, at_best=READINGS[READINGS.index(reading) + 1])
        sittings, interrupted = ([], True) if interrupted else _run(plan, workers, progress)

    ledger, scale = LineTotals(), 100 / plan.rules.big_blind
    for each in sittings:
        for line, amounts in each.ledger.sums.items():
            ledger.add(*line, amounts)
    rate = score([each.products for each in sittings], scale)
    played = round(sum(each.products[0, 0] for each in sittings))
    faults = tuple(each.fault for each in sittings if each.fault)
    result = ProbeResult(
        name=plan.entrant.name,
        bb_per_100=rate.mean,
        low=rate.low,
        high=rate.high,
        lines=ledger.lines(played, scale) if played else (),
        reading=(sittings[0].reading if sittings else None) or "act",
        misread=tuple(misread),
        bets_from=bets_from,
        hands=played,
        sitting=plan.schedule.sitting,
        rules=plan.rules,
        seed=plan.seed,
        seconds=perf_counter() - started,
        faults=faults,
        disqualified=plan.entrant.name if faults else None,
        interrupted=interrupted,
    )
    if interrupted:
        raise Interrupted(result)
    return result


def _run(
    plan: ProbePlan, workers: int, progress: Progress | None
) -> tuple[list[ProbeSitting], bool]:
    """The sittings up to the first fault or misreading, and whether Ctrl-C was pressed."""
    sittings: list[ProbeSitting] = []
    surprise = np.zeros(SURPRISE_SHAPE)

    def tick(under_way: int) -> None:
        if progress:
            done = 2 * plan.schedule.sitting * len(sittings) + under_way
            progress(min(done, plan.schedule.hands), plan.schedule.hands)

    with Pool(partial(play_sitting, plan), workers) as pool:
        for sitting in pool.results(plan.schedule.sittings, tick):
            sittings.append(sitting)
            surprise += sitting.surprise
            sitting.misread |= belies_its_policy(surprise)
            if sitting.fault or sitting.misread:
                break
    return sittings, pool.interrupted
