"""Many hold'em tables, stepped together in C++."""

import weakref
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork._native import FEATURES, EnvTables, IdleTableError
from feltwork.checks import number, whole
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.envs.opponents import Opponents
from feltwork.envs.records import Records
from feltwork.errors import FeltworkError, InputError
from feltwork.games.engine import opening
from feltwork.games.hand import Hand
from feltwork.games.learning.features import MASKED, Moves, Observations, observer
from feltwork.games.learning.menu import DEFAULT_RAISES, Masks, Menu, MenuLike
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import MAX_CHIPS, MAX_STACK_BIG_BLINDS
from feltwork.games.setup import MAX_SEATS
from feltwork.games.view import View
from feltwork.machine import pick_seed
from feltwork.seeds import derive
from feltwork.text import count, quote

MOST_TABLES = 1_000_000  # about 4 GB
KEPT_BLOCKS = 3  # of observations


class Step(NamedTuple):
    """Where the tables stand. The arrays are new at each step, so they are safe to keep.

    Attributes:
        observations: float32 [tables, 240], the `features` of the learner to act.
        masks: bool [tables, actions], true where an action is open.
        seats: int [tables], which learner is to act. It is that learner's column of `rewards`.
        done: bool [tables], true where a hand has just ended. The three above are of the next.
        rewards: float32 [tables, players], what that hand won in big blinds; 0 where none ended.
    """

    observations: Observations
    masks: Masks
    seats: NDArray[np.int64]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]


