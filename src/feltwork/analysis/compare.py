"""Whether a change to a bot helped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from os import PathLike
from typing import Any, Literal, TypeAlias, get_args

from feltwork.analysis.paired import (
    GAP_TESTS,
    MOST_DIFFERENCES,
    Difference,
    Pair,
    play_bitpoker_pair,
    play_holdem_pair,
)
from feltwork.arena.checking.check import plays_bitpoker
from feltwork.arena.croupier import RulesByRound
from feltwork.arena.first_showings import FirstShowings, memory_warning
from feltwork.arena.plan import MOVE_SECONDS, Estimator, Plan
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.saving.repeat import bot_word
from feltwork.arena.schedule import Schedule
from feltwork.arena.tally import Job, Tally
from feltwork.checks import one_of
from feltwork.entrants.entrant import Entrant, notes_on_rules
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants, one_entrant, told_apart
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.hand import Hand
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.machine import Progress
from feltwork.results import Reported
from feltwork.stats.aivat.stated import PolicyUse
from feltwork.stats.plot import check_plot, draw
from feltwork.stats.scoreboard import Scoreboard, Until, read_until
from feltwork.stats.verdict import BIG_BLINDS, POINTS, Units, change_verdict
from feltwork.workers.fault import Fault
from feltwork.workers.referee import Referee

Outcome: TypeAlias = Literal["better", "worse", "undecided"]


@dataclass(frozen=True, kw_only=True)
class CompareResult(Reported):
    """Whether a change to a bot helped.

    Attributes:
        old: the first version's name.
        new: the second's.
        against: the opponents' names.
        outcome: `better`, `worse` or `undecided`.
        verdict: the result in one sentence.
        shaky: whether a few huge pots make the interval untrustworthy.
        unit: of the rates: bb/100, or points a round.
        difference: the new version's rate less the old one's.
        low: the lower end of its 95% confidence interval, or None after too little play.
        high: the upper end.
        raw_old: the old version's own rate, from chips alone.
        raw_new: the new one's.
        hands: how many each version played.
        hands_needed: about how many hands in all would decide it, if it is still open.
        differing_hands: those in which they chose differently.
        first_differences: the first five of those, each with the spot and both choices.
        game: the rules, in words.
        seconds: the time taken.
        seed: repeats the run.
        sitting: the length of a sitting, in deals.
        sittings: how many were played. Each is one sample for the intervals.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        policies: for each bot that states its policy, whether that was used to take luck out.
        run: its id in the store, if it was recorded.
        remembers: a bot that remembers deals, so that only first showings count.
        notes: sentences on rules that are far from those that `nash` was solved for.
    """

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
    raw_old: float
    raw_new: float
    hands: int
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
    policies: tuple[PolicyUse, ...] = ()
    run: int | None = None
    remembers: str | None = None
    notes: tuple[str, ...] = ()


@explains_options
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
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> CompareResult:
    """Give two versions of a bot the same seats, deals, random numbers and opponents.

    Returns a `CompareResult` with the difference between their rates, and its 95% interval.

    Args:
        old: the version to beat, as `match` takes a bot.
        new: the changed version.
        against: the opponents. At hold'em they share a table, and at BitPoker each has a duel.
        game: as for `match`, or as `rules` for `duel`. By default, the bots' own game.
        hands: the hands or rounds for each version. By default, 20,000.
        until: stop once the result is `decided`, or at this margin either way.
        estimator: how luck is taken out, as for `match`.
        plot: a .png, .svg or .pdf file for the difference over time.
    """
    options = RunOptions.among(locals())
    players, until = options.isolated(_players(old, new, against)), read_until(until)
    one_of("estimator", estimator, get_args(Estimator))
    picture = None if plot is None else check_plot(plot)
    rules = _rules(game, players[0], timeout)
    if isinstance(rules, Rules):
        rules.stacks(width := len(players) - 1)
        title, units, scale = str(rules), BIG_BLINDS, 100 / rules.big_blind
    else:
        width, title, units, scale = len(players) - 2, "BitPoker", POINTS, 1.0
    schedule, words = (
        Schedule.of(hands, width, sitting, until, from_hand),
        [*map(bot_word, players)],
    )
    flags: dict[str, Any] = {"hands": hands, "until": until, "estimator": estimator}
    flags |= {"sitting": sitting, "timeout": timeout, "from_hand": from_hand}
    settings = flags | schedule.settings | ({"game": rules} if callable(rules) else asdict(rules))
    with RunLoop("compare", options, players, settings) as run:
        work: Callable[[Job, Referee], Pair]
        if isinstance(rules, Rules):
            seconds = MOVE_SECONDS if timeout is None else timeout
            plan = Plan(players[1:], rules, run.seed, schedule, estimator, seconds)
            work = partial(play_holdem_pair, plan, players[0])
        else:
            work = partial(play_bitpoker_pair, players, rules, schedule, run.seed)
        run.record(rules, words[:2], against=words[2:], **flags)
        tally = _PairTally(schedule, Scoreboard(1, until), scale, estimator == "aivat")
        if suspects := _suspects(players, isinstance(rules, Rules)):
            tally.first_showings = FirstShowings(tally.board, scale, suspects)
        run.run_jobs(work, tally)
        if run.recording:
            for found, (before, after) in zip(tally.differences, tally.examples, strict=False):
                run.recording.point_to(before, f"hand {found.hand:,}, old: {found.old}")
                run.recording.point_to(after, f"hand {found.hand:,}, new: {found.new}")
        result, curve = _result(players, tally, run, title, units), tally.trusted_board().curve()
        result = replace(result, notes=notes_on_rules(players, rules, len(players) - 1))
        line = f"{result.new} less {result.old}"
        then = partial(draw, picture, title, [line], curve, units) if picture else None
        return run.finish(result, curve, then)


class _PairTally(Tally[Pair]):
    old_total = new_total = differing = 0
    differences: tuple[Difference, ...] = ()
    examples: tuple[tuple[Hand, Hand], ...] = ()

    def add(self, pair: Pair) -> bool:
        self.old_total += pair.totals[0]
        self.new_total += pair.totals[1]
        self.differing += pair.differing
        self.differences = (*self.differences, *pair.differences)[:MOST_DIFFERENCES]
        self.examples = (*self.examples, *pair.examples)[:MOST_DIFFERENCES]
        if self.first_showings and pair.gaps is not None and pair.first is not None:
            self.first_showings.add(pair.gaps, pair.first, len(pair.nets))
        return super().add(pair)


def _suspects(players: Sequence[Entrant], holdem: bool) -> dict[int, str]:
    """Those that might remember deals, by their column in a Pair's `gaps`."""
    rivals = [[bot] for bot in players[2:]] if holdem else [players[2:]]
    versions = dict(zip(GAP_TESTS, (players[:2], players[:1], players[1:2]), strict=True))
    columns = [bots for test in GAP_TESTS for bots in (versions[test], *rivals)]
    names = (" or ".join(bot.name for bot in bots if not bot.built_in) for bots in columns)
    return {column: name for column, name in enumerate(names) if name}


