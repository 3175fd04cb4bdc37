"""Puts a bot through the spots that bots most often get wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from feltwork.arena.duel import duel
from feltwork.arena.match import match
from feltwork.arena.repeatability import why_unrepeatable
from feltwork.entrants.entrant import LOAD_SECONDS, Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.errors import UnfitError
from feltwork.games.bitpoker import BitRules
from feltwork.games.bot import BitBot, Bot
from feltwork.games.presets import load_rules
from feltwork.machine import Progress, pick_seed
from feltwork.workers.fault import Fault
from feltwork.workers.pool import Pool
from feltwork.workers.referee import Referee

HANDS = 200  # in one sitting, so that a bot has time to fill its memory
ROUNDS = 200


@dataclass(frozen=True)
class Trial:
    """A short run against these opponents. The settings are named as the commands' flags are."""

    title: str
    opponents: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)


HOLDEM_TRIALS = (
    Trial("heads-up, to the river", ("caller",)),
    Trial("facing all-ins", ("shover",)),
    Trial("raising wars", ("raiser",)),
    Trial("odd bet sizes", ("random",)),
    Trial("short stacks", ("2xrandom",), {"stack": 250}),
    Trial("less than a blind", ("random", "caller"), {"stack": (60, 1_000, 1_000)}),
    Trial("side pots", ("shover", "random", "caller"), {"stack": (5_000, 730, 2_150, 9_000)}),
    Trial("ten seats", ("3xrandom", "3xcaller", "3xrock")),
    Trial("antes and a straddle", ("2xrandom", "caller"), {"ante": 15, "straddle": 200}),
    Trial("limit, capped", ("raiser", "random"), {"game": "limit"}),
    Trial("limit, short stacks", ("raiser", "random"), {"game": "limit", "stack": (530, 340, 900)}),
    Trial("pot-limit", ("shover", "caller"), {"game": "potlimit"}),
    Trial("one blind", ("random",), {"game": "holdem-high"}),
)
_DUMMY = ("dummy_bot",)
BITPOKER_TRIALS = (
    Trial("the usual rules", _DUMMY),
    Trial("every card the same", _DUMMY, {"min_card": 3, "max_card": 3}),
    Trial("many cards, not from 0", _DUMMY, {"min_card": 7, "max_card": 99}),
    Trial("one legal stake", _DUMMY, {"min_stake": 50, "max_stake": 50}),
    Trial("tiny stakes", _DUMMY, {"min_stake": 1, "max_stake": 3}),
    Trial("huge stakes", _DUMMY, {"min_stake": 1_001, "max_stake": 1_000_000}),
)


@dataclass(frozen=True, kw_only=True)
class TrialResult:
    trial: Trial
    fault: Fault | None


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    """How a bot came through the trials of `check`.

    Attributes:
        name: the bot's.
        game: `holdem` or `bitpoker`.
        seed: repeats the run.
        trials: each with its `trial`, and the first `fault` in it or None.
        passed: whether there was no fault.
    """

    name: str
    game: str
    seed: int
    trials: tuple[TrialResult, ...]
    passed: bool
    unrepeatable: str | None = None  # why its play does not follow from the seed, if it does not


def check(
    bot: BotSpec,
    *,
    seed: int | None = None,
    isolate: Isolate = False,
    progress: Progress | None = None,
) -> CheckResult:
    """Play a bot through the awkward spots, and return a `CheckResult` with its faults.

    Args:
        bot: of either game, as a name, a file or a class.
        seed: repeats the trials. By default, a fresh one.
        isolate: run the bot in a process of its own: True, or its `Limits`.
        progress: called with the trials done, and those in all.
    """
    (entrant,), seed = isolated([one_entrant(bot)], isolate), pick_seed(seed)
    bitpoker = plays_bitpoker(entrant)
    trials = BITPOKER_TRIALS if bitpoker else HOLDEM_TRIALS
    # First, since a bot that keeps a file would already know these deals after the trials.
    unrepeatable = why_unrepeatable(entrant, bitpoker, seed)
    results: list[TrialResult] = []
    for trial in trials:
        if progress:
            progress(len(results), len(trials))
        if bitpoker:
            rules = BitRules(**trial.settings)
            faults = duel(entrant, trial.opponents[0], rounds=ROUNDS, rules=rules, seed=seed).faults
        else:
            try:
                faults = _holdem_faults(entrant, trial, seed)
            except UnfitError:  # it plays a heads-up blueprint
                trial = _heads_up(trial)
                faults = _holdem_faults(entrant, trial, seed)
        results.append(TrialResult(trial=trial, fault=faults[0] if faults else None))
    return CheckResult(
        name=entrant.name,
        game="bitpoker" if bitpoker else "holdem",
        seed=seed,
        trials=tuple(results),
        passed=not (unrepeatable or any(result.fault for result in results)),
        unrepeatable=unrepeatable,
    )


def _holdem_faults(entrant: Entrant, trial: Trial, seed: int) -> tuple[Fault, ...]:
    bots: list[BotSpec] = [entrant, *trial.opponents]
    game = load_rules(**trial.settings)
    return match(bots, game=game, hands=HANDS, sitting=HANDS, seed=seed).faults


def _heads_up(trial: Trial) -> Trial:
    settings = {key: value for key, value in trial.settings.items() if key != "straddle"}
    if isinstance(settings.get("stack"), tuple):
        settings["stack"] = settings["stack"][:2]
    opponent = trial.opponents[0].lstrip("0123456789x")
    return Trial(f"{trial.title} (cut to two seats)", (opponent,), settings)


def plays_bitpoker(entrant: Entrant) -> bool:
    """Only the bot's code can tell, so a worker loads it."""
    with Pool(partial(_is_bitbot, entrant), 1) as pool:
        found = next(pool.results([None]), False)
    if pool.interrupted:
        raise KeyboardInterrupt
    return found


def _is_bitbot(entrant: Entrant, _: None, referee: Referee) -> bool:
    referee.allow(LOAD_SECONDS)
    return issubclass(entrant.load(Bot, 0, referee), BitBot)
