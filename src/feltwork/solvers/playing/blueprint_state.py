"""Where a real hand stands in a blueprint, and the ranges that the blueprint gives both players.

A bet between two sizes is taken for either by chance. This does not draw: it keeps a path for
each reading, and plays their mixture. That is the same strategy, and is a function of the hand.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from feltwork._native import Betting, in_pots, largest_raise
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES
from feltwork.games.action import CALL, Action
from feltwork.games.engine import advance
from feltwork.models.model import Floats
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.board_classes import board_class
from feltwork.solvers.abstraction.buckets import buckets_on
from feltwork.solvers.abstraction.translation import to_legal_actions, translate
from feltwork.solvers.blueprints.heads_up import Blueprint
from feltwork.solvers.cfr.tree import CALL_SIZE, FOLD_SIZE
from feltwork.solvers.playing.prices import calls_at_price, sure_calls
from feltwork.solvers.playing.ranges import TRACE, narrowed
from feltwork.solvers.playing.strategy import Choices, Strategy

ASTRAY = -1  # the node of a path that met a raise where the blueprint has none
MOST_PATHS = 6
LEAST_PATH = 0.005  # of the likeliest
CACHED_STEPS = 512

_ANY = np.ones(len(HOLES))


class Path(NamedTuple):
    """One reading of the hand's sizes."""

    node: int = 0
    prior: float = 1.0
    own: Floats = _ANY  # by hole, the chance that the hero plays this way
    # Each move of the opponent, as its node, its board and its place there. Only a river solve
    # needs his range, so it is worked out from these when asked for.
    others: tuple[tuple[int, Cards, int], ...] = ()


@dataclass(frozen=True, eq=False)
class BlueprintState:
    blueprint: Blueprint
    hero: int
    state: Betting
    board: Cards = ()
    paths: tuple[Path, ...] = (Path(),)

    @cached_property
    def strategy(self) -> Strategy:
        """What the hero, who is to act, does."""
        mixed: Choices = {}
        for path, moves in zip(self.paths, self._moves_by_path, strict=True):
            weight = path.prior * path.own
            for action, _, chance in moves:
                mixed[action] = (
                    mixed[action] + weight * chance if action in mixed else weight * chance
                )
        total = sum(mixed.values())
        return Strategy("blueprint", {action: each / total for action, each in mixed.items()})

    @cached_property
    def _moves_by_path(self) -> list[list[tuple[Action, int, Floats]]]:
        return [self._moves(path) for path in self.paths]

    @cached_property
    def ranges(self) -> tuple[Floats, Floats]:
        """The hero's and the opponent's."""
        possible = unblocked(self.board).astype(float)
        own = [path.prior * path.own * possible for path in self.paths]
        other = []
        for mine, path in zip(own, self.paths, strict=True):
            weights = _ANY
            for node, board, place in path.others:
                weights = narrowed(weights, _chances(self.blueprint, node, board)[place])
            other.append(mine.sum() * weights * possible)
        return np.sum(own, axis=0), np.sum(other, axis=0)

    @lru_cache(maxsize=CACHED_STEPS)  # noqa: B019 - the cache is what keeps them
    def after(self, action: Action, board: Cards) -> "BlueprintState":
        """`board` is what lies open once the action is over."""
        paths = self._as_chosen(action) if self.state.turn == self.hero else []
        paths = paths or [later for path in self.paths for later in self._as_read(path, action)]
        if len(paths) > 1:
            weights = [path.prior * float(path.own.sum()) for path in paths]
            order = sorted(range(len(paths)), key=weights.__getitem__, reverse=True)[:MOST_PATHS]
            paths = [paths[at] for at in order if weights[at] >= LEAST_PATH * weights[order[0]]]
        state = advance(self.state, action)
        if state.street > self.state.street:
            paths = [self._on_new_street(path, state) for path in paths]
        return BlueprintState(self.blueprint, self.hero, state, board, tuple(paths))

    def _as_chosen(self, made: Action) -> list[Path]:
        return [
            Path(node, path.prior, path.own * (chance + TRACE), path.others)
            for path, moves in zip(self.paths, self._moves_by_path, strict=True)
            for action, node, chance in moves
            if action == made
        ]

    def _as_read(self, path: Path, action: Action) -> list[Path]:
        children = self._children(path)
        sizes = self.blueprint.tree.sizes[children.start : children.stop].tolist()
        if not children or (action.kind == "raise" and sizes[-1] == CALL_SIZE):
            return [path._replace(node=ASTRAY) if action.kind == "raise" else path]
        call = sizes.index(CALL_SIZE)
        if action.kind != "raise":
            readings = [(0, 1.0)]
        else:  # a bet well below the smallest size may be taken for a check
            readings = translate(in_pots(self.state, action.amount), sizes[call:])
        found = []
        for place, share in readings:
            own, others = path.own, path.others
            if self.state.turn == self.hero:
                own = own * (_chances(self.blueprint, path.node, self.board)[call + place] + TRACE)
            else:
                others = (*others, (path.node, self.board, call + place))
            found.append(Path(children[call + place], path.prior * share, own, others))
        return found

    def _moves(self, path: Path) -> list[tuple[Action, int, Floats]]:
        """Each action, the node that it leads to, and its chance by hole."""
        known, state = self.blueprint.tree.sizes, self.state
        if children := self._children(path):
            sizes = known[children.start : children.stop].tolist()
            chances = _chances(self.blueprint, path.node, self.board)
            nodes, answered = list(children), known[path.node]
        elif path.node == ASTRAY and state.to_call:  # as if the raise were free, and then priced
            sizes, chances = [FOLD_SIZE, CALL_SIZE], np.array([0 * _ANY, _ANY])
            nodes, answered = [ASTRAY, ASTRAY], CALL_SIZE
        else:
            return [(CALL, path.node, _ANY)]  # to the blueprint, this street's betting is over
        if state.to_call and sizes[0] == FOLD_SIZE:
            passive, calls = chances[0] + chances[1], chances[1]
            if len(sizes) == 2:  # the blueprint has no larger bet than this one
                calls = calls_at_price(state, self.board, path.own, calls, answered)
            chances[1] = np.where(sure_calls(state, self.board), passive, calls)
            chances[0] = passive - chances[1]
        return list(zip(to_legal_actions(state, sizes), nodes, chances, strict=True))

    def _children(self, path: Path) -> range:
        _, street, first, count, _ = self.blueprint.tree.nodes[path.node].tolist()
        here = path.node != ASTRAY and street == self.state.street
        return range(first, first + count * here)

    def _on_new_street(self, path: Path, state: Betting) -> Path:
        """A path that ran out of chips, or fell out of step, joins a line with like stacks."""
        _, street, _, count, _ = self.blueprint.tree.nodes[path.node].tolist()
        if (path.node != ASTRAY and count and street == state.street) or not state.can_raise:
            return path
        behind = in_pots(state, largest_raise(state))
        return path._replace(node=self.blueprint.opening_like(state.street, behind))


def _chances(blueprint: Blueprint, node: int, board: Cards) -> Floats:
    """Moves x holes."""
    kind, buckets = _reading(board)
    return blueprint.chances(node, kind).take(buckets, axis=1)


@lru_cache(maxsize=16)
def _reading(board: Cards) -> tuple[int, np.ndarray]:
    return board_class(board), buckets_on(board).astype(np.intp)
