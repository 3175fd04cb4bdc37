"""Plays one sitting of one pairing, in a worker. Only its two bots and the seed decide it."""

import random
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from feltwork.arena.croupier import Croupier, deal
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
from feltwork.seeds import BotRng, derive, global_generators
from feltwork.workers.codec import portable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee, Stopped

LOAD_CHECK = -1  # in place of a sitting's number: each bot alone, only to see that it starts
STARTING = "starting up"


@dataclass(frozen=True, kw_only=True)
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
    players: tuple[int, ...]  # two, in the order of their names; one for the roll call


@dataclass(frozen=True, kw_only=True)
class PairingResult:
    """What a fixture came to."""

    fixture: PairingJob
    won: int = 0  # by its first player, from the second
    trials: int = 0
    faults: list[LeagueFault] = field(default_factory=list)
    fault_counts: list[int] = field(default_factory=list)
    forfeit: LeagueFault | None = None
    saved: list[str] = field(default_factory=list)


portable(LeagueFault, Meeting=PairingResult, Fixture=PairingJob)


class _Contestant(Entrant):
    """What would refuse a match, such as a failed import, is here only this bot's fault."""

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        try:
            # A plain Entrant, since it may be sent to a process that has not loaded this module.
            return Entrant(**vars(self)).seat(base, rng, player, referee)
        except InputError as error:
            raise Foul(player, "exception", str(error)) from None


def play_pairing(season: LeaguePlan, fixture: PairingJob, referee: Referee) -> PairingResult:
    bots = tuple(_Contestant(**vars(season.entrants[player])) for player in fixture.players)
    if fixture.sitting == LOAD_CHECK:
        return _load_check(season, fixture, bots[0], referee)
    if isinstance(season.rules, BitRules):
        return _duels(season, season.rules, fixture, bots, referee)
    if isinstance(season.rules, TournamentRules):
        return _sit_and_gos(season, season.rules, fixture, bots, referee)
    return _match(season, season.rules, fixture, bots, referee)


def _load_check(
    season: LeaguePlan, fixture: PairingJob, bot: Entrant, referee: Referee
) -> PairingResult:
    base: type = BitBot if isinstance(season.rules, BitRules) else Bot
    referee.allow(max(LOAD_SECONDS, season.timeout))
    try:
        with suppress(Stopped), global_generators(derive(season.seed, "roll call")):
            bot.seat(base, BotRng(derive(season.seed, "roll call", "bot")), 0, referee)
    except Foul as foul:
        return _forfeited(fixture, LeagueFault(**asdict(foul.fault(bot.name, 1, STARTING))), 0)
    return PairingResult(fixture=fixture)


def _match(
    season: LeaguePlan,
    rules: Rules,
    fixture: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    # Luck stays in: a contest is for the chips, and a correction would take a bot at its word.
    plan = Plan(
        entrants=bots,
        rules=rules,
        seed=season.seed,
        schedule=season.schedule,
        estimator="duplicate",
        timeout=season.timeout,
        on_fault=season.on_fault,
        save=season.save,
    )
    played = play_sitting(plan, Job(fixture.sitting, with_luck=False), referee)
    faults = [LeagueFault(**asdict(f), opponent=_other(bots, f.player)) for f in played.faults]
    return PairingResult(
        fixture=fixture,
        won=int(played.nets[:, 0].sum()),
        trials=len(played.nets),
        faults=faults,
        fault_counts=played.fault_counts,
        forfeit=faults[-1] if played.disqualified else None,
        saved=played.saved,
    )


def _duels(
    season: LeaguePlan,
    rules: BitRules,
    fixture: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    """Two duels side by side, with the cards of one swapped in the other."""
    seed, index = season.seed, fixture.sitting
    deck, number = random.Random(derive(seed, "deck", index)), season.schedule.first_hand(index)
    tables = [
        Croupier(bots, [derive(seed, "bot", index, side, p) for p in range(2)], referee)
        for side in range(2)
    ]
    table = tables[0]
    try:
        with suppress(Stopped), global_generators(derive(seed, "global", index)):
            for table in tables:
                table.seat()
            for dealt in range(season.schedule.length(index)):
                if not referee.report_progress(2 * dealt):
                    raise Stopped
                cards = deal(number, rules, deck)[1]
                for table, held in zip(tables, (cards, cards[::-1]), strict=True):
                    table.play(rules, held)
                    number += 1
            number -= 1
            for table in tables:
                table.finish()
            for foul in referee.unmet_fouls():
                raise foul
    except Foul as foul:
        fault = LeagueFault(
            **asdict(table.fault(foul, number)), opponent=bots[1 - foul.player].name
        )
        return _forfeited(fixture, fault, foul.player)
    scores = tables[0].scores + tables[1].scores
    return PairingResult(fixture=fixture, won=sum(scores), trials=len(scores))


def _sit_and_gos(
    season: LeaguePlan,
    rules: TournamentRules,
    fixture: PairingJob,
    bots: tuple[Entrant, ...],
    referee: Referee,
) -> PairingResult:
    series = Series(
        entrants=bots, rules=rules, seed=season.seed, timeout=season.timeout, save=season.save
    )
    first = fixture.sitting * season.schedule.sitting + 1
    games = range(first, first + season.schedule.length(fixture.sitting))
    outcomes = play_batch(series, Batch(games, (), mirrored=True), referee)
    for outcome in outcomes:
        for fault in outcome.faults:
            forfeit = LeagueFault(**asdict(fault), opponent=_other(bots, fault.player))
            return _forfeited(fixture, forfeit, outcome.disqualified[0])
    return PairingResult(
        fixture=fixture,
        won=sum(
            (o.winnings[0] > o.winnings[1]) - (o.winnings[0] < o.winnings[1]) for o in outcomes
        ),
        trials=len(outcomes),
        saved=[hand for outcome in outcomes for hand in outcome.saved],
    )


def _other(bots: tuple[Entrant, ...], name: str) -> str:
    return bots[bots[0].name == name].name


def _forfeited(fixture: PairingJob, fault: LeagueFault, seat: int) -> PairingResult:
    counts = [int(at == seat) for at in range(len(fixture.players))]
    return PairingResult(fixture=fixture, faults=[fault], fault_counts=counts, forfeit=fault)
