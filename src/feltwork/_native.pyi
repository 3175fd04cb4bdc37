"""The hot loops, built from native/."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, Literal, NoReturn, TypeVar, final

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import Cards

_In = TypeVar("_In")
_Out = TypeVar("_Out")

def evaluate(cards: Sequence[int], /) -> int: ...
def evaluate_many(rows: NDArray[np.integer[Any]], ranks: NDArray[np.int32]) -> bool:
    """Fill `ranks`. False if a row has a number that is no card, or a card twice."""

def equity_vs_random(
    hole: Sequence[int], board: Sequence[int], opponents: int, rounds: int = ...
) -> float: ...
def use_avx2(wanted: bool, /) -> bool:
    """Choose the tuned or the portable path. True if the tuned one is now in use."""

@final
class LastMove(tuple[int, int, int, int, int, bool]):
    """The move that led to a betting state. As a tuple, it has all the fields but `kind`."""

    move: Final[int]  # the place of `kind` in `games.event.DECISIONS`
    seat: Final[int]
    street: Final[int]
    added: Final[int]  # the chips put in
    to: Final[int]  # the seat's total on that street
    all_in: Final[bool]
    kind: Final[Literal["fold", "check", "call", "bet", "raise"]]

@final
class Betting:
    """The betting of one hand. It is immutable: each move returns the next state."""

    turn: Final[int]  # -1 once the betting is over
    street: Final[int]
    pot: Final[int]
    raises: Final[int]
    aggressor: Final[int]  # the last to bet or raise on this street, or -1
    steps: Final[int]
    stacks: Final[tuple[int, ...]]
    bets: Final[tuple[int, ...]]
    live: Final[tuple[int, ...]]
    to_call: Final[int]
    call_odds: Final[float]  # pot odds, without the chips that the seat is too short to win
    cover: Final[int]  # the largest total that an opponent could reach on this street
    can_raise: Final[bool]
    min_raise: Final[int]
    max_raise: Final[int]
    refund: Final[tuple[int, int]]  # seat, chips
    last: Final[LastMove]
    def pot_raise(self, share: float, /) -> int: ...
    def fold(self) -> Betting: ...
    def call(self) -> Betting: ...
    def raise_to(self, total: int, /) -> Betting: ...
    def force_raise(self, total: int, /) -> Betting: ...
    def pots(self) -> tuple[tuple[int, tuple[int, ...]], ...]: ...
    def settle(self, ranks: Sequence[int], /) -> tuple[int, ...]:
        """The finishing stacks."""

def start_betting(
    *,
    stacks: Sequence[int],
    antes: Sequence[int],
    blinds: Sequence[int],
    structure: int,
    bets: Sequence[int],
    caps: Sequence[int],
    first: Sequence[int],
    bring_in: int,
    reopen: int,
    match_last_raise: bool,
    live_antes: bool,
) -> Betting: ...

class SituationBase:
    """The fields of a `Situation` that bots read on most decisions."""

    _context: Any
    _state: Final[Betting]
    board: Final[Cards]
    """The board cards dealt so far."""
    seat: Final[int]
    """The seat to act. Seats count from the button's left, so a player's seat changes each hand."""
    stacks: Final[tuple[int, ...]]
    """The chips that each seat has not put in yet."""
    bets: Final[tuple[int, ...]]
    """What each seat has put in on this street."""
    pot: Final[int]
    """Every chip put in, this street's bets included."""
    opponents: Final[tuple[int, ...]]
    """The other seats that have not folded."""
    raises: Final[int]
    """The bets and raises on this street, without the blinds."""
    to_call: Final[int]
    """What a call costs; at most the stack."""
    pot_odds: Final[float]
    """`to_call / (pot + to_call)`: the equity at which a call breaks even."""
    can_raise: Final[bool]
    """Whether a bet or a raise is allowed."""
    min_raise: Final[int]
    """The smallest total to raise to; 0 if no raise is allowed."""
    max_raise: Final[int]
    """The largest total to raise to; 0 if no raise is allowed."""
    def __init__(self, context: object, state: Betting, board: Cards, /) -> None: ...

class ViewBase(SituationBase):
    hole: Final[Cards]
    """This seat's two hole cards."""
    def __init__(self, context: object, state: Betting, board: Cards, hole: Cards, /) -> None: ...

