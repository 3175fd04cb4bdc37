"""Which setting of a bot's options is best, and whether it is better than the bot as it is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from math import prod
from typing import Any, cast

import numpy as np

from feltwork.analysis.compare import CompareResult, Outcome, compare
from feltwork.analysis.tune.race import BASELINE, Race, play_setting
from feltwork.arena.plan import MOVE_SECONDS, Plan
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.schedule import MAX_HANDS, Schedule
from feltwork.checks import whole
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.program import Program
from feltwork.entrants.specs import BotSpec, entrants, one_entrant
from feltwork.errors import InputError
from feltwork.games.presets import Game, load_rules
from feltwork.interrupts import Interrupted
from feltwork.machine import MAX_SEED, Progress
from feltwork.results import Reported
from feltwork.seeds import derive
from feltwork.text import count, quote
from feltwork.workers.fault import Fault

MOST_SETTINGS = 1_000


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One setting in the race. The best of many rates is too high, so none has an interval."""

    name: str
    options: dict[str, Any]  # empty for the bot as it was given
    bb_per_100: float
    hands: int
    dropped: str | None  # `behind` or `fault`


@dataclass(frozen=True, kw_only=True)
class TuneResult(Reported):
    """The best setting of a bot's options.

    Attributes:
        bot: its name.
        against: the opponents' names.
        settings: each with its `name`, `options`, `bb_per_100` and `hands` in the race, and why it
            was `dropped`. The winner is first.
        best: the winner's options; empty if the bot as it was given won.
        outcome: `better`, `worse` or `undecided`: the winner against that bot, on fresh deals.
        verdict: the result in one sentence.
        gain: the winner's gain there in bb/100, or None if there was nothing to confirm.
        low: the lower end of its 95% confidence interval.
        high: the upper end.
        confirm_hands: the fresh hands that each of the two played.
        game: the rules, in words.
        seconds: the time taken.
        seed: repeats the run.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
    """

    _LISTED = "settings"

    bot: str
    against: tuple[str, ...]
    settings: tuple[Setting, ...]
    best: dict[str, Any]
    outcome: Outcome = "undecided"
    verdict: str
    gain: float | None = None
    low: float | None = None
    high: float | None = None
    confirm_hands: int = 0
    game: str
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool


@explains_options
def tune(
    bot: BotSpec,
    options: Mapping[str, Iterable[object]],
    *,
    against: Iterable[BotSpec] | None = None,
    game: Game = "nolimit",
    hands: int | None = None,
    confirm_hands: int | None = None,
    seed: int | None = None,
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    isolate: Isolate = False,
    cluster: str | None = None,
    debug: bool = False,
    progress: Progress | None = None,
) -> TuneResult:
    """Find the best setting of a hold'em bot's options, and return a `TuneResult`.

    Every setting plays the same deals, and the clear losers are dropped early. The winner is then
    compared with the bot as it was given, on fresh deals, so that its interval is honest.

    Args:
        bot: a name, a file, a class, a function or a partial.
        options: the values to try for each argument, like `{"bluffs": [0.1, 0.3]}`. Every
            combination is a setting, and there can be 1,000.
        against: the opponents, who share a table. By default, the bot as it was given.
        game: a preset's name, a rules file, or `Rules`.
        hands: the most that each setting plays in the race. By default, 20,000.
        confirm_hands: the fresh hands for the winner. By default, as many.
    """
    shared = RunOptions.among(locals())
    given, grid, rules = one_entrant(bot), [{}, *_grid(options)], load_rules(game)
    if isinstance(given.source, Program):
        raise InputError("A program has no options to tune. Rank its versions with league.")
    rivals = [given] if against is None else against
    everyone = entrants(rivals, seated=[_with(given, setting) for setting in grid])
    players = shared.isolated(everyone)
    settings, table = players[: len(grid)], (players[BASELINE], *players[len(grid) :])
    if len(table) < 2:
        raise InputError("Name at least one bot to play against.")
    rules.stacks(len(table))
    schedule = Schedule.of(hands, len(table), sitting, None, 1)
    if confirm_hands is not None:
        whole("confirm_hands", confirm_hands, 1, MAX_HANDS)

    with RunLoop("tune", shared, players, {}) as run:
        plan = Plan(table, rules, run.seed, schedule, "duplicate", timeout)
        race = Race(plan, [setting.name for setting in settings])
        run.run_jobs(partial(play_setting, plan, settings), race)
        result = run.finish(_raced(race, settings, grid, plan, run))
    if race.disqualified or race.leader == BASELINE:
        return result
    try:
        confirmed = compare(
            given,
            everyone[race.leader],
            against=everyone[len(grid) :],
            game=rules,
            hands=confirm_hands or schedule.hands,
            seed=derive(run.seed, "confirm") % MAX_SEED,
            sitting=sitting,
            workers=workers,
            timeout=timeout,
            isolate=isolate,
            cluster=cluster,
            debug=debug,
            progress=progress,
        )
    except Interrupted as stop:
        raise Interrupted(_confirmed(result, cast(CompareResult, stop.result))) from None
    return _confirmed(result, confirmed)


