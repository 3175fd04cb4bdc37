"""The betting after the flop in a ring blueprint: a tree for each street, joined into a graph.

Lines that reach a street with the same players, depth and aggressors share its tree.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from feltwork._native import Betting, BettingRound, log_depth, size_faced
from feltwork.games.engine import opening
from feltwork.games.rules import Rules
from feltwork.solvers.abstraction.betting import RIVER, Abstraction
from feltwork.solvers.abstraction.betting_round import MOST_PLAYERS, StreetStart
from feltwork.solvers.abstraction.ring_preflop import Decision, size_of

# As `StreetNode` in native/ring_postflop.hpp.
NODE = np.dtype(
    [(name, "i4") for name in ("actor", "first", "count", "row", "live")]
    + [("cost", "f4"), ("pot", "f4")]
)
SHOWDOWN, FOLDED, NEXT_STREET = -1, -2, -3
POT_CHIPS = 12_000  # of the engine's state from which a street's tree is read
SHALLOWEST_LOG_DEPTH = -2  # in no-limit

# By the number of players: for each street, in pots, the sizes of a bet, a raise and a re-raise.
HEADS_UP = Abstraction(
    [((0.33, 0.75), (0.7,), (0.5,)), ((0.33, 0.75, 1.5), (0.7,)), ((0.33, 0.75, 1.5), (0.8,))]
)
MULTIWAY = {
    2: Abstraction([((0.4, 1), (0.8,))] * 3),
    3: Abstraction([((0.4, 1), (0.8,))] * 3, most_raises=2),
    4: Abstraction([((0.6,), (0.8,))] * 3, most_raises=2),
}
LIMIT_RAISES = {2: 4, 3: 4, 4: 2}


class StreetTree(NamedTuple):
    street: int
    start: StreetStart
    decisions: list[Decision]


@dataclass
class PostflopGraph:
    """All the streets of one kind of heads-up pot, or of every multiway pot."""

    limit: bool
    multiway: bool
    nodes: list[tuple[float, ...]] = field(default_factory=list)
    rows: list[int] = field(default_factory=lambda: [0, 0, 0])  # on the flop, turn and river
    trees: dict[int, StreetTree] = field(default_factory=dict)  # by their root nodes
    _roots: dict[tuple[int, StreetStart], int] = field(default_factory=dict)

    def add_flop(self, players: int, depth: float) -> int:
        """The root of a new flop, which no other shares."""
        return self._build(1, StreetStart(players, depth, 0, 0, 0, 0, 0))

    def _root(self, street: int, start: StreetStart) -> int:
        steps = (1 if self.multiway else 2) * (1.5 if self.limit else 1)  # to each doubling
        depth = round(start.log_depth * steps) / steps
        start = start._replace(log_depth=depth if self.limit else max(depth, SHALLOWEST_LOG_DEPTH))
        if self.multiway:
            start = start._replace(raised=0, earlier_bet=0, earlier_aggressor=0)
        if start.players == MOST_PLAYERS:
            start = start._replace(aggressor=0)
        if (street, start) not in self._roots:
            self._roots[street, start] = self._build(street, start)
        return self._roots[street, start]

    def _build(self, street: int, start: StreetStart) -> int:
        state = self._state_at(street, start)
        root, decisions = len(self.nodes), []
        self.nodes.append(())
        waiting = [(root, BettingRound(state), 0, POT_CHIPS)]
        ends: list[tuple[int, BettingRound, tuple[float, ...]]] = []
        while waiting:
            at, line, cost, pot = waiting.pop()
            state = line.state
            tail: tuple[float, ...] = (
                sum(1 << seat for seat in state.live),
                cost / POT_CHIPS,
                pot / POT_CHIPS,
            )
            if state.turn < 0:
                self.nodes[at] = (SHOWDOWN if len(state.live) > 1 else FOLDED, 0, 0, 0, *tail)
            elif state.street > street:
                ends.append((at, line, tail))
            else:
                moves = [state.fold()] if state.to_call else []
                moves += [state.call(), *map(state.raise_to, self._totals(state, start.players))]
                first, row = len(self.nodes), self.rows[street - 1]
                self.nodes[at] = (state.turn, first, len(moves), row, *tail)
                self.nodes += [()] * len(moves)
                self.rows[street - 1] += len(moves)
                sizes = [size_of(state, after) for after in moves]
                decisions.append(Decision(at, line.spot(), size_faced(state), sizes, 0))
                for child, after in reversed(list(enumerate(moves, first))):
                    added = after.last.added
                    waiting.append((child, line.after(after), added, pot + added))
        self.trees[root] = StreetTree(street, start, decisions)
        for at, line, tail in ends:
            state, earlier = line.state, (start.bet, start.aggressor)
            bet, aggressor, raised = line.summary()
            later = StreetStart(len(state.live), log_depth(state), bet, aggressor, raised, *earlier)
            self.nodes[at] = (NEXT_STREET, self._root(street + 1, later), 0, 0, *tail)
        return root

    def _totals(self, state: Betting, players: int) -> list[int]:
        if self.limit:
            allowed = state.can_raise and state.raises < LIMIT_RAISES[players]
            return [state.min_raise] if allowed else []
        return (MULTIWAY[players] if self.multiway else HEADS_UP).totals(state)

    def _state_at(self, street: int, start: StreetStart) -> Betting:
        share, depth = POT_CHIPS // start.players, round(2**start.log_depth * POT_CHIPS)
        if self.limit:
            small = depth if street == 1 else depth // 2
            rules = Rules(
                betting="limit", small_blind=1, big_blind=1, ante=share - 1, small_bet=small
            )
            depth *= 100 * (RIVER + 1)
        else:
            rules = Rules(small_blind=1, big_blind=1, ante=share - 1)
        state = opening(rules.setup([share + depth] * start.players))
        while state.street < street:
            state = state.call()
        return state
