"""Plays one sitting of one pairing or table, in a worker. Only its bots and the seed decide it."""

import random
from dataclasses import asdict, dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from feltwork.arena.croupier import Croupier, deal
from feltwork.arena.job import job_scope
from feltwork.arena.league.formats import LeagueRules, format_of
from feltwork.arena.league.result import LeagueFault
from feltwork.arena.league.seen import Seen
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
    seats: int = 2
    keeps_seen: bool = False  # each player's own view of its hands, and its time used
    deals: int | None = None  # the seed of larger tables' deals, if not `seed`


@dataclass(frozen=True)
class PairingJob:
    sitting: int
    players: tuple[int, ...]  # clockwise, or two in the order of their names; one for a load check
    fresh: bool = False  # played again, on cards that no other table gets
    seed: int | None = field(default=None, compare=False)  # if not the league's
    schedule: Schedule | None = None  # likewise; that of larger tables changes at a forfeit


@dataclass(frozen=True, kw_only=True)
class PairingResult:
    """What one sitting of a pairing came to."""

    job: PairingJob = field(metadata={"stored_as": "fixture"})
    won: int = 0  # by its first player
    nets: list[int] = field(default_factory=list)  # by player
    trials: int = 0
    faults: list[LeagueFault] = field(default_factory=list)
    fault_counts: list[int] = field(default_factory=list)
    forfeit: LeagueFault | None = None
    saved: list[str] = field(default_factory=list)
    gaps: NDArray[np.float64] | None = None  # `showing_gaps`, if a bot might remember deals
    seen: list[bytes] = field(default_factory=list)  # by player, as `Seen.packed`
    seconds: list[float | None] = field(default_factory=list)  # by player, if it was timed
    kept: bool = False  # from an earlier run


@dataclass(frozen=True, kw_only=True)
class KeptJob(PairingJob):
    """A sitting that an earlier run has played."""

    result: PairingResult


portable(LeagueFault, Schedule, Meeting=PairingResult, Fixture=PairingJob)


class _Contestant(Entrant):
    """What would refuse a match, such as a failed import, is here only this bot's fault."""

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        try:
            return super().seat(base, rng, player, referee)
        except InputError as error:
            raise Foul("exception", str(error), player=player) from None


def unread_fault(name: str, why: str) -> LeagueFault:
    """The forfeit of a bot whose files cannot be read."""
    return LeagueFault(player=name, hand=1, kind="exception", message=why, spot=STARTING)


def play_pairing(league: LeaguePlan, job: PairingJob, referee: Referee) -> PairingResult:
    if isinstance(job, KeptJob):
        return job.result
    bots = tuple(_Contestant(**vars(league.entrants[player])) for player in job.players)
    if job.sitting == LOAD_CHECK:
        return _load_check(league, job, bots[0], referee)
    names, seed = [bot.name for bot in bots], league.seed if job.seed is None else job.seed
    if job.fresh:
        seed = derive(seed, "fresh", *names)
    league = replace(league, seed=seed, schedule=job.schedule or league.schedule)
    seen = Seen(names) if league.keeps_seen else None
    if isinstance(league.rules, BitRules):
        result = _duels(league, league.rules, job, bots, referee, seen)
    elif isinstance(league.rules, TournamentRules):
        result = _sit_and_gos(league, league.rules, job, bots, referee, seen)
    else:
        result = _match(league, league.rules, job, bots, referee, seen)
    if not seen:
        return result
    seconds = [referee.seconds_used(bot.name) if bot.apart else None for bot in bots]
    return replace(result, seen=seen.packed(), seconds=seconds)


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
    seen: Seen | None,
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
        results_wait=len(league.entrants) == 2 or league.seats > 2,
        on_hand=seen.add_hand if seen else None,
        shuffles_seats=job.schedule is None,
    )
    played = play_sitting(plan, Job(job.sitting, with_luck=False), referee)
    faults = [LeagueFault(**asdict(f), opponent=_others(bots, f.player)) for f in played.faults]
    return replace(
        _scored(job, bots, played.nets),
        faults=faults,
        fault_counts=played.fault_counts,
        forfeit=faults[-1] if played.disqualified else None,
        saved=played.saved,
    )


def _duels(
    league: LeaguePlan,
    rules: BitRules,
    job: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
    seen: Seen | None,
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
                    game = table.play(rules, held)
                    if seen:
                        seen.add_round(game, table.answers, number)
                    number += 1
            number -= 1
            for table in tables:
                table.finish()
    except Foul as foul:
        fault = LeagueFault(
            **asdict(table.fault(foul, number)), opponent=bots[1 - foul.player].name
        )
        return _forfeited(job, fault, foul.player)
    by_deal = [score for both in zip(*(t.scores for t in tables), strict=False) for score in both]
    return _scored(job, bots, np.outer(np.array(by_deal, np.int64), [1, -1]))


def _sit_and_gos(
    league: LeaguePlan,
    rules: TournamentRules,
    job: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
    seen: Seen | None,
) -> PairingResult:
    seats = len(bots)
    if len(rules.prizes or ()) > seats:  # forfeits have left fewer players than prizes
        rules = replace(rules, prizes=None)
    on_hand = seen.add_hand if seen else None
    series = Series(bots, rules, league.seed, league.timeout, league.save, on_hand)
    before = job.sitting * league.schedule.sitting
    each = seats if job.fresh else 1  # games of their own, in place of one game's rotations
    games = range(each * before + 1, each * (before + league.schedule.length(job.sitting)) + 1)
    outcomes = play_batch(series, Batch(games, (), 1 if job.fresh else seats), referee)
    for outcome in outcomes:
        for fault in outcome.faults:
            forfeit = LeagueFault(**asdict(fault), opponent=_others(bots, fault.player))
            return _forfeited(job, forfeit, outcome.disqualified[0])
    prizes = np.array([outcome.winnings for outcome in outcomes]).reshape(-1, seats)
    parts = format_of(rules, league.seats).parts
    nets = np.rint((prizes / rules.buy_in - 1) * parts).astype(np.int64)
    saved = [hand for outcome in outcomes for hand in outcome.saved]
    return replace(_scored(job, bots, nets), saved=saved)


def _scored(job: PairingJob, bots: tuple[Entrant, ...], nets: NDArray[np.int64]) -> PairingResult:
    """From the winnings at each showing of each deal, in the order of play, and by player."""
    seats, totals = len(bots), nets.sum(axis=0).tolist()
    tested = not (job.fresh or len(nets) % seats or all(bot.built_in for bot in bots))
    gaps = showing_gaps(nets.reshape(-1, seats, seats)) if tested else None
    return PairingResult(job=job, won=totals[0], nets=totals, trials=len(nets), gaps=gaps)


def _others(bots: tuple[Entrant, ...], name: str) -> str:
    return ", ".join(bot.name for bot in bots if bot.name != name)


def _forfeited(job: PairingJob, fault: LeagueFault, seat: int) -> PairingResult:
    counts = [int(at == seat) for at in range(len(job.players))]
    return PairingResult(job=job, faults=[fault], fault_counts=counts, forfeit=fault)