@final
class Actions(Generic[_Out]):
    def __init__(self, action_type: type[_Out], /) -> None: ...
    def make(self, kind: str, amount: int, label: str, detail: str, /) -> _Out:
        """What the constructor gives, in a fraction of its time."""

@final
class HandPlayer(Generic[_In, _Out]):
    def __init__(
        self, table_type: type, view_type: type[_In], actions: Actions[_Out], /
    ) -> None: ...
    def play(
        self,
        table: object,
        acts: Sequence[Callable[[_In], _Out]],
        players: Sequence[int],
        after_step: Callable[[], object] | None,
        /,
    ) -> None:
        """The loop of `Table.play`."""
    def play_on(
        self,
        table: object,
        move: int | None,
        acts: Sequence[Callable[[_In], _Out] | None],
        players: Sequence[int],
        /,
    ) -> _In | None:
        """That of `Table.play_on`."""

FEATURES: Final[int]

@final
class MenuShares:
    def __init__(self, shares: Sequence[float], /) -> None:
        """The raises of a menu, in pots: 0 is the smallest raise, and infinity the largest."""

@final
class Observer:
    def __init__(self, preflop_strengths: Sequence[float], /) -> None: ...
    def observe(
        self,
        views: list[Any],
        menu: MenuShares,
        observations: NDArray[np.float32],
        moves: NDArray[np.int64],
        /,
    ) -> None:
        """Fill a row of each array for each view."""

class IdleTableError(Exception):
    """Hand after hand has ended with no move of a learner."""

@final
class EnvTables:
    """The tables of a `VectorEnv`. A move is a raise's total, 0 for a call or -1 for a fold."""

    hands: Final[int]
    winnings: Final[list[float]]
    def __init__(
        self,
        *,
        count: int,
        seed: int,
        openings: Sequence[Betting],
        stacks: Sequence[int],
        antes: Sequence[int],
        blinds: Sequence[int],
        live_antes: bool,
        big_blind: int,
        stack_range: tuple[int, int],
        all_in_ev: bool,
        learners: int,
        waits_at_end: bool,
        blueprints: dict[int, tuple[RingPlayer, int]],  # by player, with the streets that it plays
    ) -> None: ...
    def deals(self, table: int, /) -> int:
        """How many hands this table has been dealt."""
    def next_hands(self, tables: NDArray[np.int64], /) -> None: ...
    def play(self, tables: NDArray[np.int64], moves: NDArray[np.int64], /) -> None: ...
    def observe(
        self,
        observer: Observer,
        tables: NDArray[np.int64],
        menu: MenuShares,
        observations: NDArray[np.float32],
        moves: NDArray[np.int64],
        /,
    ) -> None: ...
    def list_turns(self, players: NDArray[np.int64], /) -> None:
        """Fill in who is to act at each table, or -1 where the hand waits at its end."""
    def take_results(self, done: NDArray[np.bool_], rewards: NDArray[np.float32], /) -> None:
        """Fill in what has ended since the last call."""
    def record(
        self, table: int, rewarded: bool, /
    ) -> tuple[int, tuple[int, ...], tuple[int, ...], list[int]] | None:
        """The player in seat 0, the stacks, the board and holes, and the moves."""
    def moves(self, table: int, start: int, /) -> list[int]:
        """Those of the hand in play, from this step on."""

def finishing_stacks(
    state: Betting, holes: Sequence[Sequence[int]], board: Sequence[int], /
) -> tuple[int, ...]:
    """Each seat's chips after the showdown."""

def deal_cards(
    random: NDArray[np.uint64], seats: int, deck: Cards, /
) -> list[tuple[tuple[Cards, ...], Cards]]:
    """For each row of 52 random numbers: a hole for each seat, and the board."""

class EquitySpot:
    def __init__(
        self, weights: NDArray[np.float64], board: Sequence[int], dead: Sequence[int], /
    ) -> None: ...
    @property
    def sizes(self) -> list[int]:
        """How many holes of each range can be dealt."""

class EquityEnumerator:
    def __init__(self, spot: EquitySpot, /) -> None: ...
    def tally(self, first: int, count: int, /) -> list[float]:
        """Showdowns, their weight, then each player's wins, ties, share and squared share."""

