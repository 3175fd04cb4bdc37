"""Where a bot or a recorded player loses, and what to do instead."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from feltwork.analysis.leaks.branches import play_with_branches
from feltwork.analysis.leaks.records import Record
from feltwork.analysis.leaks.report import Review
from feltwork.analysis.leaks.result import LeaksResult
from feltwork.analysis.leaks.sitting_stats import Case, instead
from feltwork.analysis.leaks.stored import MAX_HANDS, Fetched, fetch
from feltwork.arena.plan import MOVE_SECONDS, OnFault, Plan
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.arena.saving.checkpoint import State
from feltwork.arena.saving.repeat import bot_word
from feltwork.arena.schedule import DEFAULT_HANDS, Schedule
from feltwork.checks import whole, writable
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, entrants, one_entrant
from feltwork.errors import InputError
from feltwork.games.presets import Game, load_rules
from feltwork.history.phh.writer import PhhsWriter
from feltwork.machine import Progress
from feltwork.store.database import Location
from feltwork.store.store import Store

_BETTING = {"nolimit": "no-limit", "potlimit": "pot-limit", "limit": "limit"}


@explains_options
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
    cluster: str | None = None,
    state: State = False,
    resume: bool = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> LeaksResult:
    """Find where a bot or a recorded player loses, and return a `LeaksResult` with the cures.

    Args:
        bot: the bot to play, as `match` takes one.
        against: its 1 to 9 opponents. By default, `nash`.
        player: in place of a bot, read this player's hands from the store.
        site: only that player's hands on this site.
        run: read the hands of this recorded run: those of its first bot, or of `player`.
        game: as for `match`. By default, no-limit.
        hands: to play, or to read at most. By default, 20,000.
        save: a .phhs file for the example hands.
    """
    options = RunOptions.among(locals())
    file = None if save is None else writable(save, [".phhs"])
    if isinstance(bot, str) and player is None and _is_recorded(bot, db, run):
        bot, player = None, bot
    if (bot is None) == (player is None and run is None):
        raise InputError("Name either a bot to play, or the store's --player NAME or --run ID.")
    if bot is None:
        if against is not None or game is not None or record:
            raise InputError("Recorded hands are not played again: leave out opponents and rules.")
        most = whole("hands", DEFAULT_HANDS if hands is None else hands, 1, MAX_HANDS)
        return _of_record(fetch(db, player, site, run, most), run is None, sitting, options, file)
    if site is not None:
        raise InputError("--site goes with --player.")
    rules = load_rules(game or "nolimit")
    if against is None:
        against = ["nash" if rules.betting == "limit" else "nash,resolve=false"]
    players = options.isolated(entrants(against, seated=[one_entrant(bot)]))
    rules.stacks(len(players))
    whole_rotations = Schedule.of(hands, len(players), None, None, 1).hands
    schedule = Schedule.of(whole_rotations, 1, sitting, None, from_hand)
    flags: dict[str, Any] = {"hands": hands, "sitting": sitting, "timeout": timeout}
    flags |= {"on_fault": on_fault, "from_hand": from_hand}
    with RunLoop("leaks", options, players, flags | schedule.settings | asdict(rules)) as loop:

        def keep(case: Case, fault: str) -> int | None:
            text = f"{fault}: {instead(case.played, case.better)}"
            return loop.recording.point_to(case.hand, text) if loop.recording else None

        plan = Plan(players, rules, loop.seed, schedule, "plain", timeout, on_fault)
        own, *others = map(bot_word, players)
        loop.record(rules, [own], against=others, **flags)
        review = Review(schedule, players[0].name, str(rules), [each.name for each in players[1:]])
        loop.run_jobs(partial(play_with_branches, plan), review)
        return _finish(loop, review.result(loop, keep), file)


def _finish(loop: RunLoop, result: LeaksResult, file: Path | None) -> LeaksResult:
    def save_examples() -> None:
        if file:
            with PhhsWriter(file) as writer:
                writer.write([example.phh for leak in result.leaks for example in leak.examples])

    return loop.finish(result, then=save_examples)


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


def _of_record(
    stored: Fetched, latest: bool, sitting: int | None, options: RunOptions, file: Path | None
) -> LeaksResult:
    player, ids, hands, more, most = stored
    games = Counter(_BETTING[hand.setup.betting] for hand in hands)
    title = f"{' and '.join(name for name, _ in games.most_common())} hold'em"
    schedule = Schedule.of(len(hands), 1, sitting, None, 1)
    review, record = Review(schedule, player, title), Record(player, hands)
    if more:
        which = "latest" if latest else "first"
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
    marks = repr([(hand.site, hand.id, hand.finishing_stacks) for hand in hands]).encode()
    settings = {"player": player, "the stored hands' digest": sha256(marks).hexdigest()}
    with RunLoop("leaks", options, (), settings | schedule.settings) as loop:
        loop.run_jobs(partial(record.review, schedule, loop.seed), review)
        return _finish(loop, review.result(loop, lambda case, _: ids[case.number - 1]), file)
