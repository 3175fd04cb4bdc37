"""The pre-flop tree of a ring blueprint: the moves that it makes, and those it only answers.

Limps and odd sizes are "off book". The blueprint never makes them, so they leave its main lines
alone, but the tree holds them so that it learns an answer to each.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork._native import (
    RING_CHEAP_ODDS,
    RING_PUSH_FOLD_BB,
    Betting,
    BettingRound,
    in_pots,
    largest_raise,
    log_depth,
    size_faced,
)
from feltwork.games.engine import opening
from feltwork.games.setup import Setup
from feltwork.solvers.abstraction.betting_round import (
    BIG_BLIND,
    MOST_PLAYERS,
    SMALL_BLIND,
    UNDER_THE_GUN,
    WAITING,
    PotKind,
)
from feltwork.solvers.cfr.tree import CALL_SIZE, FOLD_SIZE

# As `PreflopNode` in native/ring_preflop.hpp.
NODE = np.dtype(
    [(name, "i4") for name in "actor first count row live pot_kind off_book typical".split()]  # noqa: SIM905
    + [("cost", "f4"), ("pot", "f4")]
)
MOST_ENTRANTS = 3  # but the big blind may make a fourth
COMMITTED = 0.4  # A raise that takes more than this share of the stack goes all-in instead.
LARGEST_ALL_IN_POTS = 8  # A larger one is off book.


class Sizes(NamedTuple):
    """Raises, in pots after the call. Each pair is in position, then out of position."""

    opens: tuple[float, float]
    three_bets: tuple[float, float]
    four_bets: tuple[float, float]


SIZES_FROM_BB = {
    60: Sizes((0.5, 1.0), (0.9, 1.5), (0.65, 0.8)),
    30: Sizes((0.45, 1.0), (0.7, 1.2), (0.45, 0.55)),
    0: Sizes((0.4, 0.75), (0.55, 0.8), (0.45, 0.55)),
}
OVER_LIMPERS_POTS = 1.0
ODD_RAISES_POTS = ((0, 1.1, 2.4), (0, 2.4), (0,))  # for an open, a three-bet and a four-bet


class Move(NamedTuple):
    after: Betting
    off_book: bool = False


Menu = Callable[[BettingRound, bool], list[Move]]  # the flag: the line has left the main ones


class Decision(NamedTuple):
    """A node of the tree as the table will look it up."""

    node: int
    spot: tuple[float, ...]
    faced: float  # pots
    sizes: list[float]  # of its moves, in pots
    rarity: int  # how many moves on the way were off book, or by seats before a six-seat table's


@dataclass
class PreflopTree:
    nodes: NDArray[np.void]
    decisions: list[Decision]
    rows: int
    depths: dict[PotKind, float] = field(default_factory=dict)  # the log depth of each kind's flop


def build_preflop(setup: Setup, menu: Menu, flops: bool = True) -> PreflopTree:
    """Without `flops`, a hand that sees one is worth its equity."""
    start = BettingRound(opening(setup))
    nodes: list[tuple[float, ...]] = [()]
    decisions: list[Decision] = []
    kinds: dict[PotKind, int] = {}
    examples: dict[PotKind, tuple[tuple[int, int], float]] = {}
    rows, chips = 0, setup.big_blind
    waiting = [(0, start, False, 0, start.state.pot, False, 0)]
    while waiting:
        at, line, off_book, cost, pot, narrow, rarity = waiting.pop()
        while _betting(line.state) and len(moves := menu(line, narrow)) == 1:
            if moves[0].after.last.kind != "fold":
                break
            line = line.after(moves[0].after)  # The pot is full, so this seat has no choice.
        state = line.state
        live = sum(1 << seat for seat in state.live)
        tail = (cost / chips, pot / chips)
        if not _betting(state):
            kind = -1
            if flops and state.turn >= 0:
                found = PotKind(*line.pot_kind())
                kind = kinds.setdefault(found, len(kinds))
                example = (rarity, pot), log_depth(state)
                examples[found] = min(examples.get(found, example), example)
            early = max(line.positions[seat] for seat in line.entered or [0]) > UNDER_THE_GUN
            nodes[at] = (-1, 0, 0, 0, live, kind, off_book, not early, *tail)
            continue
        nodes[at] = (state.turn, len(nodes), len(moves), rows, live, -1, off_book, 0, *tail)
        sizes = [size_of(state, move.after) for move in moves]
        decisions.append(Decision(at, line.spot(), size_faced(state), sizes, rarity))
        rows += len(moves)
        for move, size in zip(moves, sizes, strict=True):
            added = move.after.last.added
            early = added > 0 and line.positions[state.turn] > UNDER_THE_GUN
            left = narrow or early or (move.off_book and size > CALL_SIZE)
            later = line.after(move.after)
            rarer = rarity + int(move.off_book or early)
            waiting.append((len(nodes), later, move.off_book, added, pot + added, left, rarer))
            nodes.append(())
    depths = {kind: examples[kind][1] for kind in kinds}
    return PreflopTree(np.array(nodes, NODE), decisions, rows, depths)


def size_of(state: Betting, after: Betting) -> float:
    move = after.last
    if move.kind in ("bet", "raise"):
        return in_pots(state, move.to)
    return FOLD_SIZE if move.kind == "fold" else CALL_SIZE


def blueprint_menu(stack_bb: float, limit: bool) -> Menu:
    """The moves of a shipped blueprint."""
    sizes = next(each for least, each in SIZES_FROM_BB.items() if stack_bb >= least)
    push_fold = stack_bb < RING_PUSH_FOLD_BB and not limit

    def menu(line: BettingRound, narrow: bool) -> list[Move]:
        state, seat = line.state, line.state.turn
        position, new = line.positions[seat], line.moves[seat] == WAITING
        entrants = sum(move != WAITING for move in line.moves)
        narrow = narrow or position > UNDER_THE_GUN
        moves = [Move(state.fold())] if state.to_call else []
        if not new or _may_call(line, entrants, narrow, limit):
            first_limp = not line.raises and not entrants and position > SMALL_BLIND
            moves.append(Move(state.call(), first_limp or (push_fold and _limps(line))))
        crowded = entrants >= (MOST_PLAYERS if line.raises < 2 and not narrow else MOST_ENTRANTS)
        if not state.can_raise or (new and crowded and state.to_call):
            return moves
        if limit:
            return [*moves, Move(state.raise_to(state.min_raise))]
        own = None if push_fold else _own_size(line, sizes)
        plain = not narrow and not line.limpers and entrants <= min(line.raises, 2)
        odd = ODD_RAISES_POTS[line.raises] if plain and line.raises < 3 else ()
        if line.raises == 2 and new:
            odd = ()
        return moves + _raises(state, own, odd, answer_all_in=not narrow and entrants <= 2)

    return menu


def short_stack_menu(line: BettingRound, narrow: bool) -> list[Move]:
    """Push or fold. Heads-up it also answers limps and small raises, and limps if cheap."""
    state = line.state
    entrants, heads_up = len(line.entered), len(line.moves) == 2
    moves = [Move(state.fold())] if state.to_call else []
    full = MOST_ENTRANTS if len(line.moves) <= 6 or line.positions[state.turn] == BIG_BLIND else 2
    if entrants >= full:
        return moves or [Move(state.call())]
    if heads_up or line.raises or not state.can_raise or not state.to_call:
        all_in = state.can_raise and largest_raise(state) >= state.cover
        moves.append(
            Move(state.call(), all_in and _limps(line) and state.call_odds > RING_CHEAP_ODDS)
        )
    if state.can_raise:
        odd = (0, 1) if heads_up and line.raises < 2 else ()
        moves += _raises(state, None, odd, answer_all_in=True)
    return moves


def _betting(state: Betting) -> bool:
    return state.turn >= 0 and state.street == 0


def _limps(line: BettingRound) -> bool:
    return not line.raises and line.state.to_call > 0


def _may_call(line: BettingRound, entrants: int, narrow: bool, limit: bool) -> bool:
    """Whether a seat that has not entered the pot may call."""
    state = line.state
    closes = line.positions[state.turn] == BIG_BLIND and line.raises <= 1
    if not state.to_call:
        return True
    if line.raises > 1:
        return entrants < MOST_ENTRANTS and (limit or not state.can_raise)
    if narrow:
        return (line.raises > 0 and entrants < 2) or (closes and entrants < MOST_ENTRANTS)
    return entrants < (MOST_PLAYERS if closes else MOST_ENTRANTS)


def _own_size(line: BettingRound, sizes: Sizes) -> float | None:
    """The blueprint's one raise besides all-in, in pots."""
    seat = line.state.turn
    if line.raises == 0:
        if line.limpers:
            return OVER_LIMPERS_POTS
        in_position, out_of_position = sizes.opens
        return out_of_position if line.positions[seat] == SMALL_BLIND else in_position
    if line.raises > 2:
        return None
    in_position, out_of_position = sizes.three_bets if line.raises == 1 else sizes.four_bets
    return in_position if seat > line.raiser else out_of_position


def _raises(
    state: Betting, own: float | None, odd: tuple[float, ...], answer_all_in: bool
) -> list[Move]:
    most = largest_raise(state)
    bound = min(most, COMMITTED * (state.bets[state.turn] + state.stacks[state.turn]))
    totals = {state.pot_raise(share): True for share in odd}
    totals = {total: True for total in totals if total < min(most, 1.5 * bound)}
    if own is not None and (total := state.pot_raise(own)) < bound:
        totals = {other: True for other in totals if not 0.8 < other / total < 1.25}
        totals[total] = False
    too_large = False in totals.values() and in_pots(state, most) > LARGEST_ALL_IN_POTS
    if answer_all_in or not too_large:
        totals[most] = too_large
    return [Move(state.raise_to(total), totals[total]) for total in sorted(totals)]
