"""A heads-up blueprint's play on a real board, and the ranges that it gives both players."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES, hole_index
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.event import BOARD_CARDS
from feltwork.games.words.write import Verbs
from feltwork.models.model import Floats
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.board_classes import board_class
from feltwork.solvers.abstraction.buckets import bucket_of, buckets_on
from feltwork.solvers.playing.paths import Choice, Move, Path, Paths
from feltwork.solvers.playing.prices import calls_at_price, sure_calls
from feltwork.solvers.playing.ranges import TRACE, narrowed
from feltwork.solvers.playing.strategy import Choices, Mix, Strategy, explained

SOURCE = "blueprint"
CACHED_STATES = 512

_ANY = np.ones(len(HOLES))


@lru_cache(maxsize=CACHED_STATES)
def on_board(paths: Paths, board: Cards) -> "BlueprintState":
    return BlueprintState(paths, board)


@dataclass(frozen=True, eq=False)
class BlueprintState:
    paths: Paths
    board: Cards

    @property
    def hero(self) -> int:
        return self.paths.hero

    @property
    def state(self) -> Betting:
        return self.paths.state

    @cached_property
    def strategy(self) -> Strategy:
        """What the hero, who is to act, does."""
        mixed: Choices = {}
        for path, choice in zip(self.paths.paths, self.paths.choices, strict=True):
            own = self._own_range(path)
            for action, chance in zip(choice.actions, self._priced(path, choice, own), strict=True):
                mixed[action] = mixed.get(action, 0) + own * chance
        total = sum(mixed.values())
        return Strategy(SOURCE, {action: each / total for action, each in mixed.items()})

    def mix(self, hole: Cards, words: Verbs) -> Mix:
        """The same for one hole, without the work for the others where it can."""
        paths, choices = self.paths.paths, self.paths.choices
        if any(choice.answered is not None or not choice.in_tree for choice in choices):
            return self.strategy.mix(hole_index(*hole), words)
        mixed: dict[Action, float] = defaultdict(float)
        for path, choice in zip(paths, choices, strict=True):
            own = path.prior
            for move in path.own if len(paths) > 1 else ():
                own *= self._hole_chances(hole, move.node, move.street)[move.place] + TRACE
            chances = self._hole_chances(hole, path.node, self.state.street)
            for action, chance in zip(choice.actions, chances, strict=True):
                mixed[action] += own * chance
        if mixed.get(FOLD) and sure_calls(self.state, self.board)[hole_index(*hole)]:
            mixed[CALL] += mixed.pop(FOLD)
        total = sum(mixed.values())
        return explained(
            SOURCE, words, tuple((a, each / total) for a, each in mixed.items() if each)
        )

    @cached_property
    def ranges(self) -> tuple[Floats, Floats]:
        """The hero's and the opponent's."""
        possible = unblocked(self.board).astype(float)
        own = [self._own_range(path) * possible for path in self.paths.paths]
        other = []
        for mine, path in zip(own, self.paths.paths, strict=True):
            weights = _ANY
            for move in path.others:
                weights = narrowed(weights, self._likelihood(move))
            other.append(mine.sum() * weights * possible)
        return np.sum(own, axis=0), np.sum(other, axis=0)

    def _own_range(self, path: Path) -> Floats:
        """By hole, the chance of this reading, and that the hero plays this way."""
        weights = path.prior * _ANY
        for move in path.own:
            weights *= self._likelihood(move) + TRACE
        return weights

    def _priced(self, path: Path, choice: Choice, own: Floats) -> Floats:
        """Actions x holes."""
        state = self.state
        if choice.in_tree:
            kind, buckets = _reading(self.board)
            chances = self.paths.blueprint.chances(path.node, kind).take(buckets, axis=1)
        else:
            chances = np.array([(action == CALL) * _ANY for action in choice.actions])
        if choice.actions[0] == FOLD:
            passive, calls = chances[0] + chances[1], chances[1]
            if choice.answered is not None:
                calls = calls_at_price(state, self.board, own, calls, choice.answered)
            chances[1] = np.where(sure_calls(state, self.board), passive, calls)
            chances[0] = passive - chances[1]
        return chances

    def _likelihood(self, move: Move) -> Floats:
        kind, buckets = _reading(self.board[: BOARD_CARDS[move.street]])
        chances: Floats = self.paths.blueprint.chances(move.node, kind)[move.place].take(buckets)
        return chances

    def _hole_chances(self, hole: Cards, node: int, street: int) -> list[float]:
        kind, bucket = _hole_reading(hole, self.board[: BOARD_CARDS[street]])
        return self.paths.blueprint.bucket_chances(node, kind, bucket)


@lru_cache(maxsize=16)
def _reading(board: Cards) -> tuple[int, np.ndarray]:
    return board_class(board), buckets_on(board).astype(np.intp)


@lru_cache(maxsize=64)
def _hole_reading(hole: Cards, board: Cards) -> tuple[int, int]:
    return board_class(board), bucket_of(hole, board)
