"""A probe of a BitPoker bot: work out the best response, then play it to be sure."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from feltwork.analysis.probe.extract_strategy import extract_strategy
from feltwork.analysis.probe.strategy_query import StrategyQuery
from feltwork.arena.duel import MAX_ROUNDS, play_duel
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.run_options import RunOptions, explains_options
from feltwork.cards.weights import Floats
from feltwork.checks import whole
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.isolation.limits import Isolate
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules, BitView
from feltwork.games.bot import BitBot, defines
from feltwork.machine import Progress, check_memory
from feltwork.results import Reported
from feltwork.seeds import derive, global_generators
from feltwork.solvers.bitpoker.game import FOLLOWER, LEADER, Response, respond, shape_of, stakes_of
from feltwork.stats.interval import Estimate, Rates
from feltwork.text import quote
from feltwork.workers.fault import Fault, Foul, refuse_if_unfit
from feltwork.workers.referee import Referee, Stopped

DEFAULT_ROUNDS = 20_000
MOST_CARDS = 1_000
BYTES_A_TRIPLE_OF_BETS, BYTES_A_SECOND_BET = 20, 200
# Play that strays this far from the worked-out figure shows that the bot was misread.
STRAY_ERRORS, STRAY_STAKES = 5, 10


@dataclass(frozen=True, kw_only=True)
class BitLine:
    """How the response plays the first betting round with one card."""

    card: int
    bet: int
    agrees: float | None  # the share of the bot's higher bets that it agrees to
    points_per_round: float  # when it holds this card


@dataclass(frozen=True, kw_only=True)
class BitProbeResult(Reported):
    """What a best response wins from a BitPoker bot.

    Attributes:
        name: the bot's.
        points_per_round: what the response wins: `expected` if that is exact, else `played`, a
            lower bound.
        low: the lower end of its 95% confidence interval, or None after too little play.
        high: the upper end.
        exact: whether the bot's whole strategy could be read. The interval then has no width.
        expected: worked out from the bot's answers as it starts.
        played: what the response won in real rounds.
        rounds: how many of those.
        lines: how the response opens with each card, the best card first.
        rules: those that were played.
        seed: repeats the run.
        seconds: the time taken.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
    """

    _LISTED = "lines"

    name: str
    points_per_round: float
    low: float | None
    high: float | None
    exact: bool
    expected: float | None
    played: float
    rounds: int
    lines: tuple[BitLine, ...]
    rules: BitRules
    seed: int
    seconds: float
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool


@dataclass
class _Findings:
    response: Response | None = None
    exact: bool = False
    lines: tuple[BitLine, ...] = ()
    played: Estimate = field(default_factory=lambda: Rates(1).of(0))
    fault: Fault | None = None


class Responder(BitBot):
    response: Response

    def bet(self, view: BitView) -> int:
        least = view.rules.min_stake
        self._row: tuple[int, ...] = (view.card - view.rules.min_card,)
        if view.betting_round == 2:
            role = FOLLOWER if view.own_bet < view.stake else LEADER
            self._row = role, *self._row, view.stake - least
        return least + int(self.response.bets[view.betting_round - 1][self._row])

    def agree(self, view: BitView) -> bool:
        firm, least = (
            self.response.threshold[view.betting_round - 1][self._row],
            view.rules.min_stake,
        )
        return bool(view.own_bet - least >= firm[view.stake - least])


@explains_options
def probe_bitpoker(
    bot: BotSpec,
    *,
    rules: BitRules | None = None,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    isolate: Isolate = False,
    debug: bool = False,
    progress: Progress | None = None,
) -> BitProbeResult:
    """Work out the best response to a BitPoker bot, play it, and return a `BitProbeResult`.

    Args:
        bot: a name, a file or a class.
        rules: by default, `BitRules()`.
        rounds: that the response plays, to test the figure that was worked out.
    """
    options = RunOptions.among(locals())
    [entrant] = options.isolated([one_entrant(bot)])
    if not isinstance(rules := BitRules() if rules is None else rules, BitRules):
        raise InputError(f"The rules must be BitRules, not {quote(rules)}.")
    rounds, (cards, size) = whole("rounds", rounds, 1, MAX_ROUNDS), shape_of(rules)
    whole("The number of cards", cards, 1, MOST_CARDS)
    check_memory(
        "This probe", size**2 * (size * BYTES_A_TRIPLE_OF_BETS + cards * BYTES_A_SECOND_BET)
    )
    run = RunLoop("probe", options, [entrant], {})
    found = run.run_one_job(partial(_investigate, entrant, rules, rounds), rounds) or _Findings()
    played, expected = found.played, found.response.value if found.response else None
    slack = STRAY_ERRORS * played.error + STRAY_STAKES * rules.max_stake / max(played.samples, 1)
    figures = played.mean, played.low, played.high
    exact = found.exact and not found.fault
    if expected is not None and (exact := exact and abs(played.mean - expected) <= slack):
        figures = expected, expected, expected
    result = BitProbeResult(
        name=entrant.name,
        points_per_round=figures[0],
        low=figures[1],
        high=figures[2],
        exact=exact,
        expected=expected,
        played=played.mean,
        rounds=played.samples,
        lines=found.lines,
        rules=rules,
        seed=run.seed,
        seconds=run.checkpoint.seconds,
        faults=(found.fault,) if found.fault else (),
        disqualified=entrant.name if found.fault else None,
        interrupted=run.interrupted,
    )
    return run.finish(result)


def _investigate(
    entrant: Entrant, rules: BitRules, rounds: int, seed: int, referee: Referee
) -> _Findings:
    try:
        with global_generators(derive(seed, "interview", "global")):
            query = StrategyQuery(entrant, rules, derive(seed, "interview"), referee)
            first, second = extract_strategy(query, rules)
    except Foul as foul:
        refuse_if_unfit(foul)
        return _Findings(fault=foul.fault(entrant.name, 1, "in an imagined spot"))
    except Stopped:
        return _Findings()
    response = respond(first, second, stakes_of(rules))
    responder = Entrant("probe", type("Probe", (Responder,), {"response": response}))
    scores, fault = play_duel([entrant, responder], rules, rounds, seed, referee)
    rates = Rates(1)
    rates.add_many(-np.array(scores, float)[:, None], 1)
    learns = any(defines(query.bot, BitBot, hook) for hook in ("showdown", "end_of_round"))
    lines = _lines(response, first.bets.mean(axis=0), rules)
    return _Findings(response, query.exact and not learns, lines, rates.of(0), fault)


def _lines(response: Response, theirs: Floats, rules: BitRules) -> tuple[BitLine, ...]:
    lines = []
    for card, bet in enumerate(response.bets[0].tolist()):
        higher, firm = theirs[bet + 1 :], response.threshold[0][card, bet + 1 :]
        agrees = float(higher @ (firm <= bet) / higher.sum()) if higher.any() else None
        lines.append(
            BitLine(
                card=rules.min_card + card,
                bet=rules.min_stake + bet,
                agrees=agrees,
                points_per_round=float(response.by_card[card]),
            )
        )
    return tuple(sorted(lines, key=lambda line: -line.points_per_round))
