"""The betting of a game for two as flat arrays, which is how the native solver walks it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

State = TypeVar("State")

SHOWDOWN, FOLDED = -1, -2  # in place of an actor
STREET, FIRST, COUNT, ROW = range(1, 5)  # the columns of `Tree.nodes`, after the actor
FOLD_SIZE, CALL_SIZE = -1.0, 0.0
ESTIMATE_WALKS = 400


class Terminal(NamedTuple):
    """A terminal node. Its `kind` is `SHOWDOWN` or `FOLDED`."""

    kind: int
    street: int
    stake: float  # at a showdown, what the winner wins; at a fold, what player 0 wins


class Decision(NamedTuple, Generic[State]):
    """A decision node. Its moves are a fold if chips are owed, a call, and raises by size."""

    actor: int
    street: int
    moves: Sequence[tuple[float, "State | Terminal"]]  # each move's size, and where it leads


class BettingGame(Protocol[State]):
    """The betting rules from which a tree is built."""

    def decision(self, state: State) -> Decision[State]:
        """Who acts in `state`, and where each move leads."""


@dataclass(frozen=True)
class Tree:
    """The betting tree. Each row of `nodes` is an actor, `STREET`, `FIRST`, `COUNT` and `ROW`.

    A node's `COUNT` children are adjacent, from node `FIRST`. Each of its actions has a row in the
    regret table of its street, from `ROW` on.
    """

    nodes: NDArray[np.int32]
    stakes: NDArray[np.float32]
    sizes: NDArray[np.float64]  # of the move that leads to each node

    def rows(self, street: int) -> int:
        """The number of actions at all nodes of `street`, which is the height of its tables."""
        return int(self.nodes[self.nodes[:, STREET] == street, COUNT].sum())


def build_tree(game: BettingGame[State], root: State) -> Tree:
    """Expand every line of `game` from the state `root` into a flat tree."""
    nodes, stakes, sizes = [(0,) * 5], [0.0], [CALL_SIZE]
    rows: dict[int, int] = {}
    waiting: list[tuple[int, State | Terminal]] = [(0, root)]
    while waiting:  # depth first, so that a walk reads the tables in order
        at, state = waiting.pop()
        if isinstance(state, Terminal):
            nodes[at], stakes[at] = (state.kind, state.street, 0, 0, 0), state.stake
            continue
        actor, street, moves = game.decision(state)
        first, row = len(nodes), rows.get(street, 0)
        nodes[at], rows[street] = (actor, street, first, len(moves), row), row + len(moves)
        nodes += [nodes[at]] * len(moves)
        stakes += [0.0] * len(moves)
        sizes += [size for size, _ in moves]
        waiting += reversed([(first + i, later) for i, (_, later) in enumerate(moves)])
    return Tree(np.array(nodes, np.int32), np.array(stakes, np.float32), np.array(sizes))


def estimate_rows(game: BettingGame[State], root: State, streets: int) -> list[float]:
    """About how many rows each street would have, from random walks (Knuth, 1975)."""
    rng, rows = random.Random(0), [0.0] * streets
    for _ in range(ESTIMATE_WALKS):
        open_lines, paths = [root], 1 / ESTIMATE_WALKS
        while open_lines:
            paths *= len(open_lines)
            _, street, moves = game.decision(rng.choice(open_lines))
            rows[street] += paths * len(moves)
            open_lines = [later for _, later in moves if not isinstance(later, Terminal)]
    return rows
