"""A hold'em match for 2 to 10 bots."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from os import PathLike
from time import perf_counter
from typing import get_args

from feltwork.arena.entrant import BotSpec, entrants
from feltwork.arena.plan import (
    MAX_HANDS,
    MAX_SITTING_DEALS,
    MOVE_SECONDS,
    Estimator,
    OnFault,
    Plan,
    default_sitting,
)
from feltwork.arena.pool import Pool
from feltwork.arena.run import Interrupted, Progress
from feltwork.arena.sitting import play_sitting
from feltwork.arena.standings import MatchResult, Standings
from feltwork.checks import one_of, positive, whole
from feltwork.games.presets import Game, load_rules
from feltwork.history.phh_writer import PhhsWriter
from feltwork.machine import pick_seed, pick_workers


def match(
    bots: Iterable[BotSpec],
    *,
    game: Game = "nolimit",
    hands: int = 20_000,
    seed: int | None = None,
    estimator: Estimator = "duplicate",
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    on_fault: OnFault = "disqualify",
    save: str | PathLike[str] | None = None,
    from_hand: int = 1,
    debug: bool = False,
    progress: Progress | None = None,
) -> MatchResult:
    """Play the bots against each other, and say who wins. docs/matches.md has the details.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    started = perf_counter()
    players, rules = tuple(entrants(bots)), load_rules(game)
    rules.stacks(len(players))
    one_of("estimator", estimator, get_args(Estimator))
    one_of("on_fault", on_fault, get_args(OnFault))
    deals = -(-whole("hands", hands, 1, MAX_HANDS) // len(players))
    if sitting is None:
        sitting = default_sitting(deals)
    plan = Plan(
        entrants=players,
        rules=rules,
        seed=pick_seed(seed),
        deals=deals,
        sitting=min(whole("sitting", sitting, 1, MAX_SITTING_DEALS), deals),
        estimator=estimator,
        timeout=positive("timeout", timeout),
        on_fault=on_fault,
        save=save is not None,
    )
    skipped = (
        (whole("from_hand", from_hand, 1, deals * plan.seats) - 1) // plan.seats // plan.sitting
    )
    total = deals * plan.seats - (plan.first_hand(skipped) - 1)
    standings, workers = Standings(plan), pick_workers(workers)

    def tick(in_play: int) -> None:
        if progress:
            progress(standings.rates.hands + in_play, total)

    with ExitStack() as stack:
        file = None if save is None else stack.enter_context(PhhsWriter(save))
        pool = stack.enter_context(Pool(partial(play_sitting, plan), 0 if debug else workers))
        for played in pool.results(range(skipped, plan.sittings), tick):
            standings.add(played)
            if file:
                file.write(played.saved)
            if standings.disqualified:
                break
    result = standings.result(perf_counter() - started, pool.interrupted)
    if pool.interrupted:
        raise Interrupted(result)
    return result
