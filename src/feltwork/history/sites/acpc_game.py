"""Works out the rules of an ACPC log from its hands, since the log does not state them."""

import re
from collections import Counter
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from feltwork.cards.card import Cards
from feltwork.games.rules import Rules
from feltwork.games.setup import UNLIMITED, Setup
from feltwork.history.sites.acpc_notation import Move

# The competition's own games, for what the hands leave open.
LIMIT_BIG_BLIND_CHIPS = 10
NOLIMIT_BIG_BLIND_CHIPS = 100
STACK_BIG_BLINDS = 200
LIMIT_BETS_BIG_BLINDS = (1, 1, 2, 2)


class Logged(NamedTuple):
    """One STATE line."""

    number: int
    streets: list[list[Move]]
    holes: tuple[Cards, ...]
    board: Cards
    winnings: tuple[Decimal, ...]
    names: tuple[str, ...]

    @property
    def largest_raise(self) -> int:
        return max((move.total or 0 for moves in self.streets for move in moves), default=0)


class Game(NamedTuple):
    limit: bool
    small_blind: int
    big_blind: int
    stack: int

    def __str__(self) -> str:
        blinds = f"blinds of {self.small_blind:,}/{self.big_blind:,}"
        if self.limit:
            return f"limit with {blinds}"
        return f"no-limit with {blinds} and stacks of {self.stack:,}"


@lru_cache(maxsize=64)
def setup_of(game: Game, seats: int, scale: int) -> Setup:
    rules = Rules(
        betting="limit" if game.limit else "nolimit",
        small_blind=game.small_blind * scale,
        big_blind=game.big_blind * scale,
        stack=UNLIMITED if game.limit else game.stack * scale,
        reopen="any",
        show_all=True,
    )
    return rules.setup(rules.stacks(seats))


class Evidence:
    """What the hands of one log say of its rules. They vote, since one may be damaged."""

    def __init__(self, comment: str = "") -> None:
        self._named_nolimit = re.search(r"no.?limit", comment, re.IGNORECASE) is not None
        self._limit: Counter[bool] = Counter()
        self._small_blinds: Counter[int] = Counter()
        self._big_blinds: Counter[int] = Counter()
        self._stacks: Counter[int] = Counter()
        self._largest_raise = 0

    @property
    def shows_stack(self) -> bool:
        return bool(self._stacks)

    def add(self, hand: Logged) -> None:
        streets, seats, largest = hand.streets, len(hand.names), hand.largest_raise
        raises = [sum(move.letter == "r" for move in moves) for moves in streets]
        if any(raises):
            self._limit[not largest] += 1
        if largest and not streets[-1]:  # streets without betting follow an all-in
            self._stacks[largest] += 1
        self._largest_raise = max(self._largest_raise, largest)

        # The blinds are the last two to act. One that folds at once loses just its blind.
        blinds = (1, 0) if seats == 2 else (0, 1)
        votes = (self._small_blinds, self._big_blinds)
        for seat, move, vote in zip(blinds, streets[0][seats - 2 :], votes, strict=False):
            if move.letter == "f":
                _vote(vote, -hand.winnings[seat])
        # With no amounts in the betting, the loser of a showdown pays a known number of blinds.
        folds = any(move.letter == "f" for moves in streets for move in moves)
        if not largest and not folds:
            bets = zip(raises, LIMIT_BETS_BIG_BLINDS, strict=False)
            _vote(self._big_blinds, -min(hand.winnings) / (1 + sum(n * size for n, size in bets)))

    def game(self) -> Game:
        limit = bool(_winner(self._limit)) if self._limit else not self._named_nolimit
        usual = LIMIT_BIG_BLIND_CHIPS if limit else NOLIMIT_BIG_BLIND_CHIPS
        small = _winner(self._small_blinds)
        big = _winner(self._big_blinds) or 2 * small or usual
        stack = _winner(self._stacks) or max(STACK_BIG_BLINDS * big, self._largest_raise)
        return Game(limit, small or big // 2, big, stack)


def _vote(votes: Counter[int], chips: Decimal) -> None:
    if chips > 0 and chips == int(chips):
        votes[int(chips)] += 1


def _winner(votes: Counter[int] | Counter[bool]) -> int:
    return votes.most_common(1)[0][0] if votes else 0
