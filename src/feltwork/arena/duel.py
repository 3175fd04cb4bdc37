"""A BitPoker duel, with its croupier."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter
from typing import TypeAlias

import numpy as np

from feltwork.arena.entrant import LOAD_SECONDS, BotSpec, Entrant, entrants
from feltwork.arena.fault import Fault, Foul
from feltwork.arena.pool import Pool
from feltwork.arena.referee import Referee
from feltwork.arena.run import Interrupted, Progress, derive, global_generators
from feltwork.checks import whole
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.bitpoker import BitRound, BitRules
from feltwork.games.bot import BitBot
from feltwork.machine import pick_seed
from feltwork.stats.interval import Rates
from feltwork.stats.verdict import POINTS, verdict
from feltwork.text import quote

MAX_ROUNDS = 10**7

RulesByRound: TypeAlias = BitRules | Callable[[int], BitRules]


@dataclass(frozen=True, kw_only=True)
class DuelResult:
    """The rate and its 95% interval are the first bot's; the second's are their negatives."""

    names: tuple[str, str]
    scores: tuple[int, int]
    rounds: int
    points_per_round: float
    low: float | None
    high: float | None
    verdict: str
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool


@dataclass
class Played:
    scores: list[int] = field(default_factory=list)  # the first bot's, round by round
    fault: Fault | None = None


def duel(
    first: BotSpec,
    second: BotSpec,
    *,
    rounds: int = 1_000,
    rules: RulesByRound | None = None,
    seed: int | None = None,
    debug: bool = False,
    progress: Progress | None = None,
) -> DuelResult:
    """Play BitPoker. `rules` may be a function of the round's number, which counts from 1.

    On Ctrl-C this raises `Interrupted`, which holds the result so far.
    """
    started = perf_counter()
    players, seed = entrants([first, second]), pick_seed(seed)
    if len(players) != 2:
        raise InputError(f"A duel is for two bots, not {len(players)}.")
    rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
    work = partial(play_duel, players, rules or BitRules(), rounds)
    with Pool(work, 0 if debug else 1) as pool:
        tick = (lambda done: progress(done, rounds)) if progress else None
        played = next(pool.results([seed], tick), Played())

    # Rounds are the samples: a duel is one sitting, in which the bots keep their memory.
    rates = Rates(2)
    rates.add_many(np.outer(played.scores, (1.0, -1.0)), 1)
    names, total, fault = (players[0].name, players[1].name), sum(played.scores), played.fault
    low, high = rates.of(0).bounds()
    if fault:
        sentence = f"{fault.player} is disqualified; the scores are for play until then."
    else:
        sentence = verdict(names, rates, POINTS)
    result = DuelResult(
        names=names,
        scores=(total, -total),
        rounds=len(played.scores),
        points_per_round=rates.of(0).mean,
        low=low,
        high=high,
        verdict=sentence,
        seconds=perf_counter() - started,
        seed=seed,
        faults=(fault,) if fault else (),
        disqualified=fault.player if fault else None,
        interrupted=pool.interrupted,
    )
    if pool.interrupted:
        raise Interrupted(result)
    return result


def play_duel(
    players: Sequence[Entrant], rules: RulesByRound, rounds: int, seed: int, referee: Referee
) -> Played:
    played, deck = Played(), random.Random(derive(seed, "deck"))
    number, game = 1, None
    try:
        with global_generators(derive(seed, "global")):
            referee.allow(LOAD_SECONDS)
            bots = [
                e.seat(BitBot, derive(seed, "bot", p), p, referee) for p, e in enumerate(players)
            ]
            for number in range(1, rounds + 1):
                if not referee.carry_on(number - 1):
                    return played
                now = _rules_of(number, rules)
                one, other = (deck.randint(now.min_card, now.max_card) for _ in bots)
                game = BitRound(now, (one, other))
                _play_round(game, bots, referee)
                played.scores.append(game.scores[0])
                _tell_the_end(game, bots, referee)
            total = sum(played.scores)
            for player, bot in enumerate(bots):
                referee.call(player, bot.end_of_duel, -total if player else total)
            for foul in referee.unmet_fouls():
                raise foul
    except Foul as foul:
        spot = f"holding {game.cards[foul.player]}" if game else "starting up"
        played.fault = foul.fault(players[foul.player].name, number, spot)
    return played


def _rules_of(number: int, rules: RulesByRound) -> BitRules:
    found = rules(number) if callable(rules) else rules
    if not isinstance(found, BitRules):
        raise InputError(f"The rules of round {number} must be BitRules, not {quote(found)}.")
    return found


def _play_round(game: BitRound, bots: Sequence[BitBot], referee: Referee) -> None:
    referee.allow(game.rules.timeout)
    for player, bot in enumerate(bots):
        referee.call(player, bot.introduce, game.rules)
    while (player := game.turn) >= 0:
        try:
            game.apply(referee.call(player, getattr(bots[player], game.question), game.view()))
        except IllegalActionError as error:
            raise Foul.illegal(player, error) from None


def _tell_the_end(game: BitRound, bots: Sequence[BitBot], referee: Referee) -> None:
    for player, bot in enumerate(bots):
        if game.shown:
            referee.call(player, bot.showdown, game.cards[1 - player])
        referee.call(player, bot.end_of_round, game.scores[player])