class VectorEnv:
    """Hold'em tables that are stepped together. A finished table is dealt again at once.

    Args:
        tables: how many, up to 1,000,000.
        players: at each, from 2 to 10. By default two, or one more than there are bots.
        game: a preset's name, a rules file, or `Rules`. Each hand begins with its stacks.
        seed: repeats the cards, the stacks and the bots' dice. By default, a fresh one.
        against: bots for the last places, as `match` takes them. The rest are the learners'.
        menu: the actions, as a `Menu` or its list of raises.
        stack_range: `(least, most)` in big blinds, to draw each stack afresh for each hand.
        all_in_ev: reward an all-in with its average over the cards to come.
        move_button: whether the button moves on after each hand; by default, only if there are
            bots. If it stays, `Step.seats` count from its left, as in a view.

    Attributes:
        learners: how many of the players `step` acts for. They come first.
        names: of the players, by their column in `Step.rewards`.
        observation_size: the length of an observation. That of a mask is `len(env.menu)`.
    """

    observation_size = FEATURES

    def __init__(
        self,
        tables: int = 1,
        players: int | None = None,
        game: Game = "nolimit",
        seed: int | None = None,
        *,
        against: Iterable[BotSpec] = (),
        menu: MenuLike = DEFAULT_RAISES,
        stack_range: Sequence[float] | None = None,
        all_in_ev: bool = False,
        move_button: bool | None = None,
    ) -> None:
        self.tables = whole("tables", tables, 1, MOST_TABLES)
        self._bots = entrants(against)
        usual = max(len(self._bots) + 1, 2)
        self.players = whole("players", usual if players is None else players, 2, MAX_SEATS)
        self.learners = self.players - len(self._bots)
        if self.learners < 1:
            bots = count(len(self._bots), "bot")
            raise InputError(f"With {bots}, a table of {self.players} has no seat for a learner.")
        self.rules, self.menu = load_rules(game), Menu(menu)
        learners = (f"p{player + 1}" for player in range(self.learners))
        self.names = (*learners, *(bot.name for bot in self._bots))
        self._stack_range = self._in_chips(stack_range)
        self._all_in_ev = bool(all_in_ev)
        self._moves_button = bool(self._bots if move_button is None else move_button)
        self._all = np.arange(self.tables)
        self._move_table = np.empty((self.tables, len(self.menu)), np.int64)
        self._blocks: deque[tuple[Observations, weakref.ref[Any]]] = deque(maxlen=KEPT_BLOCKS)
        self._start(seed)

    @property
    def hands(self) -> int:
        """How many hands have ended, with those in which no learner had to act."""
        return self._native.hands

    @property
    def winnings(self) -> NDArray[np.float64]:
        """What each player won in all those hands, in big blinds."""
        return np.array(self._native.winnings[: self.players])

    def reset(self, seed: int | None = None) -> Step:
        """Deal a new hand at every table. With a `seed`, begin again as a new environment would."""
        if seed is not None:
            self._start(seed)
        step = self._advance(None)
        return step._replace(done=np.zeros_like(step.done), rewards=np.zeros_like(step.rewards))

    def step(self, actions: ArrayLike) -> Step:
        """Play one action at each table, and then the bots' until a learner is to act again.

        An action that is masked raises IllegalActionError, and an array of the wrong shape or type
        InputError. Both name the table, and nothing has then been played.
        """
        return self._advance(self.menu.picked(actions, self._open_moves()))

    def view(self, table: int) -> View:
        """What the learner to act at this table knows."""
        self._open_moves()
        found = self._records.table(whole("table", table, 0, self.tables - 1))
        assert found
        return found[0].view()

    def last_hand(self, table: int) -> Hand | None:
        """The record of the hand that this table last gave rewards for, with every hole."""
        self._open_moves()
        found = self._records.table(whole("table", table, 0, self.tables - 1), rewarded=True)
        return found[0].record() if found else None

    def _start(self, seed: int | None) -> None:
        self.seed = pick_seed(seed)
        stacks = self.rules.stacks(self.players)
        shifts = range(self.players if self._moves_button else 1)
        setups = [self.rules.setup(stacks[shift:] + stacks[:shift]) for shift in shifts]
        self._moves: Moves | None = None
        self._opponents = Opponents(self._bots, setups[0], self.tables, self.seed)
        self._native = EnvTables(
            count=self.tables,
            seed=derive(self.seed, "tables") % 2**64,
            openings=list(map(opening, setups)),
            stacks=stacks,
            antes=setups[0].antes,
            blinds=setups[0].blinds,
            live_antes=setups[0].live_antes,
            big_blind=self.rules.big_blind,
            stack_range=self._stack_range,
            all_in_ev=self._all_in_ev,
            learners=self.learners,
            waits_at_end=self._opponents.listen,
            blueprints=self._opponents.blueprints,
        )
        self._records = Records(self._native, self.rules, self.names)

    def _advance(self, moves: Moves | None) -> Step:
        """Play these moves, or without any deal again."""
        native, self._moves = self._native, None  # a bot's error leaves the tables to be reset
        try:
            if moves is None:
                native.next_hands(self._all)
            else:
                native.play(self._all, moves)
            seats = self._opponents.play(native, self._records)
        except IdleTableError as error:
            raise InputError(f"{error} Are the stacks too short for the blinds?") from None
        observations, self._moves = self._free_observations(), self._move_table
        native.observe(observer(), self._all, self.menu.shares, observations, self._moves)
        done = np.empty(self.tables, bool)
        rewards = np.empty((self.tables, self.players), np.float32)
        native.take_results(done, rewards)
        return Step(observations, self._moves != MASKED, seats, done, rewards)

    def _free_observations(self) -> Observations:
        """Memory that the user has let go of is used again: fresh pages cost more than a step."""
        if self._blocks and self._blocks[0][1]() is None:
            block = self._blocks.popleft()[0]
        else:
            block = np.empty((self.tables, FEATURES), np.float32)
        # Every array that is cut from this one, and every tensor made from one, keeps it alive.
        lent: Observations = np.asarray(block.data)
        self._blocks.append((block, weakref.ref(lent)))
        return lent

    def _open_moves(self) -> Moves:
        if self._moves is None:
            raise FeltworkError("Call reset first: at the start, and after an error in a bot.")
        return self._moves

    def _in_chips(self, stack_range: Sequence[float] | None) -> tuple[int, int]:
        if stack_range is None:
            return 0, 0
        if not isinstance(stack_range, Sequence) or len(stack_range) != 2:
            wanted = "stack_range is (least, most) in big blinds"
            raise InputError(f"{wanted}, like (20, 200), not {quote(stack_range)}.")
        blind = self.rules.big_blind
        deepest = min(MAX_STACK_BIG_BLINDS, MAX_CHIPS // blind)
        least = number("The least of stack_range", stack_range[0], 0, deepest)
        most = number("The most of stack_range", stack_range[1], least, deepest)
        return max(round(least * blind), 1), max(round(most * blind), 1)
