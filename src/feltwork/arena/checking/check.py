"""Puts a bot through the spots that bots most often get wrong."""

from dataclasses import replace
from functools import partial
from typing import Any

from feltwork.arena.checking.entry_check import try_entries
from feltwork.arena.checking.repeatability import why_unrepeatable
from feltwork.arena.checking.trials import HANDS, ROUNDS, CheckResult, Trial, TrialResult
from feltwork.arena.duel import duel
from feltwork.arena.league.entries import implied_game
from feltwork.arena.league.formats import LeagueGame, league_rules
from feltwork.arena.match import match
from feltwork.arena.plan import MOVE_SECONDS
from feltwork.entrants.adapters import pokerbots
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


def check(
    bot: BotSpec,
    *,
    game: LeagueGame | None = None,
    players: int | None = None,
    timeout: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    isolate: Isolate = False,
    progress: Progress | None = None,
) -> CheckResult:
    """Play a bot through the awkward spots, and return a `CheckResult` with its faults.

    Args:
        bot: of either game, as a name, a file or a class.
        game, players: with either, try only these rules and so many seats, as `league` would.
        timeout: the seconds for each move.
        workers: the processes to play in, with `game` or `players`. By default, one for each core.
        seed: repeats the trials. By default, a fresh one.
        isolate: run the bot in a process of its own: True, or its `Limits`.
        progress: called with the trials done, and those in all.
    """
    (entrant,), seed = isolated([one_entrant(bot)], isolate), pick_seed(seed)
    bitpoker = plays_bitpoker(entrant)
    if game is not None or players is not None or entrant.source == pokerbots.SOURCE:
        seats = 2 if players is None else players
        usual = "bitpoker" if bitpoker else implied_game([entrant], None, None)
        rules = league_rules(usual if game is None else game, seats)
        (result,) = try_entries([entrant], {}, rules, seats, timeout, seed, workers, progress)
        why = why_unrepeatable(entrant, rules, seed, seats) if result.passed else None
        return replace(result, passed=result.passed and not why, unrepeatable=why)
    timed: dict[str, Any] = {} if timeout is None else {"timeout": timeout}
    trials = BITPOKER_TRIALS if bitpoker else HOLDEM_TRIALS
    # First, since a bot that keeps a file would already know these deals after the trials.
    unrepeatable = why_unrepeatable(entrant, BitRules() if bitpoker else load_rules(), seed)
    results: list[TrialResult] = []
    for trial in trials:
        if progress:
            progress(len(results), len(trials))
        if bitpoker:
            rules = BitRules(**trial.settings, **timed)
            faults = duel(entrant, trial.opponents[0], rounds=ROUNDS, rules=rules, seed=seed).faults
        else:
            try:
                faults = _holdem_faults(entrant, trial, seed, **timed)
            except UnfitError:  # it plays a heads-up blueprint
                trial = _heads_up(trial)
                faults = _holdem_faults(entrant, trial, seed, **timed)
        results.append(TrialResult(trial=trial, fault=faults[0] if faults else None))
    return CheckResult(
        name=entrant.name,
        game="bitpoker" if bitpoker else "holdem",
        seed=seed,
        trials=tuple(results),
        passed=not (unrepeatable or any(result.fault for result in results)),
        unrepeatable=unrepeatable,
        file=str(entrant.entry_file) if entrant.entry_file else None,
    )


def _holdem_faults(
    entrant: Entrant, trial: Trial, seed: int, timeout: float = MOVE_SECONDS
) -> tuple[Fault, ...]:
    bots: list[BotSpec] = [entrant, *trial.opponents]
    game = load_rules(**trial.settings)
    return match(bots, game=game, hands=HANDS, sitting=HANDS, seed=seed, timeout=timeout).faults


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