class EquitySampler:
    def __init__(self, spot: EquitySpot, /) -> None: ...
    def tally(self, seed: int, stream: int, trials: int, redeals: int, /) -> list[float]: ...

def now() -> float:
    """Seconds on the clock that deadlines use. It is the same in every process."""

def after_call(hook: Callable[[], object], /) -> None:
    """Have `hook` called once, when the next call that any Stopwatch makes has ended."""

@final
class Stopwatch:
    """Makes calls, with the deadline, the call's number and the player in `cells` meanwhile.

    `blame(player, error, seconds)` answers for a call that raises, or with None for a late one.
    """

    seconds: float
    calls: int
    def __init__(
        self,
        cells: memoryview[float],
        blame: Callable[[int, BaseException | None, float], NoReturn],
        /,
    ) -> None: ...
    def call(self, player: int, method: Callable[[_In], _Out], argument: _In, /) -> _Out: ...
    def timed(self, player: int, method: Callable[[_In], _Out], /) -> Callable[[_In], _Out]:
        """`partial(call, player, method)`, but quicker to call."""

TIERS: Final[int]

def board_luck(
    holes: tuple[Sequence[int], ...],
    board: Sequence[int],
    dead: Sequence[int],
    seed: int,
    hands: list[list[Betting]],
    players: list[list[int]],
    out: NDArray[np.float64],
    /,
) -> int:
    """Add the luck of each hand of one deal to its players' rows. Returns the boards looked at."""

CONTEXT_SHAPE: Final[tuple[int, int, int, int]]  # streets, raises, prices, crowds
WAR_RAISES: Final[int]  # after so many on a street, a rollout's next raise is the largest
BUCKET_SHAPE: Final[tuple[int, int]]  # after the flop: tiers, draws

def read_board(board: Sequence[int], out: NDArray[np.int32], /) -> None:
    """Fill two rows with each hole's rank and bucket. Both are 0 where the board blocks it."""

def rollout_context(state: Betting, /) -> int: ...

@final
class Dealer:
    """Deals a hole from each range, and the rest of the board. For one thread at a time."""

    def __new__(
        cls, hole: Sequence[int], board: Sequence[int], ranges: NDArray[np.float64], seed: int, /
    ) -> Dealer: ...
    def showdowns(self, trials: int, /) -> list[float]:
        """The means of the pot share now, of that at the end, and of their product."""
    def roll_out(
        self,
        seats: Sequence[int],
        rows: NDArray[np.int32],
        policies: Sequence[NDArray[np.float32]],
        raise_sizes: Sequence[float],
        starts: Sequence[Betting],
        out: NDArray[np.float64],
        /,
    ) -> None:
        """Fill a row for each start with the first seat's finishing stack in each deal."""

def calibrate(
    odds: NDArray[np.float64], weights: NDArray[np.float64], wanted: Sequence[float], /
) -> None:
    """Turn n x 3 odds into probabilities whose mean under `weights` is `wanted`, in place."""

BLOCKED_STRENGTH: Final[int]  # one more than any other

def strengths(board: Sequence[int], out: NDArray[np.int32], /) -> None:
    """Fill a row for each full board: by hole, 2 for each hole that it beats and 1 for a tie."""

def strength_profiles(
    board: Sequence[int],
    worths: NDArray[np.int32],
    edges: Sequence[int],
    out: NDArray[np.float32],
    /,
) -> None:
    """Fill a row for each hole: its mean worth on slices of the full boards, the worst first."""

def turn_strengths(hole: Sequence[int], board: Sequence[int], /) -> list[int]:
    """The hole's strength on each river, from the worst to the best."""

def equity_by_hole(hole: Sequence[int], board: Sequence[int], out: NDArray[np.float64], /) -> None:
    """Fill `out` with the exact equity of `hole` against each hole, from the flop on."""

@final
class Holdings:
    """What players may hold on one board, and what that becomes on each deal of the next street."""

    def __new__(
        cls,
        holes: NDArray[np.float32],
        *,
        board_class: int = 0,
        buckets: NDArray[np.integer[Any]] | None = None,
        cards: NDArray[np.integer[Any]] | None = None,
        ranks: NDArray[np.integer[Any]] | None = None,
        branches: Sequence[tuple[NDArray[np.integer[Any]], Holdings]] = (),
    ) -> Holdings: ...
    def against_all(self, reach: NDArray[np.float32], out: NDArray[np.float32], /) -> None:
        """Fill `out` with the reach that each holding does not block."""

