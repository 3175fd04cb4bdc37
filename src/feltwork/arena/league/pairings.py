"""Plays one sitting of one pairing, in a worker. Only its two bots and the seed decide it."""

import random
from dataclasses import asdict, dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork.arena.croupier import Croupier, deal
from feltwork.arena.job import job_scope
from feltwork.arena.league.formats import LeagueRules
from feltwork.arena.league.result import LeagueFault
from feltwork.arena.plan import OnFault, Plan
from feltwork.arena.schedule import Schedule
from feltwork.arena.sitting import play_sitting
from feltwork.arena.sng_games import Batch, Series, play_batch
from feltwork.arena.tally import Job
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, Seated
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.bot import BitBot, Bot
from feltwork.games.rules import Rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.seeds import BotRng, derive
from feltwork.stats.showings import showing_gaps
from feltwork.workers.codec import portable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

LOAD_CHECK = -1  # in place of a sitting's number: each bot alone, only to see that it starts
STARTING = "starting up"


@dataclass(frozen=True)
class LeaguePlan:
    """Everything that decides a league."""

    entrants: tuple[Entrant, ...]
    rules: LeagueRules
    seed: int
    schedule: Schedule
    timeout: float
    on_fault: OnFault
    save: bool


@dataclass(frozen=True)
class PairingJob:
    sitting: int
    players: tuple[int, ...]  # two, in the order of their names; one for the load check
    fresh: bool = False  # played again, on cards that no other table gets


@dataclass(frozen=True, kw_only=True)
class PairingResult:
    """What one sitting of a pairing came to."""

    job: PairingJob = field(metadata={"stored_as": "fixture"})
    won: int = 0  # by its first player, from the second
    trials: int = 0
    faults: list[LeagueFault] = field(default_factory=list)
    fault_counts: list[int] = field(default_factory=list)
    forfeit: LeagueFault | None = None
    saved: list[str] = field(default_factory=list)
    gaps: NDArray[np.float64] | None = None  # `showing_gaps`, if a bot might remember deals


portable(LeagueFault, Meeting=PairingResult, Fixture=PairingJob)


class _Contestant(Entrant):
    """What would refuse a match, such as a failed import, is here only this bot's fault."""

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        try:
            return super().seat(base, rng, player, referee)
        except InputError as error:
            raise Foul("exception", str(error), player=player) from None


def play_pairing(league: LeaguePlan, job: PairingJob, referee: Referee) -> PairingResult:
    bots = tuple(_Contestant(**vars(league.entrants[player])) for player in job.players)
    if job.sitting == LOAD_CHECK:
        return _load_check(league, job, bots[0], referee)
    if job.fresh:
        league = replace(league, seed=derive(league.seed, "fresh", *(bot.name for bot in bots)))
    if isinstance(league.rules, BitRules):
        return _duels(league, league.rules, job, bots, referee)
    if isinstance(league.rules, TournamentRules):
        return _sit_and_gos(league, league.rules, job, bots, referee)
    return _match(league, league.rules, job, bots, referee)


def _load_check(
    league: LeaguePlan, job: PairingJob, bot: Entrant, referee: Referee
) -> PairingResult:
    base: type = BitBot if isinstance(league.rules, BitRules) else Bot
    referee.allow(max(LOAD_SECONDS, league.timeout))
    try:
        with job_scope(referee, derive(league.seed, "roll call")):
            bot.seat(base, BotRng(derive(league.seed, "roll call", "bot")), 0, referee)
    except Foul as foul:
        return _forfeited(job, LeagueFault(**asdict(foul.fault(bot.name, 1, STARTING))), 0)
    return PairingResult(job=job)


