"""Where a bot or a recorded player loses, and what to do instead."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

from feltwork.analysis.leaks.branches import play_trial
from feltwork.analysis.leaks.records import Record
from feltwork.analysis.leaks.report import Review
from feltwork.analysis.leaks.result import LeaksResult
from feltwork.analysis.leaks.sitting_stats import Case
from feltwork.analysis.leaks.stored import MAX_HANDS, fetch
from feltwork.arena.plan import MOVE_SECONDS, OnFault, Plan
from feltwork.arena.saving.recording import Recording
from feltwork.arena.saving.repeat import bot_word
from feltwork.arena.schedule import DEFAULT_HANDS, Schedule
from feltwork.checks import whole, writable
from feltwork.entrants.entrant import isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants, one_entrant
from feltwork.errors import InputError
from feltwork.games.presets import Game, load_rules
from feltwork.history.phh.writer import PhhsWriter
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress, pick_seed, pick_workers
from feltwork.store.database import Location
from feltwork.store.store import Store

_BETTING = {"nolimit": "no-limit", "potlimit": "pot-limit", "limit": "limit"}


def leaks(
    bot: BotSpec | None = None,
    *,
    against: Iterable[BotSpec] | None = None,
    player: str | None = None,
    site: str | None = None,
    run: int | None = None,
    game: Game | None = None,
    hands: int | None = None,
    seed: int | None = None,
    sitting: int | None = None,
    workers: int | None = None,
    timeout: float = MOVE_SECONDS,
    on_fault: OnFault = "disqualify",
    save: str | PathLike[str] | None = None,
    record: bool = False,
    db: Location = None,
    from_hand: int = 1,
    isolate: Isolate = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> LeaksResult:
    """Play `bot` against these opponents; or read the store's hands of `player`, or of `run`.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    seed, workers = pick_seed(seed), 0 if debug else pick_workers(workers)
    file = None if save is None else writable(save, [".phhs"])
    if isinstance(bot, str) and player is None and _is_recorded(bot, db, run):
        bot, player = None, bot
    if (bot is None) == (player is None and run is None):
        raise InputError("Name either a bot to play, or the store's --player NAME or --run ID.")
    if bot is None:
        if against is not None or game is not None or record:
            raise InputError("Recorded hands are not played again: leave out opponents and rules.")
        most = whole("hands", DEFAULT_HANDS if hands is None else hands, 1, MAX_HANDS)
        result = _of_record(db, player, site, run, most, seed, sitting, workers, progress)
    elif site is not None:
        raise InputError("--site goes with --player.")
    else:
        flags = {"hands": hands, "sitting": sitting, "timeout": timeout, "on_fault": on_fault}
        flags |= {"from_hand": from_hand}
        plan = _plan(bot, against, game, seed, flags)
        plan = replace(plan, entrants=tuple(isolated(plan.entrants, isolate, debug)))
        recording = None
        if record or db is not None:
            own, *others = map(bot_word, plan.entrants)
            recording = Recording(
                db, "leaks", plan.entrants, plan.rules, seed, [own], against=others, **flags
            )
        result = _of_bot(plan, recording, workers, progress)
    if file:
        with PhhsWriter(file) as writer:
            writer.write([example.phh for leak in result.leaks for example in leak.examples])
    if result.interrupted:
        raise Interrupted(result)
    return result


def _is_recorded(name: str, db: Location, run: int | None) -> bool:
    """Whether a name stands for a player of the store. Outside a run, a bot of that name wins."""
    if run is not None:
        return True
    try:
        one_entrant(name)
    except InputError:
        with Store(db, read_only=True) as store:
            return bool(store.count(name, None, 1))
    return False


def _plan(
    bot: BotSpec,
    against: Iterable[BotSpec] | None,
    game: Game | None,
    seed: int,
    flags: dict[str, Any],
) -> Plan:
    rules = load_rules(game or "nolimit")
    if against is None:
        against = ["nash" if rules.betting == "limit" else "nash,resolve=false"]
    players = entrants(against, seated=[one_entrant(bot)])
    rules.stacks(len(players))
    hands = Schedule.of(flags["hands"], len(players), None, None, 1).hands  # whole rotations
    return Plan(
        entrants=tuple(players),
        rules=rules,
        seed=seed,
        schedule=Schedule.of(hands, 1, flags["sitting"], None, flags["from_hand"]),
        estimator="plain",
        timeout=flags["timeout"],
        on_fault=flags["on_fault"],
    )


def _of_bot(
    plan: Plan, recording: Recording | None, workers: int, progress: Progress | None
) -> LeaksResult:
    def keep(case: Case, fault: str) -> int | None:
        text = f"{fault}: {case.played}, not {case.better}"
        return recording.point_to(case.hand, text) if recording else None

    own, *others = (entrant.name for entrant in plan.entrants)
    review = Review(own, str(plan.rules), plan.seed, others)
    result = review.run(partial(play_trial, plan), plan.schedule, workers, progress, keep)
    return recording.finish(result) if recording else result


def _of_record(
    db: Location,
    player: str | None,
    site: str | None,
    run: int | None,
    most: int,
    seed: int,
    sitting: int | None,
    workers: int,
    progress: Progress | None,
) -> LeaksResult:
    player, ids, hands, more = fetch(db, player, site, run, most)
    games = Counter(_BETTING[hand.setup.betting] for hand in hands)
    review = Review(
        player, f"{' and '.join(name for name, _ in games.most_common())} hold'em", seed
    )
    record = Record(player, hands)
    if more:
        which = "latest" if run is None else "first"
        review.notes.append(f"These are the {which} {most:,} hands. --hands takes more.")
    if len(sites := sorted({hand.site for hand in hands})) > 1:
        review.notes.append(f"The name is on {len(sites)} sites. --site picks one.")
    if not record.own_holes:
        review.notes.append(
            f"The holes of {player} are unknown unless shown, and that is no fair sample. So "
            "these hands tell the winnings by position, street and line, but not by starting hand, "
            "and no decision can be judged."
        )
    elif not record.other_holes:
        review.notes.append(
            "The others' holes are unknown unless shown. What a fold would have saved is exact; "
            "what any other choice would have won is an estimate."
        )
    record.learn()
    schedule = Schedule.of(len(hands), 1, sitting, None, 1)
    work = partial(record.review, schedule, seed)
    return review.run(work, schedule, workers, progress, lambda case, _: ids[case.number - 1])
