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


class Ending(NamedTuple):
    kind: int
    street: int
    stake: float  # at a showdown what the winner wins; at a fold what player 0 does


class Choice(NamedTuple, Generic[State]):
    """The moves are in order: a fold if chips are owed, a call, and raises from the smallest."""

    actor: int
    street: int
    moves: Sequence[tuple[float, "State | Ending"]]  # each move's size, and where it leads


class Game(Protocol[State]):
    def choice(self, state: State) -> Choice[State]: ...


@dataclass(frozen=True)
class Tree:
    """A node's children are adjacent. So are its rows in its street's table, one for each."""

    nodes: NDArray[np.int32]
    stakes: NDArray[np.float32]
    sizes: NDArray[np.float64]  # of the move that leads to each node

    def rows(self, street: int) -> int:
        return int(self.nodes[self.nodes[:, STREET] == street, COUNT].sum())


def build_tree(game: Game[State], root: State) -> Tree:
    nodes, stakes, sizes = [(0,) * 5], [0.0], [CALL_SIZE]
    rows: dict[int, int] = {}
    waiting: list[tuple[int, State | Ending]] = [(0, root)]
    while waiting:  # depth first, so that a walk reads the tables in order
        at, state = waiting.pop()
        if isinstance(state, Ending):
            nodes[at], stakes[at] = (state.kind, state.street, 0, 0, 0), state.stake
            continue
        actor, street, moves = game.choice(state)
        first, row = len(nodes), rows.get(street, 0)
        nodes[at], rows[street] = (actor, street, first, len(moves), row), row + len(moves)
        nodes += [nodes[at]] * len(moves)
        stakes += [0.0] * len(moves)
        sizes += [size for size, _ in moves]
        waiting += reversed([(first + i, later) for i, (_, later) in enumerate(moves)])
    return Tree(np.array(nodes, np.int32), np.array(stakes, np.float32), np.array(sizes))


def estimate_rows(game: Game[State], root: State, streets: int) -> list[float]:
    """About how many rows each street would have, from random walks (Knuth, 1975)."""
    rng, rows = random.Random(0), [0.0] * streets
    for _ in range(ESTIMATE_WALKS):
        open_lines, alike = [root], 1 / ESTIMATE_WALKS
        while open_lines:
            alike *= len(open_lines)
            _, street, moves = game.choice(rng.choice(open_lines))
            rows[street] += alike * len(moves)
            open_lines = [later for _, later in moves if not isinstance(later, Ending)]
    return rows
