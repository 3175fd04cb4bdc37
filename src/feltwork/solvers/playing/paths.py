"""Where a real heads-up hand stands in a blueprint, whatever the cards.

A bet between two sizes is taken for either by chance. This does not draw: it keeps a path for
each reading. Playing their mixture is the same strategy, and is a function of the hand.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from feltwork._native import Betting, in_pots, largest_raise
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.solvers.abstraction.translation import to_legal_actions, translate
from feltwork.solvers.blueprints.heads_up import Blueprint
from feltwork.solvers.cfr.tree import CALL_SIZE, FOLD_SIZE

ASTRAY = -1  # the node of a path that met a raise where the blueprint has none
MOST_PATHS = 8
LEAST_PATH = 0.005  # of the likeliest
CACHED_STEPS = 8_192


class Move(NamedTuple):
    """One that was made, as the blueprint has it."""

    node: int
    street: int
    place: int  # among the node's moves


class Path(NamedTuple):
    """One reading of the hand's sizes."""

    node: int = 0
    prior: float = 1.0
    own: tuple[Move, ...] = ()
    others: tuple[Move, ...] = ()


class Choice(NamedTuple):
    """What the hero can do at the end of a path."""

    actions: list[Action]
    in_tree: bool  # If not, the last action is taken: a call.
    answered: float | None = None  # the blueprint's bet in pots, if it has no larger one


@dataclass(frozen=True, eq=False)
class Paths:
    blueprint: Blueprint
    hero: int
    state: Betting
    paths: tuple[Path, ...] = (Path(),)

    @cached_property
    def choices(self) -> list[Choice]:
        """By path, when the hero is to act."""
        return [self._choice(path) for path in self.paths]

    @lru_cache(maxsize=CACHED_STEPS)  # noqa: B019 - the cache is what keeps them
    def after(self, action: Action) -> "Paths":
        paths = self._as_chosen(action) if self.state.turn == self.hero else []
        paths = paths or [later for path in self.paths for later in self._as_read(path, action)]
        paths = sorted(paths, key=lambda path: -path.prior)[:MOST_PATHS]
        paths = [path for path in paths if path.prior >= LEAST_PATH * paths[0].prior]
        state = advance(self.state, action)
        if state.street > self.state.street:
            paths = [self._on_new_street(path, state) for path in paths]
        return Paths(self.blueprint, self.hero, state, tuple(paths))

    def _as_chosen(self, made: Action) -> list[Path]:
        return [
            self._onward(path, place) if choice.in_tree else path
            for path, choice in zip(self.paths, self.choices, strict=True)
            for place, action in enumerate(choice.actions)
            if action == made
        ]

    def _as_read(self, path: Path, action: Action) -> list[Path]:
        sizes = self._sizes(path)
        if not sizes or (action.kind == "raise" and sizes[-1] == CALL_SIZE):
            return [path._replace(node=ASTRAY) if action.kind == "raise" else path]
        call = sizes.index(CALL_SIZE)
        if action.kind != "raise":
            return [self._onward(path, call)]
        # A bet well below the smallest size may be taken for a check.
        readings = translate(in_pots(self.state, action.amount), sizes[call:])
        return [self._onward(path, call + place, share) for place, share in readings]

    def _onward(self, path: Path, place: int, share: float = 1.0) -> Path:
        node, move = self._children(path)[place], Move(path.node, self.state.street, place)
        if self.state.turn == self.hero:
            return Path(node, path.prior * share, (*path.own, move), path.others)
        return Path(node, path.prior * share, path.own, (*path.others, move))

    def _choice(self, path: Path) -> Choice:
        state = self.state
        if sizes := self._sizes(path):
            last = state.to_call and sizes == [FOLD_SIZE, CALL_SIZE]
            answered = float(self.blueprint.tree.sizes[path.node]) if last else None
            return Choice(to_legal_actions(state, sizes), True, answered)
        if path.node == ASTRAY and state.to_call:  # as if the raise were free, and then priced
            return Choice([FOLD, CALL], False, CALL_SIZE)
        return Choice([CALL], False)  # To the blueprint, this street's betting is over.

    def _sizes(self, path: Path) -> list[float]:
        children = self._children(path)
        sizes: list[float] = self.blueprint.tree.sizes[children.start : children.stop].tolist()
        return sizes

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
