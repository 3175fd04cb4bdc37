"""The rules of a hold'em game, for any number of seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from feltwork.checks import one_of, whole
from feltwork.errors import InputError
from feltwork.games.setup import (
    MAX_SEATS,
    NO_CAP,
    UNLIMITED,
    MinRaise,
    Reopen,
    Setup,
    Structure,
    after_the_blinds,
)
from feltwork.text import count, quote

MAX_CHIPS = 10**12
MAX_STACK_BIG_BLINDS = 100_000  # two bots that always raise must finish their hand
MAX_CAP_BETS = 1_000
DEFAULT_STACK_BIG_BLINDS = 100
LIMIT_CAP_BETS = 4


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A hold'em game. Amounts are whole chips, and a value left as None follows from the others.

    Args:
        betting: "nolimit", "potlimit" or "limit".
        small_blind, big_blind: The blinds.
        stack: One for all, or one for each player; by default 100 big blinds.
        ante, big_blind_ante: Paid by every seat, and by the big blind alone.
        straddle: A live blind left of the big one, of at least twice its size.
        small_bet, big_bet: In limit, the bet up to the flop and from the turn; by default the big
            blind, and twice that.
        cap: The most bets on a street; by default four in limit, and else no cap.
        min_raise: A raise adds at least the "last" one, or the big "blind".
        reopen: What lets a player who has acted raise again: a "full" raise, "half" a bet (the
            default in limit) or "any" raise.
        show_all: No hand is mucked at a showdown.
        max_seats: The most players, from 2 to 10.
    """

    betting: Structure = "nolimit"
    small_blind: int = 50
    big_blind: int = 100
    stack: int | tuple[int, ...] | None = None
    ante: int = 0
    big_blind_ante: int = 0
    straddle: int = 0
    small_bet: int | None = None
    big_bet: int | None = None
    cap: int | None = None
    min_raise: MinRaise = "last"
    reopen: Reopen | None = None
    show_all: bool = False
    max_seats: int = MAX_SEATS

    def __post_init__(self) -> None:
        one_of("betting", self.betting, get_args(Structure))
        one_of("min_raise", self.min_raise, get_args(MinRaise))
        big_blind = whole("big_blind", self.big_blind, 1, MAX_CHIPS)
        whole("small_blind", self.small_blind, 0, big_blind)
        whole("ante", self.ante, 0, MAX_CHIPS)
        whole("big_blind_ante", self.big_blind_ante, 0, MAX_CHIPS)
        whole("max_seats", self.max_seats, 2, MAX_SEATS)
        if self.straddle != 0:
            whole("straddle", self.straddle, 2 * big_blind, MAX_CHIPS)
        if self.cap is not None:
            whole("cap", self.cap, 2 if self.straddle else 1, MAX_CAP_BETS)
        if not isinstance(self.show_all, bool):
            raise InputError(f"show_all must be true or false, not {quote(self.show_all)}.")
        if self.reopen is not None:
            one_of("reopen", self.reopen, get_args(Reopen))
        self._check_limit_values()
        self._check_stacks()

    def _check_limit_values(self) -> None:
        for name, bet in (("small_bet", self.small_bet), ("big_bet", self.big_bet)):
            if bet is not None:
                whole(name, bet, 1, MAX_CHIPS)
        limit_only = self.small_bet or self.big_bet or self.reopen == "half"
        if limit_only and self.betting != "limit":
            raise InputError("small_bet, big_bet and reopen = 'half' are for limit only.")

    def _check_stacks(self) -> None:
        if isinstance(self.stack, list):
            object.__setattr__(self, "stack", tuple(self.stack))
        for stack in self.stack if isinstance(self.stack, tuple) else (self.stack,):
            if stack == UNLIMITED and self.betting != "limit":
                raise InputError("An unlimited stack is for limit only.")
            if stack != UNLIMITED and self.stack is not None:
                whole("stack", stack, 1, min(MAX_CHIPS, MAX_STACK_BIG_BLINDS * self.big_blind))

    def stacks(self, players: int) -> tuple[int, ...]:
        """The starting stack of each player, once it is known that so many can sit down."""
        fewest = 3 if self.straddle else 2
        if not fewest <= players <= self.max_seats:
            seats = f"{fewest} to {self.max_seats}" if fewest < self.max_seats else fewest
            game = "With a straddle, this game" if self.straddle else "This game"
            raise InputError(f"{game} seats {seats} players, not {players}.")
        if not isinstance(self.stack, tuple):
            return (self.stack or DEFAULT_STACK_BIG_BLINDS * self.big_blind,) * players
        if len(self.stack) != players:
            raise InputError(f"{count(len(self.stack), 'stack')} given for {players} players.")
        return self.stack

    def setup(self, stacks: Sequence[int]) -> Setup:
        """One hand of this game, with these stacks from the button's left round to the button."""
        seats = len(stacks)
        if seats == 2:
            blinds: tuple[int, ...] = (self.big_blind, self.small_blind)
        else:
            blinds = (self.small_blind, self.big_blind, self.straddle) + (0,) * (seats - 3)
        antes = [self.ante] * seats
        antes[0 if seats == 2 else 1] += self.big_blind_ante

        limit = self.betting == "limit"
        small = self.small_bet or self.big_blind
        big = (self.big_bet or 2 * small) if limit else small
        bring_in = max(blinds)
        cap = self.cap or (LIMIT_CAP_BETS if limit else NO_CAP)
        blind_bets = 2 if bring_in > self.big_blind else 1
        return Setup(
            betting=self.betting,
            stacks=tuple(stacks),
            antes=tuple(antes),
            blinds=blinds,
            big_blind=self.big_blind,
            bring_in=bring_in,
            bets=(small if limit else bring_in, small, big, big),
            caps=(NO_CAP if cap == NO_CAP else cap - blind_bets, cap, cap, cap),
            first_to_act=after_the_blinds(blinds),
            min_raise=self.min_raise,
            reopen=self.reopen or ("half" if limit else "full"),
            live_antes=not self.big_blind_ante,
            show_all=self.show_all,
        )

    def __str__(self) -> str:
        name = {"nolimit": "no-limit", "potlimit": "pot-limit", "limit": "limit"}[self.betting]
        if self.small_blind:
            parts = [f"{name} hold'em {self.small_blind:,}/{self.big_blind:,}"]
        else:
            parts = [f"{name} hold'em", f"one blind of {self.big_blind:,}"]
        forced = {"ante": self.ante, "big-blind ante": self.big_blind_ante}
        forced["straddle"] = self.straddle
        parts += [f"{what} {chips:,}" for what, chips in forced.items() if chips]
        stacks = self.stack or DEFAULT_STACK_BIG_BLINDS * self.big_blind
        sizes = stacks if isinstance(stacks, tuple) else (stacks,)
        parts.append(
            "stacks " + "/".join("unlimited" if s == UNLIMITED else f"{s:,}" for s in sizes)
        )
        return ", ".join(parts)
