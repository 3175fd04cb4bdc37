"""Whether a change to a bot helped."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from time import perf_counter
from typing import Any, Literal, TypeAlias, get_args

from feltwork.analysis.paired import (
    MOST_DIFFERENCES,
    Difference,
    Pair,
    play_bitpoker_pair,
    play_holdem_pair,
)
from feltwork.arena.check import plays_bitpoker
from feltwork.arena.croupier import RulesByRound
from feltwork.arena.plan import MOVE_SECONDS, Estimator, Plan
from feltwork.arena.saving.recording import Recording
from feltwork.arena.saving.repeat import bot_word
from feltwork.arena.schedule import Schedule
from feltwork.arena.tally import Job, Tally
from feltwork.checks import one_of
from feltwork.entrants.entrant import Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants, one_entrant, told_apart
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.hand import Hand
from feltwork.games.presets import Game, load_rules
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.stats.aivat.stated import PolicyUse
from feltwork.stats.plot import check_plot, draw
from feltwork.stats.scoreboard import Scoreboard, Until, read_until
from feltwork.stats.verdict import BIG_BLINDS, POINTS, change_verdict
from feltwork.workers.fault import Fault
from feltwork.workers.referee import Referee

Outcome: TypeAlias = Literal["better", "worse", "undecided"]


@dataclass(frozen=True, kw_only=True)
class CompareResult:
    """`difference` is the new version's rate less the old one's, in `unit`."""

    old: str
    new: str
    against: tuple[str, ...]
    outcome: Outcome
    verdict: str
    shaky: bool
    unit: str
    difference: float
    low: float | None
    high: float | None
    raw_old: float  # each version's own rate, from chips alone
    raw_new: float
    hands: int  # that each version played
    hands_needed: int | None
    differing_hands: int
    first_differences: tuple[Difference, ...]
    game: str
    seconds: float
    seed: int
    sitting: int
    sittings: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    policies: tuple[PolicyUse, ...] = ()  # of the bots that state one
    run: int | None = None  # its id in the store, if it was recorded


def compare(
    old: BotSpec,
    new: BotSpec,
    *,
    against: Iterable[BotSpec],
    game: Game | RulesByRound | None = None,
    hands: int | None = None,
    until: Until = None,
    seed: int | None = None,
    estimator: Estimator = "aivat",
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    plot: str | PathLike[str] | None = None,
    record: bool = False,
    db: str | PathLike[str] | None = None,
    from_hand: int = 1,
    isolate: Isolate = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> CompareResult:
    """Give two versions of a bot the same seats, deals, dice and opponents, in either game.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    started = perf_counter()
    players = isolated(_players(old, new, against), isolate, debug)
    seed, until, workers = pick_seed(seed), read_until(until), pick_workers(workers)
    one_of("estimator", estimator, get_args(Estimator))
    picture = None if plot is None else check_plot(plot)
    if game is None:
        game = BitRules() if plays_bitpoker(players[0]) else "nolimit"
    work: Callable[[Job, Referee], Pair]
    if isinstance(game, BitRules) or callable(game):
        if timeout is not None:
            if callable(game):
                raise InputError("With rules for each round, set the timeout in those rules.")
            game = replace(game, timeout=timeout)
        schedule = Schedule.of(hands, len(players) - 2, sitting, until, from_hand)
        work = partial(play_bitpoker_pair, players, game, schedule, seed)
        title, units, scale = "BitPoker", POINTS, 1.0
    else:
        game = rules = load_rules(game)
        rules.stacks(len(players) - 1)
        schedule = Schedule.of(hands, len(players) - 1, sitting, until, from_hand)
        plan = Plan(
            entrants=tuple(players[1:]),
            rules=rules,
            seed=seed,
            schedule=schedule,
            estimator=estimator,
            timeout=MOVE_SECONDS if timeout is None else timeout,
        )
        work = partial(play_holdem_pair, plan, players[0])
        title, units, scale = str(rules), BIG_BLINDS, 100 / rules.big_blind

    recording = None
    if record or db is not None:
        words = list(map(bot_word, players))
        flags: dict[str, Any] = {"against": words[2:], "hands": hands, "until": until}
        flags |= {"estimator": estimator, "sitting": sitting, "timeout": timeout}
        flags |= {"from_hand": from_hand}
        recording = Recording(db, "compare", players, game, seed, words[:2], **flags)
    board = Scoreboard(1, until)
    tally = Tally(schedule, board, scale, estimator == "aivat")
    old_total = new_total = differing = 0
    differences: list[Difference] = []
    examples: list[tuple[Hand, Hand]] = []
    with closing(tally.run(work, 0 if debug else workers, progress)) as pairs:
        for pair in pairs:
            old_total, new_total = old_total + pair.totals[0], new_total + pair.totals[1]
            differing += pair.differing
            differences = (differences + pair.differences)[:MOST_DIFFERENCES]
            examples = (examples + pair.examples)[:MOST_DIFFERENCES]

    names, change, played = [player.name for player in players], board.lead(), board.rates.hands
    direction: Outcome = "better" if change.mean > 0 else "worse"
    result = CompareResult(
        old=names[0],
        new=names[1],
        against=tuple(names[2:]),
        outcome=direction if change.clear and not tally.disqualified else "undecided",
        verdict=change_verdict(names[0], names[1], board, units, tally.disqualified),
        shaky=board.shaky(),
        unit=units.rate,
        difference=change.mean,
        low=change.low,
        high=change.high,
        raw_old=scale * old_total / max(played, 1),
        raw_new=scale * new_total / max(played, 1),
        hands=played,
        hands_needed=board.hands_needed(),
        differing_hands=differing,
        first_differences=tuple(differences),
        game=title,
        seconds=perf_counter() - started,
        seed=seed,
        sitting=schedule.sitting,
        sittings=board.rates.samples,
        faults=tuple(tally.faults),
        disqualified=tally.disqualified,
        interrupted=tally.interrupted,
        policies=tally.trust.uses,
    )
    if recording:
        for found, (before, after) in zip(differences, examples, strict=False):
            recording.point_to(before, f"hand {found.hand:,}, old: {found.old}")
            recording.point_to(after, f"hand {found.hand:,}, new: {found.new}")
        result = recording.finish(result, board.curve())
    if picture:
        draw(picture, title, [f"{names[1]} less {names[0]}"], board.curve(), units)
    if result.interrupted:
        raise Interrupted(result)
    return result


def _players(old: BotSpec, new: BotSpec, against: Iterable[BotSpec]) -> list[Entrant]:
    versions = told_apart([one_entrant(old), one_entrant(new)])
    if versions[0].name == versions[1].name:
        tagged = zip(versions, ("old", "new"), strict=True)
        versions = [replace(bot, name=f"{bot.name} ({tag})") for bot, tag in tagged]
    players = entrants(against, seated=versions)
    if len(players) == 2:
        raise InputError("Name at least one bot to play against.")
    return players
