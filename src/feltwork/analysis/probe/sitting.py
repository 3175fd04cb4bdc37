"""Plays one sitting of a hold'em probe, in a worker."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from feltwork.analysis.probe.hand import USUAL_WEIGHTS, ProbedHand
from feltwork.analysis.probe.lines import LineTotals
from feltwork.analysis.probe.target_bot import SURPRISE_SHAPE, Misread, Reading, TargetBot, Unstated
from feltwork.arena.hand_loop import describe_spot
from feltwork.arena.job import job_scope
from feltwork.arena.schedule import Schedule
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLE_CLASSES, HOLES
from feltwork.cards.preflop import preflop_table
from feltwork.entrants.entrant import Entrant
from feltwork.games.rules import Rules
from feltwork.games.table import Table
from feltwork.models.model import Floats
from feltwork.seeds import derive
from feltwork.workers.codec import portable
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee

NAME = "probe"
COLUMNS = 2 + len(USUAL_WEIGHTS)  # of a hand: 1, what it won, and each luck


@dataclass(frozen=True)
class ProbePlan:
    entrant: Entrant
    rules: Rules
    seed: int
    schedule: Schedule
    bets_from: int
    holes: int
    timeout: float


@dataclass(frozen=True)
class ProbeJob:
    index: int
    at_best: Reading  # the more telling ways to read the bot have failed


@dataclass
class ProbeSitting:
    products: Floats = field(default_factory=lambda: np.zeros((COLUMNS, COLUMNS)))
    surprise: Floats = field(default_factory=lambda: np.zeros(SURPRISE_SHAPE))
    line_totals: LineTotals = field(default_factory=LineTotals)
    reading: Reading | None = None
    misread: bool = False
    unstated: bool = False
    fault: Fault | None = None


portable(ProbeSitting, LineTotals)


def play_sitting(plan: ProbePlan, job: ProbeJob, referee: Referee) -> ProbeSitting:
    index = job.index
    sitting, table, number = ProbeSitting(), None, plan.schedule.first_hand(index)
    rng = np.random.default_rng(derive(plan.seed, "probe", index))
    try:
        with job_scope(referee, derive(plan.seed, "global", index)):
            seed = derive(plan.seed, "bot", index)
            target = TargetBot(plan.entrant, job.at_best, seed, plan.timeout, referee)
            sitting.reading, sitting.surprise = target.reading, target.surprise
            for done, table in enumerate(_tables(plan, index)):
                referee.report_progress(done)
                hand = ProbedHand(table, done % 2, target, plan.holes, rng)
                hand.play(plan.bets_from, sitting.line_totals)
                row = np.array([1, hand.won, *hand.luck.flat])
                sitting.products += np.outer(row, row)
                number += 1
    except Misread:
        sitting.misread = True
    except Unstated:
        sitting.unstated = True
    except Foul as foul:
        refuse_if_unfit(foul)
        sitting.fault = foul.fault(plan.entrant.name, number, _spot(plan, table))
    return sitting


def _tables(plan: ProbePlan, index: int) -> Iterator[Table]:
    """The probe takes each seat in turn."""
    rng, name = np.random.default_rng(derive(plan.seed, "deck", index)), plan.entrant.name
    stacks, names = plan.rules.stacks(2)[::-1], (NAME if name != NAME else f"{NAME}#2", name)
    setups = plan.rules.setup(stacks), plan.rules.setup(stacks[::-1])
    deals = plan.schedule.length(index)
    for pair in zip(_spread(deals, rng), _spread(deals, rng), strict=True):
        for seat, own in enumerate(pair):
            rest = tuple(DECK[card] for card in rng.permutation(len(DECK)) if card not in own)
            order = -1 if seat else 1
            yield Table(setups[seat], names[::order], (own, rest[:2])[::order], rest[2:7])


def _spread(deals: int, rng: np.random.Generator) -> list[Cards]:
    """Holes in random order, one from each band of strength: no sitting is dealt better ones."""
    ranked = np.array(preflop_table())[HOLE_CLASSES, 0].argsort(kind="stable")
    places = (rng.permutation(deals) * len(HOLES) + rng.integers(len(HOLES), size=deals)) // deals
    return [HOLES[hole] for hole in ranked[places]]


def _spot(plan: ProbePlan, table: Table | None) -> str:
    if table is None:
        return "starting up"
    if table.turn < 0:
        return "after the betting"
    own = table.names[table.turn] == plan.entrant.name
    return describe_spot(table.view()) if own else "while the probe was to move"
