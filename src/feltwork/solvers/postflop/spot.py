"""What is to be solved: a board, two ranges, the hand so far, and the sizes on offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from math import inf
from typing import NamedTuple

from feltwork._native import Betting
from feltwork.cards.card import Cards, CardsLike, format_cards, parse_board
from feltwork.cards.holes import unblocked
from feltwork.cards.weights import Floats
from feltwork.checks import number, whole
from feltwork.errors import InputError
from feltwork.games.engine import opening
from feltwork.games.event import BOARD_CARDS
from feltwork.games.rules import MAX_STACK_BIG_BLINDS, Rules
from feltwork.games.setup import Setup
from feltwork.solvers.postflop.betting import CALL_MOVE, MAX_RAISES, BettingLine, SizedGame, Sizes
from feltwork.solvers.postflop.lines import play
from feltwork.solvers.postflop.sizes import PLAYERS, STREETS, read_sizes
from feltwork.solvers.postflop.subgame import LEAST_REACH_SHARE, Rake, unblocked_reach

DEFAULT_POT_BB, DEFAULT_STACK_BB = 10, 40
DEFAULT_BETS, DEFAULT_RAISES = "0.5/1", "1"
MAX_RAKE_SHARE = 0.5


class History(NamedTuple):
    """A hand up to the start of a street, where two players are left. A bot's view shows it."""

    rules: Rules
    stacks: tuple[int, ...]  # before the blinds
    moves: BettingLine = ()

    @property
    def setup(self) -> Setup:
        """The conditions of the hand."""
        return self.rules.setup(self.stacks)

    @property
    def state(self) -> Betting:
        """The betting after the moves."""
        return reduce(play, self.moves, opening(self.setup))

    def checked_to(self, board: Cards) -> "History":
        """This hand, checked or called on until the board's street starts."""
        history = self
        while history.state.street < BOARD_CARDS.index(len(board)):
            history = history._replace(moves=(*history.moves, CALL_MOVE))
        return history


def history_of(rules: Rules, board: Cards, pot: float, stack: float) -> History:
    """A heads-up hand of this game that leaves that pot and those stacks, in big blinds.

    In no-limit the pot comes from a raise and a call where it can, and otherwise from antes.
    """
    big_blind = rules.big_blind
    half = round(number("The pot", pot, 2, MAX_STACK_BIG_BLINDS) * big_blind / 2)
    behind = max(round(number("The stack", stack, 0.01, MAX_STACK_BIG_BLINDS) * big_blind), 1)
    raised = rules.betting == "nolimit" and half >= 2 * big_blind and rules.cap != 1
    ante = 0 if raised else half - big_blind
    plain = replace(rules, ante=ante, big_blind_ante=0, straddle=0)
    return History(plain, (half + behind,) * 2, (half,) if raised else ()).checked_to(board)


def postflop_board(board: CardsLike) -> Cards:
    """Read a flop, turn or river."""
    if not (cards := parse_board(board)):
        raise InputError("The board is empty: give 3, 4 or 5 cards.")
    return cards


def check_ranges(board: Cards, ranges: Sequence[Floats]) -> None:
    """Refuse ranges from which no pair of holes can be dealt."""
    first, second = (weights * unblocked(board) for weights in ranges)
    for name, given, left in zip(PLAYERS, ranges, (first, second), strict=True):
        if not given.any():
            raise InputError(f"The {name} range is empty.")
        if not left.any():
            raise InputError(f"The board blocks every hole of the {name} range.")
    if unblocked_reach(second / second.sum()) @ (first / first.sum()) < LEAST_REACH_SHARE:
        raise InputError("Every hole of one range shares a card with every hole of the other.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Spot:
    """`solve_postflop` explains the fields. `extra` is more totals for `SizedGame` to offer."""

    board: Cards
    ranges: tuple[Floats, Floats]
    history: History
    bets: str = DEFAULT_BETS
    raises: str = DEFAULT_RAISES
    reraises: str = ""
    commit: float = 1.0
    cap: int | None = None
    rake: float = 0.0
    rake_cap: float | None = None
    locks: tuple[str, ...] = ()
    extra: Mapping[BettingLine, Sequence[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_ranges(self.board, self.ranges)
        checked: dict[str, float] = {
            "commit": number("commit", self.commit, 0, 1),
            "rake": number("The rake", self.rake, 0, MAX_RAKE_SHARE),
        }
        if self.cap is not None:
            checked["cap"] = whole("cap", self.cap, 0, MAX_RAISES)
        if self.rake_cap is not None:
            checked["rake_cap"] = number("The rake's cap", self.rake_cap, 0, MAX_STACK_BIG_BLINDS)
        vars(self).update(checked)
        root = self.root
        if root.turn < 0 or len(root.live) != 2 or BOARD_CARDS[root.street] != len(self.board):
            raise InputError("The hand does not leave two players to bet on this board.")

    @cached_property
    def root(self) -> Betting:
        """The betting when the first player is to act."""
        return self.history.state

    @property
    def big_blind(self) -> int:
        """In chips."""
        return self.history.rules.big_blind

    @property
    def name(self) -> str:
        """`turn Ks7h2dJc`."""
        return f"{STREETS[self.root.street - 1]} {format_cards(self.board)}"

    @property
    def rake_in_chips(self) -> Rake:
        """The rake, for a tree whose stakes are in chips."""
        return Rake(self.rake, inf if self.rake_cap is None else self.rake_cap * self.big_blind)

    @cached_property
    def game(self) -> SizedGame:
        """The betting with the sizes on offer. Player 0 is the first to act."""
        bets = read_sizes("bets", DEFAULT_BETS) | read_sizes("bets", self.bets)
        raises = read_sizes("raises", DEFAULT_RAISES) | read_sizes("raises", self.raises)
        reraises = read_sizes("reraises", self.reraises)
        sizes = []
        for street in STREETS[self.root.street - 1 :]:
            keys = [(player, street) for player in PLAYERS]
            first, second = (Sizes(bets[key], raises[key], reraises.get(key)) for key in keys)
            sizes.append((first, second))
        [other] = set(self.root.live) - {self.root.turn}
        seats = (self.root.turn, other)
        return SizedGame(self.root, seats, sizes, self.commit, self.cap, self.extra)