def _grid(options: Mapping[str, Iterable[object]]) -> list[dict[str, object]]:
    if not isinstance(options, Mapping) or not options:
        raise InputError("Name at least one option with its values, as in bluffs=0.1/0.3.")
    choices: dict[str, list[object]] = {}
    for name, values in options.items():
        listed = [] if isinstance(values, str) or not isinstance(values, Iterable) else values
        # NumPy's numbers become Python's, which JSON can hold.
        plain = [
            v.item() if isinstance(v, np.generic) else v for v in islice(listed, MOST_SETTINGS + 1)
        ]
        if not plain or not all(isinstance(value, int | float | str) for value in plain):
            raise InputError(
                f"The values of {quote(name)} must be a list of numbers or words, "
                f"not {quote(values)}."
            )
        choices[str(name).replace("-", "_")] = list({str(value): value for value in plain}.values())
    if prod(map(len, choices.values())) > MOST_SETTINGS:
        raise InputError(f"These values make more than {MOST_SETTINGS:,} settings. Try fewer.")
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def _with(bot: Entrant, setting: Mapping[str, object]) -> Entrant:
    words = {name: str(value) for name, value in setting.items()}
    name = ",".join([bot.name, *(f"{name}={word}" for name, word in words.items())])
    return replace(bot, name=name, options={**bot.options, **words})


def _raced(
    race: Race, bots: Sequence[Entrant], grid: Sequence[dict[str, Any]], plan: Plan, run: RunLoop
) -> TuneResult:
    order = sorted(
        range(len(grid)), key=lambda at: (at in race.dropped, -race.played[at], -race.means[at])
    )
    name = bots[BASELINE].name
    if race.disqualified:
        verdict = f"No verdict: {race.disqualified} was disqualified."
    elif run.interrupted:
        verdict = "No verdict: the race was stopped before its winner could be confirmed."
    else:
        verdict = f"No setting did better than {name} as it is, in {count(race.played[0], 'hand')}."
    return TuneResult(
        bot=name,
        against=tuple(bot.name for bot in plan.entrants[1:]),
        settings=tuple(
            Setting(
                name=bots[at].name,
                options=grid[at],
                bb_per_100=race.means[at],
                hands=race.played[at],
                dropped=race.dropped.get(at),
            )
            for at in order
        ),
        best=grid[race.leader],
        verdict=verdict,
        game=str(plan.rules),
        seconds=run.checkpoint.seconds,
        seed=run.seed,
        faults=tuple(race.faults),
        disqualified=race.disqualified,
        interrupted=run.interrupted,
    )


def _confirmed(raced: TuneResult, confirmed: CompareResult) -> TuneResult:
    return replace(
        raced,
        outcome=confirmed.outcome,
        verdict=confirmed.verdict,
        gain=confirmed.difference,
        low=confirmed.low,
        high=confirmed.high,
        confirm_hands=confirmed.hands,
        seconds=raced.seconds + confirmed.seconds,
        faults=raced.faults + confirmed.faults,
        disqualified=confirmed.disqualified,
        interrupted=confirmed.interrupted,
    )
