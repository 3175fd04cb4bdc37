"""The betting of two seats from any state of the engine, with only some sizes of bet."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from feltwork._native import Betting, largest_raise
from feltwork.errors import InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.solvers.abstraction.betting import RIVER
from feltwork.solvers.cfr.tree import FOLDED, SHOWDOWN, Decision, Terminal

ALL_IN = inf  # as a size: the most that the rules allow
FOLD_MOVE, CALL_MOVE = -1, 0  # any other move is the total of a bet or raise, in chips
MAX_RAISES = 40  # on one street
NEAR_TIMES = 2  # A size is near another up to this ratio.

BettingLine: TypeAlias = tuple[int, ...]  # the moves since the root


def move_of(action: Action) -> int:
    """An action as a move of a line."""
    if action.kind == "raise":
        return action.amount
    return FOLD_MOVE if action.kind == "fold" else CALL_MOVE


def action_of_move(move: int) -> Action:
    """A move of a line as an action."""
    if move > CALL_MOVE:
        return Action("raise", move)
    return FOLD if move == FOLD_MOVE else CALL


@dataclass(frozen=True)
class Sizes:
    """What one player may bet and raise on one street, in pots; for a raise, after the call."""

    bets: Sequence[float] = ()
    raises: Sequence[float] = ()
    reraises: Sequence[float] | None = None  # from the street's second raise on; else as `raises`

    def after(self, raises: int) -> Sequence[float]:
        """The sizes once the street has had so many bets and raises."""
        if raises == 0:
            return self.bets
        return self.raises if raises == 1 or self.reraises is None else self.reraises


class Point(NamedTuple):
    """A decision in the betting."""

    state: Betting
    line: BettingLine = ()


@dataclass(frozen=True)
class SizedGame:
    """The game from `root` on, for `build_tree`. Stakes are in chips, beyond half of the pot.

    `seats` are the seats of players 0 and 1. `sizes` has each player's, for each street from the
    root's on. A size that takes more than `commit` of what a player can still bet goes all-in, and
    no size is offered once a street has had `most_raises` bets and raises. At a line in `extra`
    those totals are offered too, and at a line in `only` no others are. In the tree, the size of
    a node is the move that leads to it.
    """

    root: Betting
    seats: tuple[int, int]
    sizes: Sequence[tuple[Sizes, Sizes]]
    commit: float = 1.0
    most_raises: int | None = None
    extra: Mapping[BettingLine, Iterable[int]] = field(default_factory=dict)
    only: Mapping[BettingLine, Iterable[int]] = field(default_factory=dict)

    @cached_property
    def start(self) -> Point:
        """The first decision."""
        return Point(self.root)

    def decision(self, point: Point) -> Decision[Point]:
        """Who acts here, and where each move leads."""
        state, line = point
        street = state.street - self.root.street
        actor, owed, bets = self.seats.index(state.turn), state.to_call, state.bets
        paid = bets[state.turn] + (state.pot - bets[self.seats[0]] - bets[self.seats[1]]) / 2
        moves: list[tuple[float, Point | Terminal]] = []
        if owed:
            moves.append((FOLD_MOVE, Terminal(FOLDED, street, paid if actor else -paid)))
        if (called := state.call()).turn < 0:
            moves.append((CALL_MOVE, Terminal(SHOWDOWN, RIVER - self.root.street, paid + owed)))
        else:
            moves.append((CALL_MOVE, Point(called, (*line, CALL_MOVE))))
        for total in self.totals(point):
            moves.append((total, Point(state.raise_to(total), (*line, total))))
        return Decision(actor, street, moves)

    def totals(self, point: Point) -> list[int]:
        """The bets or raises on offer, from the smallest."""
        state, line = point
        if not state.can_raise:
            return []
        if line in self.only:
            return sorted(set(self.only[line]))
        totals = set(self.extra.get(line, ()))
        if self.most_raises is None or state.raises < self.most_raises:
            sizes = self.sizes[state.street - self.root.street][self.seats.index(state.turn)]
            totals.update(self._total(state, size) for size in sizes.after(state.raises))
        if totals and self.most_raises is None and state.raises >= MAX_RAISES:
            raise InputError(
                f"These sizes allow over {MAX_RAISES} raises on a street. "
                "Make the raises larger, or cap the bets on a street."
            )
        return sorted(totals)

    def along(self, line: BettingLine) -> "SizedGame":
        """The same game with these moves in it. Each bet or raise replaces a size near its own."""
        only, state = dict(self.only), self.root
        for step, move in enumerate(line):
            if move > CALL_MOVE:
                totals = self.totals(Point(state, line[:step]))
                ratios = {total: max(total / move, move / total) for total in totals}
                nearest = min(totals, key=ratios.__getitem__, default=move)
                kept = [t for t in totals if t != nearest or ratios[t] > NEAR_TIMES]
                only[line[:step]] = [*kept, move]
            state = advance(state, action_of_move(move))
        return replace(self, only=only)

    def _total(self, state: Betting, size: float) -> int:
        most, owed = largest_raise(state), state.to_call
        level = state.bets[state.turn] + owed
        wanted = min(level + size * (state.pot + owed), most)
        total = max(int(wanted + 0.5), state.min_raise)
        all_in = min(state.cover, state.bets[state.turn] + state.stacks[state.turn])
        if most >= all_in and total - level > self.commit * (all_in - level):
            return most
        return total