def _match(
    league: LeaguePlan,
    rules: Rules,
    job: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    # Luck stays in: a contest is for the chips, and a correction would take a bot at its word.
    plan = Plan(
        bots,
        rules,
        league.seed,
        league.schedule,
        "plain" if job.fresh else "duplicate",
        league.timeout,
        league.on_fault,
        league.save,
        # Later pairings get these deals too, and no wait could hide them from a bot that keeps a
        # file. With none, such a bot gives itself away in its first pairing.
        results_wait=len(league.entrants) == 2,
    )
    played = play_sitting(plan, Job(job.sitting, with_luck=False), referee)
    faults = [LeagueFault(**asdict(f), opponent=_other(bots, f.player)) for f in played.faults]
    return PairingResult(
        job=job,
        won=int(played.nets[:, 0].sum()),
        trials=len(played.nets),
        faults=faults,
        fault_counts=played.fault_counts,
        forfeit=faults[-1] if played.disqualified else None,
        saved=played.saved,
        gaps=_gaps(job, bots, played.nets[:, 0]),
    )


def _duels(
    league: LeaguePlan,
    rules: BitRules,
    job: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    """Two duels side by side, with the cards of one swapped in the other."""
    seed, index = league.seed, job.sitting
    deck, number = random.Random(derive(seed, "deck", index)), league.schedule.first_hand(index)
    tables = [
        Croupier(bots, [derive(seed, "bot", index, side, p) for p in range(2)], referee)
        for side in range(2)
    ]
    table = tables[0]
    try:
        with job_scope(referee, derive(seed, "global", index)):
            for table in tables:
                table.seat()
            for dealt in range(league.schedule.length(index)):
                referee.report_progress(2 * dealt)
                cards = deal(number, rules, deck)[1]
                swapped = deal(number, rules, deck)[1] if job.fresh else cards[::-1]
                for table, held in zip(tables, (cards, swapped), strict=True):
                    table.play(rules, held)
                    number += 1
            number -= 1
            for table in tables:
                table.finish()
    except Foul as foul:
        fault = LeagueFault(
            **asdict(table.fault(foul, number)), opponent=bots[1 - foul.player].name
        )
        return _forfeited(job, fault, foul.player)
    scores = tables[0].scores + tables[1].scores
    by_deal = [score for both in zip(*(t.scores for t in tables), strict=False) for score in both]
    return PairingResult(
        job=job, won=sum(scores), trials=len(scores), gaps=_gaps(job, bots, by_deal)
    )


def _sit_and_gos(
    league: LeaguePlan,
    rules: TournamentRules,
    job: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    series = Series(bots, rules, league.seed, league.timeout, league.save)
    first = job.sitting * league.schedule.sitting + 1
    games = range(first, first + league.schedule.length(job.sitting))
    if job.fresh:
        games = range(2 * games.start - 1, 2 * games.stop - 1)
    outcomes = play_batch(series, Batch(games, (), mirrored=not job.fresh), referee)
    for outcome in outcomes:
        for fault in outcome.faults:
            forfeit = LeagueFault(**asdict(fault), opponent=_other(bots, fault.player))
            return _forfeited(job, forfeit, outcome.disqualified[0])
    leads = [outcome.winnings[0] - outcome.winnings[1] for outcome in outcomes]
    return PairingResult(
        job=job,
        won=int(np.sign(leads).sum()),
        trials=len(outcomes),
        saved=[hand for outcome in outcomes for hand in outcome.saved],
        gaps=_gaps(job, bots, np.sign(leads)),
    )


def _gaps(job: PairingJob, bots: tuple[Entrant, ...], won: ArrayLike) -> NDArray[np.float64] | None:
    """From what the first bot `won` at each showing of each deal, in the order of play."""
    nets = np.asarray(won, np.int64)
    if job.fresh or len(nets) % 2 or all(bot.built_in for bot in bots):
        return None
    return showing_gaps(np.stack([nets, -nets], axis=1).reshape(-1, 2, 2))


def _other(bots: tuple[Entrant, ...], name: str) -> str:
    return next(bot.name for bot in bots if bot.name != name)


def _forfeited(job: PairingJob, fault: LeagueFault, seat: int) -> PairingResult:
    counts = [int(at == seat) for at in range(len(job.players))]
    return PairingResult(job=job, faults=[fault], fault_counts=counts, forfeit=fault)
