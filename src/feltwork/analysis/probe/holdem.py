"""A probe of a heads-up hold'em bot."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np

from feltwork.analysis.probe.lines import BettingLine, LineTotals
from feltwork.analysis.probe.score import score
from feltwork.analysis.probe.sitting import ProbeJob, ProbePlan, ProbeSitting, play_sitting
from feltwork.analysis.probe.target_bot import READINGS, SURPRISE_SHAPE, Reading
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.arena.run_loop import RunLoop, Totals
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.schedule import Schedule
from feltwork.cards.holes import HOLES
from feltwork.checks import one_of, positive, whole
from feltwork.entrants.entrant import notes_on_rules
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.games.event import STREETS
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.stats.aivat.drift import strays
from feltwork.workers.fault import Fault

DEFAULT_HANDS = 2_000
_STREET_NAMES = [street.name.lower() for street in STREETS]


@dataclass(frozen=True, kw_only=True)
class ProbeResult(Reported):
    """What a local best response wins from a bot. A true best response wins at least as much.

    Attributes:
        name: the bot's.
        bb_per_100: what the probe wins, in big blinds per 100 hands.
        low: the lower end of its 95% confidence interval, or None after too little play.
        high: the upper end.
        lines: the betting lines and what each gains, the best first.
        reading: how the bot's range was read: `range_policy`, `policy`, `act`, or `memory` for
            `act` of a bot with one.
        misread: readings that were dropped, since the bot's play contradicted them.
        bets_from: the first street on which the probe bets.
        hands: how many were played.
        sitting: the length of a sitting, in deals of two hands each.
        rules: those that were played.
        seed: repeats the run.
        seconds: the time taken.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        unstated: readings that were dropped, since they were None at some spot.
        notes: sentences on rules that are far from those that `nash` was solved for.
    """

    _LISTED = "lines"

    name: str
    bb_per_100: float
    low: float | None
    high: float | None
    lines: tuple[BettingLine, ...]
    reading: str
    misread: tuple[str, ...]
    bets_from: str
    hands: int
    sitting: int
    rules: Rules
    seed: int
    seconds: float
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    unstated: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@explains_options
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
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> ProbeResult:
    """Play a local best response against a hold'em bot, heads-up, and return a `ProbeResult`.

    What it wins is a lower bound on the bot's exploitability.

    Args:
        bot: as `match` takes one.
        game: as for `match`.
        hands: in all, half in each seat.
        bets_from: the street before which the probe only checks and calls.
        holes: how many of the 1,326 the bot is asked about. Fewer suit a slow bot.
    """
    options = RunOptions.among(locals())
    one_of("street", bets_from, _STREET_NAMES)
    players, rules = options.isolated([one_entrant(bot)]), load_rules(game)
    rules.stacks(2)
    schedule = Schedule.of(hands, 2, sitting, None, 1)
    holes, timeout = whole("holes", holes, 1, len(HOLES)), positive("timeout", timeout)
    settings = {"bets_from": bets_from, "holes": holes, "timeout": timeout, **asdict(rules)}
    with RunLoop("probe", options, players, settings | schedule.settings) as run:
        plan = ProbePlan(
            players[0], rules, run.seed, schedule, _STREET_NAMES.index(bets_from), holes, timeout
        )
        totals = _ProbeTotals(schedule)
        run.run_jobs(partial(play_sitting, plan), totals)
        return run.finish(_result(plan, totals, run))


class _ProbeTotals(Totals[ProbeJob, ProbeSitting]):
    """If a way of reading the bot fails, all starts again with the next."""

    def __init__(self, schedule: Schedule) -> None:
        self.sittings: list[ProbeSitting] = []
        self.misread: list[Reading] = []
        self.unstated: list[Reading] = []
        self._at_best = READINGS[0]
        self._schedule, self._surprise = schedule, np.zeros(SURPRISE_SHAPE)

    def jobs(self) -> Iterator[ProbeJob]:
        if not any(sitting.fault for sitting in self.sittings):
            yield from (
                ProbeJob(i, self._at_best) for i in self._schedule.sittings[len(self.sittings) :]
            )

    def progress(self) -> tuple[int, int]:
        return 2 * self._schedule.sitting * len(self.sittings), self._schedule.hands

    def add(self, sitting: ProbeSitting) -> bool:
        self._surprise += sitting.surprise
        misread = sitting.misread or strays(*self._surprise)
        if sitting.reading and (misread or sitting.unstated):
            (self.misread if misread else self.unstated).append(sitting.reading)
            self._at_best = READINGS[READINGS.index(sitting.reading) + 1]
            self.sittings, self._surprise = [], np.zeros(SURPRISE_SHAPE)
            return False
        self.sittings.append(sitting)
        return not sitting.fault


def _result(plan: ProbePlan, totals: _ProbeTotals, run: RunLoop) -> ProbeResult:
    sittings = totals.sittings
    line_totals, scale = LineTotals(), 100 / plan.rules.big_blind
    for each in sittings:
        for line, amounts in each.line_totals.sums.items():
            line_totals.add(*line, amounts)
    rate = score([each.products for each in sittings], scale)
    played = round(sum(each.products[0, 0] for each in sittings))
    faults = tuple(each.fault for each in sittings if each.fault)
    return ProbeResult(
        name=plan.entrant.name,
        bb_per_100=rate.mean,
        low=rate.low,
        high=rate.high,
        lines=line_totals.lines(played, scale) if played else (),
        reading=(sittings[0].reading if sittings else None) or "act",
        misread=tuple(totals.misread),
        unstated=tuple(totals.unstated),
        notes=notes_on_rules([plan.entrant], plan.rules, 2),
        bets_from=_STREET_NAMES[plan.bets_from],
        hands=played,
        sitting=plan.schedule.sitting,
        rules=plan.rules,
        seed=plan.seed,
        seconds=run.checkpoint.seconds,
        faults=faults,
        disqualified=plan.entrant.name if faults else None,
        interrupted=run.interrupted,
    )