@final
class CfrTables:
    """A betting tree with its regrets and cumulative strategy, which stay in the arrays given."""

    def __new__(
        cls,
        nodes: NDArray[np.int32],
        stakes: NDArray[np.float32],
        regrets: Sequence[NDArray[np.float32]],
        sums: Sequence[NDArray[np.float32]],
        /,
    ) -> CfrTables: ...
    def walk(
        self,
        held: Holdings,
        reach: NDArray[np.float32],
        out: NDArray[np.float32],
        /,
        *,
        player: int,
        own: int,
        other: int,
        weight: float = 0,
        average_weight: float = 0,
        keep_positive: float = 1,
        keep_negative: float = 1,
        rare: float = 0,
        seed: int = 0,
        threads: int = 1,
    ) -> None:
        """One CFR traversal. Fill `out` with counterfactual values against the opponent's `reach`.

        Args:
            player: the traverser.
            own: its strategy: 0 for regret matching, 1 for the average, 2 for a best response.
            other: the opponent's strategy, 0 or 1.
            weight: of this pass in the traverser's regrets; 0 leaves them alone.
            average_weight: of this pass in the opponent's cumulative strategy.
            keep_positive: the discount on positive regrets, and `keep_negative` on the others.
            rare: a line with less reach than this is sampled, by `seed`, and scaled up.
        """

@final
class PostflopTables:
    """The regrets and strategy sums of a tree on every runout. `dealt` is the cards since `board`.

    Rows are over the 1,326 holes. `trace` is the current strategy's weight in the average.
    """

    chance_count: Final[int]  # the length that `write` and `read` take
    def __init__(
        self,
        nodes: NDArray[np.int32],
        payoffs: NDArray[np.float32],
        board: Sequence[int],
        ranges: NDArray[np.float32],
        symmetries: Sequence[Sequence[int]],
        compact: bool,
        threads: int,
    ) -> None: ...
    def train(
        self, player: int, keep_positive: float, keep_negative: float, weight: float, /
    ) -> None: ...
    def train_against(
        self,
        player: int,
        keep_positive: float,
        keep_negative: float,
        weight: float,
        reach: NDArray[np.float32],
        out: NDArray[np.float32],
    ) -> None: ...
    def respond(self, player: int, trace: float, /) -> None: ...
    def values(
        self,
        node: int,
        dealt: Sequence[int],
        player: int,
        best: bool,
        trace: float,
        reach: NDArray[np.float32],
        out: NDArray[np.float32],
    ) -> None:
        """Counterfactual values of the node and each move. One past the last node is a showdown."""

    def strategy(
        self, node: int, dealt: Sequence[int], trace: float, out: NDArray[np.float32]
    ) -> None: ...
    def lock(self, node: int, dealt: Sequence[int], chances: NDArray[np.float32], /) -> None: ...
    def write(self, trace: float, out: NDArray[np.uint16]) -> None: ...
    def read(self, chances: NDArray[np.uint16], /) -> None: ...

RING_BUCKETS: Final[tuple[int, int, int]]  # on the flop, the turn and the river
RING_FINE_CLASSES: Final[tuple[int, int, int]]  # of board, in pots that two took to the flop
RING_COARSE_CLASSES: Final[tuple[int, int, int]]  # in multiway pots
RING_PUSH_FOLD_BB: Final[float]
RING_CHEAP_ODDS: Final[float]

def pseudo_harmonic(size: float, low: float, high: float, /) -> float: ...
def largest_raise(state: Betting, /) -> int: ...
def in_pots(state: Betting, total: int, /) -> float: ...
def legal_moves(state: Betting, sizes: Sequence[float], /) -> tuple[int, ...]:
    """For each size in pots, the total of a raise, 0 for a call or -1 for a fold."""

def size_faced(state: Betting, /) -> float: ...
def log_depth(state: Betting, /) -> float: ...

@final
class BettingRound:
    """The moves of one street so far. See native/ring_round.hpp."""

    def __init__(self, start: Betting, /) -> None: ...
    state: Final[Betting]
    positions: Final[tuple[float, ...]]
    moves: Final[tuple[int, ...]]
    raises: Final[int]
    raiser: Final[int]
    unit: Final[float]
    limpers: Final[tuple[int, ...]]
    entered: Final[tuple[int, ...]]
    def after(self, state: Betting, /) -> BettingRound: ...
    def spot(self) -> tuple[float, ...]: ...
    def pot_kind(self) -> list[int]: ...
    def summary(self) -> list[int]: ...

