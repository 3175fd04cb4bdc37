"""A hold'em match for 2 to 10 bots."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from feltwork.arena.first_showings import FirstShowings, memory_warning
from feltwork.arena.plan import MOVE_SECONDS, Estimator, OnFault, Plan
from feltwork.arena.pooling import PooledResult, pools_of, sides_of
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.saving.recording import thinned
from feltwork.arena.schedule import Schedule
from feltwork.arena.sitting import play_sitting
from feltwork.arena.tally import Sitting, Tally
from feltwork.entrants.entrant import notes_on_rules
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.stats.aivat.stated import PolicyUse
from feltwork.stats.plot import check_plot, draw
from feltwork.stats.scoreboard import Scoreboard, Until, read_until
from feltwork.stats.showings import showing_gaps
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
class MatchResult(Reported):
    """The result of a hold'em match.

    Attributes:
        players: each with its `name`, `chips`, `bb_per_100` with luck taken out, the `low` and
            `high` of a 95% confidence interval, and the same from raw chips.
        verdict: the result in one sentence.
        decided: whether the leader is ahead beyond chance. Copies of a bot count as one.
        shaky: whether a few huge pots make the interval untrustworthy.
        hands: how many were played.
        hands_needed: about how many hands in all would decide it, if it is still open.
        corrected_hands: those with their luck taken out.
        seconds: the time taken.
        seed: repeats the run.
        rules: those that were played.
        estimator: how luck was taken out.
        sitting: the length of a sitting, in deals.
        sittings: how many were played. Each is one sample for the intervals.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        policies: for each bot that states its policy, whether that was used to take luck out.
        run: its id in the store, if it was recorded.
        curve: up to 100 points of the winnings over time, as in a `Run`.
        remembers: a bot that remembers deals, so that only first showings count.
        pooled: as `players`, but with one `PooledResult` for all the copies of a bot.
        notes: sentences on rules that are far from those that `nash` was solved for.
    """

    _LISTED = "players"

    players: tuple[PlayerResult, ...]
    verdict: str
    decided: bool
    shaky: bool
    hands: int
    hands_needed: int | None
    corrected_hands: int
    seconds: float
    seed: int
    rules: Rules
    estimator: str
    sitting: int
    sittings: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    policies: tuple[PolicyUse, ...] = ()
    run: int | None = None
    curve: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    remembers: str | None = None
    pooled: tuple[PooledResult, ...] = ()
    notes: tuple[str, ...] = ()


@explains_options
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
    """Play hold'em bots against each other, and return a `MatchResult` that says who wins.

    Args:
        bots: 2 to 10, each a name, a file, a class, an instance, a function of a view or a
            partial. `3xrock` seats three of one.
        game: a preset's name, a rules file, or `Rules`.
        hands: in all, rounded up to whole rotations of the seats. By default, 20,000.
        until: stop once the result is `decided`, or at this margin in bb/100 either way.
            `hands` is then the cap, by default 2,000,000.
        estimator: how luck is taken out: `aivat`, `duplicate` (the same deals in each seat), or
            `plain` (not at all).
        save: a .phhs file for the hands.
        plot: a .png, .svg or .pdf file for the winnings over time.
    """
    options = RunOptions.among(locals())
    players, rules, until = options.isolated(entrants(bots)), load_rules(game), read_until(until)
    rules.stacks(len(players))
    schedule = Schedule.of(hands, len(players), sitting, until, from_hand)
    picture = None if plot is None else check_plot(plot)
    flags: dict[str, Any] = {"hands": hands, "until": until, "estimator": estimator}
    flags |= {"sitting": sitting, "timeout": timeout, "on_fault": on_fault, "from_hand": from_hand}
    keeps_hands = save is not None or options.recorded
    settings = {**flags, **schedule.settings, "save": keeps_hands, **asdict(rules)}
    with RunLoop("match", options, players, settings) as run:
        plan = Plan(players, rules, run.seed, schedule, estimator, timeout, on_fault, keeps_hands)
        run.record(rules, **flags)
        tally = _MatchTally(plan, until)
        run.run_jobs(partial(play_sitting, plan), tally, save, store_hands=True)
        board = tally.trusted_board()
        then = partial(_plot, picture, plan, board) if picture else None
        return run.finish(_result(plan, tally, run), board.curve(), then)


class _MatchTally(Tally[Sitting]):
    def __init__(self, plan: Plan, until: Until) -> None:
        board = Scoreboard(plan.seats, until, sides_of(plan.entrants).values())
        scale = 100 / plan.rules.big_blind
        super().__init__(plan.schedule, board, scale, plan.estimator == "aivat")
        self.chips, self.fault_counts = [0] * plan.seats, [0] * plan.seats
        suspects = {at: bot.name for at, bot in enumerate(plan.entrants) if not bot.built_in}
        if suspects and plan.estimator != "plain":
            self.first_showings = FirstShowings(board, scale, suspects)

    def add(self, sitting: Sitting) -> bool:
        for player, net in enumerate(sitting.nets.sum(axis=0).tolist()):
            self.chips[player] += net
            self.fault_counts[player] += sitting.fault_counts[player]
        if self.first_showings and len(sitting.nets):
            seats = self.schedule.width
            showings = sitting.nets.reshape(-1, seats, seats)
            self.first_showings.add(showing_gaps(showings), showings[:, 0], len(sitting.nets))
        return super().add(sitting)


def _plot(picture: Path, plan: Plan, board: Scoreboard) -> None:
    names, title = [entrant.name for entrant in plan.entrants], str(plan.rules)
    if plan.seats == 2:  # the second line would only mirror the first
        names, title = names[:1], f"{names[0]} against {names[1]}: {title}"
    draw(picture, title, names, board.curve(), BIG_BLINDS)


def _figures(tally: _MatchTally, players: tuple[int, ...]) -> dict[str, Any]:
    """The fields that the result of a player and that of a pool have in common."""
    rate, raw = tally.trusted_board().rates.of(players), tally.board.raw.of(players)
    return {
        "chips": sum(tally.chips[player] for player in players),
        "bb_per_100": rate.mean,
        "low": rate.low,
        "high": rate.high,
        "raw_bb_per_100": raw.mean,
        "raw_low": raw.low,
        "raw_high": raw.high,
        "fault_count": sum(tally.fault_counts[player] for player in players),
    }


def _result(plan: Plan, tally: _MatchTally, run: RunLoop) -> MatchResult:
    board, names = tally.trusted_board(), [entrant.name for entrant in plan.entrants]
    remembers = tally.remembers()
    players = [
        PlayerResult(
            name=name,
            variance_ratio=None if remembers else board.variance_ratio(player),
            **_figures(tally, (player,)),
        )
        for player, name in enumerate(names)
    ]
    pooled = [
        PooledResult(name=name, copies=tuple(names[at] for at in copies), **_figures(tally, copies))
        for name, copies in pools_of(plan.entrants)
    ]
    sides = list(sides_of(plan.entrants))
    return MatchResult(
        players=tuple(players),
        pooled=tuple(pooled),
        notes=notes_on_rules(plan.entrants, plan.rules, plan.seats),
        verdict=verdict(sides, board, BIG_BLINDS, tally.disqualified) + memory_warning(remembers),
        remembers=remembers,
        decided=board.lead().clear and not tally.disqualified,
        shaky=board.shaky(),
        hands=board.rates.hands,
        hands_needed=board.hands_needed(),
        corrected_hands=0 if remembers else max(tally.luck.hands, tally.policies.hands),
        policies=() if remembers else tally.policies.uses,
        seconds=run.checkpoint.seconds,
        seed=plan.seed,
        rules=plan.rules,
        estimator=plan.estimator,
        sitting=plan.schedule.sitting,
        sittings=board.rates.samples,
        faults=tuple(tally.faults),
        disqualified=tally.disqualified,
        interrupted=run.interrupted,
        curve=tuple(thinned(board.curve())),
    )
