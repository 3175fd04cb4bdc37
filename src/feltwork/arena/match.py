"""A hold'em match for 2 to 10 bots."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from feltwork.arena.executor import open_executor
from feltwork.arena.plan import MOVE_SECONDS, Estimator, OnFault, Plan
from feltwork.arena.saving.checkpoint import Checkpoint, State
from feltwork.arena.saving.recording import Recording, thinned
from feltwork.arena.schedule import Schedule
from feltwork.arena.sitting import play_sitting
from feltwork.arena.tally import Tally
from feltwork.entrants.entrant import isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.history.phh.writer import PhhsWriter
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed
from feltwork.stats.aivat.stated import PolicyUse
from feltwork.stats.plot import check_plot, draw
from feltwork.stats.scoreboard import Scoreboard, Until, read_until
from feltwork.stats.verdict import BIG_BLINDS, verdict
from feltwork.workers.fault import Fault


@dataclass(frozen=True, kw_only=True)
class PlayerResult:
    """`low` and `high` bound a 95% interval, and are None if there was too little play for one."""

    name: str
    chips: int
    bb_per_100: float
    low: float | None
    high: float | None
    raw_bb_per_100: float  # from each hand's chips alone, as if hands were independent
    raw_low: float | None
    raw_high: float | None
    variance_ratio: float | None  # how many times more hands raw chips would need
    fault_count: int


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    players: tuple[PlayerResult, ...]
    verdict: str
    decided: bool
    shaky: bool  # a few huge pots make the interval untrustworthy
    hands: int
    hands_needed: int | None
    corrected_hands: int  # those with their luck taken out
    seconds: float
    seed: int
    rules: Rules
    estimator: str
    sitting: int  # its length in deals
    sittings: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    policies: tuple[PolicyUse, ...] = ()  # of the bots that state one
    run: int | None = None  # its id in the store, if it was recorded
    curve: tuple[dict[str, Any], ...] = field(default=(), repr=False)  # as in a `Run`


def match(
    bots: Iterable[BotSpec],
    *,
    game: Game = "nolimit",
    hands: int | None = None,
    until: Until = None,
    seed: int | None = None,
    estimator: Estimator = "aivat",
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    on_fault: OnFault = "disqualify",
    save: str | PathLike[str] | None = None,
    record: bool = False,
    db: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    from_hand: int = 1,
    isolate: Isolate = False,
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> MatchResult:
    """Play the bots against each other, and say who wins. docs/how-to/matches.md has the details.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    record = record or db is not None
    players = tuple(isolated(entrants(bots), isolate, debug, resume))
    rules, until = load_rules(game), read_until(until)
    rules.stacks(len(players))
    plan = Plan(
        entrants=players,
        rules=rules,
        seed=pick_seed(seed),
        schedule=Schedule.of(hands, len(players), sitting, until, from_hand),
        estimator=estimator,
        timeout=timeout,
        on_fault=on_fault,
        save=save is not None or record,
    )
    picture, schedule = None if plot is None else check_plot(plot), plan.schedule
    flags: dict[str, Any] = {"hands": hands, "until": until, "estimator": estimator}
    flags |= {"sitting": sitting, "timeout": timeout, "on_fault": on_fault, "from_hand": from_hand}
    settings = flags | {"hands": schedule.deals * plan.seats, "sitting": schedule.sitting}
    settings |= {"save": plan.save, **asdict(rules)}
    checkpoint = Checkpoint("match", players, seed, settings, state, resume)
    plan = replace(plan, seed=checkpoint.seed)
    recording = Recording(db, "match", players, rules, plan.seed, **flags) if record else None
    if recording:
        recording.follow(checkpoint)
    board = Scoreboard(plan.seats, until)
    tally = Tally(schedule, board, 100 / rules.big_blind, estimator == "aivat")
    chips, fault_counts = [0] * plan.seats, [0] * plan.seats
    with checkpoint:
        with ExitStack() as stack:
            file = None if save is None else stack.enter_context(PhhsWriter(save))
            venue = stack.enter_context(open_executor(workers, cluster, debug))
            run = tally.run(partial(play_sitting, plan), venue, progress, checkpoint)
            for played in stack.enter_context(closing(run)):
                for player, net in enumerate(played.nets.sum(axis=0).tolist()):
                    chips[player] += net
                    fault_counts[player] += played.fault_counts[player]
                if file:
                    file.write(played.saved)
                if recording:
                    recording.write(played.saved)

        result = _result(plan, tally, chips, fault_counts, checkpoint.seconds)
        if recording:
            result = recording.finish(result, board.curve())
        if picture:
            _plot(picture, plan, board)
        if result.interrupted:
            raise Interrupted(result)
    return result


def _plot(picture: Path, plan: Plan, board: Scoreboard) -> None:
    names, title = [entrant.name for entrant in plan.entrants], str(plan.rules)
    if plan.seats == 2:  # the second line would only mirror the first
        names, title = names[:1], f"{names[0]} against {names[1]}: {title}"
    draw(picture, title, names, board.curve(), BIG_BLINDS)


def _result(
    plan: Plan, tally: Tally, chips: list[int], fault_counts: list[int], seconds: float
) -> MatchResult:
    board, names = tally.board, [entrant.name for entrant in plan.entrants]
    players = []
    for player, name in enumerate(names):
        rate, raw = board.rates.of(player), board.raw.of(player)
        players.append(
            PlayerResult(
                name=name,
                chips=chips[player],
                bb_per_100=rate.mean,
                low=rate.low,
                high=rate.high,
                raw_bb_per_100=raw.mean,
                raw_low=raw.low,
                raw_high=raw.high,
                variance_ratio=board.variance_ratio(player),
                fault_count=fault_counts[player],
            )
        )
    return MatchResult(
        players=tuple(players),
        verdict=verdict(names, board, BIG_BLINDS, tally.disqualified),
        decided=board.lead().clear and not tally.disqualified,
        shaky=board.shaky(),
        hands=board.rates.hands,
        hands_needed=board.hands_needed(),
        corrected_hands=max(tally.luck.hands, tally.trust.hands),
        policies=tally.trust.uses,
        seconds=seconds,
        seed=plan.seed,
        rules=plan.rules,
        estimator=plan.estimator,
        sitting=plan.schedule.sitting,
        sittings=board.rates.samples,
        faults=tuple(tally.faults),
        disqualified=tally.disqualified,
        interrupted=tally.interrupted,
        curve=tuple(thinned(board.curve())),
    )