def _rules(
    game: Game | RulesByRound | None, bot: Entrant, timeout: float | None
) -> Rules | RulesByRound:
    if game is None:
        game = BitRules() if plays_bitpoker(bot) else "nolimit"
    if isinstance(game, BitRules):
        return game if timeout is None else replace(game, timeout=timeout)
    if not callable(game):
        return load_rules(game)
    if timeout is not None:
        raise InputError("With rules for each round, set the timeout in those rules.")
    return game


def _result(
    players: Sequence[Entrant], tally: _PairTally, run: RunLoop, title: str, units: Units
) -> CompareResult:
    board, remembers = tally.trusted_board(), tally.remembers()
    names, change, played = [player.name for player in players], board.lead(), board.rates.hands
    direction: Outcome = "better" if change.mean > 0 else "worse"
    return CompareResult(
        old=names[0],
        new=names[1],
        against=tuple(names[2:]),
        outcome=direction if change.clear and not tally.disqualified else "undecided",
        verdict=change_verdict(names[0], names[1], board, units, tally.disqualified)
        + memory_warning(remembers),
        remembers=remembers,
        shaky=board.shaky(),
        unit=units.rate,
        difference=change.mean,
        low=change.low,
        high=change.high,
        raw_old=tally.scale * tally.old_total / max(played, 1),
        raw_new=tally.scale * tally.new_total / max(played, 1),
        hands=played,
        hands_needed=board.hands_needed(),
        differing_hands=tally.differing,
        first_differences=tally.differences,
        game=title,
        seconds=run.checkpoint.seconds,
        seed=run.seed,
        sitting=tally.schedule.sitting,
        sittings=board.rates.samples,
        faults=tuple(tally.faults),
        disqualified=tally.disqualified,
        interrupted=run.interrupted,
        policies=() if remembers else tally.policies.uses,
    )


def _players(old: BotSpec, new: BotSpec, against: Iterable[BotSpec]) -> list[Entrant]:
    versions = told_apart([one_entrant(old), one_entrant(new)])
    if versions[0].name == versions[1].name:
        tagged = zip(versions, ("old", "new"), strict=True)
        versions = [replace(bot, name=f"{bot.name} ({tag})") for bot, tag in tagged]
    players = entrants(against, seated=versions)
    if len(players) == 2:
        raise InputError("Name at least one bot to play against.")
    return players