@final
class RingIndex:
    """A `RingBlueprint`'s stack and arrays, then a function that gives a table's parts."""

    def __init__(self, stack: float, /, *arrays_and_unpack: object) -> None: ...

@final
class RingPlayer:
    """Both methods take a hand's states from the first, and say first whether it is push or fold.

    Moves are as `legal_moves` gives them. See native/ring_player.hpp.
    """

    def __init__(
        self,
        blueprints: tuple[RingIndex, ...],
        solve_short: Callable[[float], RingIndex],
        order: Sequence[int],
        /,
    ) -> None: ...
    def strategy(
        self, states: list[Betting], board: Sequence[int], /
    ) -> tuple[bool, list[int], NDArray[np.float64]]:
        """The moves that any hole makes, and their chances as moves x holes."""

    def mix(
        self, states: list[Betting], board: Sequence[int], hole: Sequence[int], /
    ) -> tuple[bool, tuple[tuple[int, float], ...]]:
        """This hole's moves, each with its chance."""

HABIT_CONTEXT_SHAPE: tuple[int, int, int, int]  # streets, raises, roles, prices
RING_MOVES_READ: int

@final
class RingReader:
    """`terms` are each context's terms. Beliefs in them are seats x terms x habits."""

    def __init__(self, player: RingPlayer, terms: NDArray[np.int32], /) -> None: ...
    def weigh(
        self,
        states: list[Betting],
        board: Sequence[int],
        means: NDArray[np.float64],
        variances: NDArray[np.float64],
        revealed: NDArray[np.float64],
        log_ratios: NDArray[np.float64],
        places: NDArray[np.int32],
        found: NDArray[np.float64],
        /,
    ) -> int:
        """Weigh the moves of each seat for which `revealed` allows a hole. Returns how many.

        Each gets its seat and context in `places`, and its slopes and curvatures in `found`.
        """

@final
class RingRollouts:
    """From the last of `states`, for the seat to act. See native/ring_rollouts.hpp."""

    def __init__(
        self,
        reader: RingReader,
        states: list[Betting],
        board: Sequence[int],
        hole: Sequence[int],
        means: NDArray[np.float64],
        seed: int,
        /,
    ) -> None: ...
    @property
    def moves(self) -> list[int]:
        """By slot: a fold, a call, and raises, as `legal_moves` gives them."""

    def play(self, slots: list[int], out: NDArray[np.float64], /) -> None:
        """Fill `out`, which is slots x deals, with the seat's finishing stacks."""

@final
class RingBoard:
    """Five cards in the order dealt. With `pooled`, they are of the first class on each street."""

    def __init__(self, cards: Sequence[int], pooled: bool, /) -> None: ...
    classes: Final[list[list[int]]]  # fine and coarse, by street

@final
class RingPostflop:
    def __init__(
        self,
        nodes: bytes,
        regrets: Sequence[NDArray[np.float32]],
        cumulative_strategy: Sequence[NDArray[np.float32]],
        coarse: bool,
        /,
    ) -> None: ...
    def train(
        self,
        root: int,
        boards: Sequence[RingBoard],
        reference: NDArray[np.float32],
        ranges: NDArray[np.float32],
        gains: NDArray[np.float64],
        counts: NDArray[np.float64],
        /,
        *,
        regret_weight: float,
        average_weight: float,
        keep_negative: float,
        full_walk_reach: float,
        seed: int,
    ) -> None:
        """One pass on each board, for each player in turn."""

@final
class RingPreflop:
    def __init__(
        self,
        nodes: bytes,
        tables: NDArray[np.float32],
        wins: NDArray[np.float32],
        corrections: NDArray[np.float32],
        arrivals: NDArray[np.float32],
        /,
    ) -> None: ...
    def walk(
        self,
        traverser: int,
        mode: int,
        /,
        *,
        keep_positive: float = ...,
        keep_negative: float = ...,
        average_weight: float = ...,
        advantage_step: float = ...,
    ) -> list[float]:
        """What each class of starting hand wins."""
