"""The rules of a sit-and-go: the chips, how the blinds rise, and the money."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

from feltwork.checks import positive, whole
from feltwork.errors import InputError
from feltwork.games.rules import MAX_CHIPS, Rules
from feltwork.games.setup import MAX_SEATS, Stage
from feltwork.text import count, quote

DEFAULT_TOP_TIMES_FIRST = 64  # 10/20 rises to 640/1280
DEFAULT_PRIZES_PERCENT = (50.0, 30.0, 20.0)
FEWEST_ENTRANTS_FOR_THREE_PRIZES = 5
MAX_LEVEL_HANDS = 100_000
GROWTH_LIMITS = (1.05, 100.0)
MONEY_LIMITS = (1e-6, 1e12)

# Bots that only fold pass the blinds round for ever, so a long top level goes into overtime.
STALL_HANDS_PER_BIG_BLIND = 10  # for each big blind's worth of chips in play
STALL_HANDS_LIMITS = (100, 10_000)
OVERTIME_DOUBLING_HANDS = 10


@dataclass(frozen=True, kw_only=True)
class TournamentRules:
    """A one-table no-limit tournament.

    Args:
        stack: Each player's starting chips.
        small_blind, big_blind, ante, big_blind_ante: The forced bets of the first level.
        level_hands: The hands of each level.
        growth: The factor by which the forced bets rise from one level to the next.
        max_big_blind: Where they stop rising; by default 64 times the first.
        buy_in, fee: The money that each player pays into the prize pool, and to the house.
        prizes: The percent of the pool for each place. By default 50, 30 and 20, or with fewer
            than five players all to the winner.
    """

    stack: int = 1_000
    small_blind: int = 10
    big_blind: int = 20
    ante: int = 0
    big_blind_ante: int = 0
    level_hands: int = 10
    growth: float = 2.0
    max_big_blind: int | None = None
    buy_in: float = 5.0
    fee: float = 0.5
    prizes: tuple[float, ...] | None = None  # percent of the pool, from first place down

    def __post_init__(self) -> None:
        whole("stack", self.stack, 1, MAX_CHIPS)
        whole("level_hands", self.level_hands, 1, MAX_LEVEL_HANDS)
        _between("growth", self.growth, *GROWTH_LIMITS)
        _between("buy_in", positive("buy_in", self.buy_in), *MONEY_LIMITS)
        _between("fee", self.fee, 0, MONEY_LIMITS[1])
        Rules(  # checks the forced bets, and the stack against them
            stack=self.stack,
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            ante=self.ante,
            big_blind_ante=self.big_blind_ante,
        )
        if self.max_big_blind is not None:
            whole("max_big_blind", self.max_big_blind, self.big_blind, MAX_CHIPS)
        if self.prizes is not None:
            object.__setattr__(self, "prizes", _checked_prizes(self.prizes))

    @cached_property
    def levels(self) -> tuple[Rules, ...]:
        """The forced bets of each level. All of them grow in step with the big blind."""
        top = self.max_big_blind or min(DEFAULT_TOP_TIMES_FIRST * self.big_blind, MAX_CHIPS)
        bigs = [self.big_blind]
        while bigs[-1] < top:
            bigs.append(min(max(round(bigs[-1] * self.growth), bigs[-1] + 1), top))
        return tuple(
            Rules(
                small_blind=self.small_blind * big // self.big_blind,
                big_blind=big,
                ante=min(self.ante * big // self.big_blind, MAX_CHIPS),
                big_blind_ante=min(self.big_blind_ante * big // self.big_blind, MAX_CHIPS),
            )
            for big in bigs
        )

    def overtime_ante(self, hands: int, entrants: int) -> int:
        """The extra ante after so many hands: 0 until the top level has stalled."""
        top, chips = self.levels[-1].big_blind, entrants * self.stack
        least, most = STALL_HANDS_LIMITS
        patience = min(max(STALL_HANDS_PER_BIG_BLIND * chips // top, least), most)
        over = hands - (len(self.levels) - 1) * self.level_hands - patience
        if over < 0:
            return 0
        return min(top << min(over // OVERTIME_DOUBLING_HANDS, chips.bit_length()), chips)

    def payouts(self, entrants: int) -> tuple[float, ...]:
        """The money for each paid place, once it is known that so many can play."""
        if not 2 <= entrants <= MAX_SEATS:
            raise InputError(f"A sit-and-go seats 2 to {MAX_SEATS} players, not {entrants}.")
        few = entrants < FEWEST_ENTRANTS_FOR_THREE_PRIZES
        percents = self.prizes or ((100.0,) if few else DEFAULT_PRIZES_PERCENT)
        if len(percents) > entrants:
            raise InputError(f"There are {count(len(percents), 'prize')} for {entrants} players.")
        return tuple(entrants * self.buy_in * percent / 100 for percent in percents)

    def stage(self, level: int, players_left: int, entrants: int) -> Stage:
        """What bots are told at this level, when so many of the entrants are left."""
        return Stage(
            level=level,
            prizes=self.payouts(entrants),
            players_left=players_left,
            entrants=entrants,
            starting_stack=self.stack,
        )

    def __str__(self) -> str:
        first, top = (
            f"{r.small_blind:,}/{r.big_blind:,}" for r in (self.levels[0], self.levels[-1])
        )
        rise = f" to {top}, up every {count(self.level_hands, 'hand')}" if top != first else ""
        antes = {"ante": self.ante, "big-blind ante": self.big_blind_ante}
        parts = [f"stacks {self.stack:,}", f"blinds {first}{rise}"]
        parts += [f"{what} from {chips:,}" for what, chips in antes.items() if chips]
        return ", ".join([*parts, f"buy-in {self.buy_in:,.2f} + {self.fee:,.2f}"])


def _between(name: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value < low or not value <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {quote(value)}.")
    return float(value)


def _checked_prizes(prizes: object) -> tuple[float, ...]:
    if isinstance(prizes, str) or not isinstance(prizes, Sequence) or len(prizes) > MAX_SEATS:
        raise InputError(
            f"prizes are up to {MAX_SEATS} percentages, like (50, 30, 20), not {quote(prizes)}."
        )
    percents = tuple(_between("A prize's percentage", prize, 0, 100) for prize in prizes)
    if not math.isclose(sum(percents), 100):
        raise InputError(f"The prizes must add up to 100 percent, not {sum(percents):.10g}.")
    if list(percents) != sorted(percents, reverse=True):
        raise InputError("List the prizes from first place down: none may top the one before.")
    return tuple(percent for percent in percents if percent)
