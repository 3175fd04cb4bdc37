"""Advice from the equilibrium: a solve where two players are left, and else the blueprint."""

from typing import NamedTuple

import numpy as np

from feltwork._native import Dealer
from feltwork.analysis.advice.result import ROLLOUTS, Finding, Frequency
from feltwork.analysis.advice.rollouts import blueprint_values
from feltwork.analysis.advice.spots import Typed
from feltwork.cards.holes import HOLES, hole_index, unblocked
from feltwork.cards.weights import Floats
from feltwork.games.action import action_of
from feltwork.games.event import Street
from feltwork.games.situation import Situation, betting_of, states_of
from feltwork.games.view import View
from feltwork.models.chances import chances
from feltwork.models.simulation import Value
from feltwork.solvers.playing.equilibrium import Equilibrium, first_alone
from feltwork.solvers.playing.ranges import range_of
from feltwork.solvers.playing.resolving import ITERATIONS, LATER, SIZES, Resolver
from feltwork.solvers.playing.strategy import Strategy
from feltwork.solvers.postflop.betting import Sizes, move_of

EQUILIBRIUM = Equilibrium()
# A solve for advice leaves out the holes under this share of a range's heaviest. The time that
# saves goes to more iterations than `nash` takes, up to these.
LEAST_WEIGHT, MOST_ITERATIONS = 0.01, 120
RIVER_ITERATIONS = 400
# Larger than those of `nash`, with a raise that is all-in in most pots.
ADVISED_SIZES = SIZES | {
    Street.TURN: [Sizes(bets=(0.7, 1.3), raises=(0.7, 3), reraises=(1.5,)), LATER],
    Street.RIVER: [Sizes(bets=(0.75, 2), raises=(0.7, 3), reraises=(1.5,))],
}
# The blueprint's buckets are coarse, so its ranges after the flop are purer than a solver's. For a
# solve, each move there is taken to be made with any hole this often.
POSTFLOP_DOUBT = 0.3
MOST_LINE_MOVES = 4  # of a street, whose real sizes go into its first solve


class Play(NamedTuple):
    """The equilibrium in one spot. `resolver` is None where that is the blueprint's."""

    source: str
    mix: list[Frequency]
    resolver: Resolver | None = None


def from_equilibrium(
    view: View, typed: Typed, rollouts: int, seed: int, *, exact: bool, threads: int
) -> Finding:
    """The mix, the ranges and the EVs. `exact` solves a flop too, on so many `threads`."""
    source, mix, resolver = play_at(view, typed, exact=exact, threads=threads)
    if resolver:
        held = [resolver.opponent_range]
    else:
        held = [typed[seat] if seat in typed else _range(view, seat) for seat in view.opponents]
    ranges = np.array(held) * unblocked(view.hole)
    ranges /= ranges.sum(axis=1, keepdims=True)
    dealer = Dealer(view.hole, view.board, ranges, seed)
    if resolver:
        evs = np.nan_to_num(resolver.evs()[:, hole_index(*view.hole)]).tolist()
        values = [
            Value(move.action, 0.0 if move.action.kind == "fold" else ev, 0.0, 0)
            for move, ev in zip(mix, evs, strict=True)
        ]
    else:
        actions, own = [move.action for move in mix], _range(view, view.seat, own=True)
        values = blueprint_values(view, actions, own, ranges, rollouts, seed)
        if typed:  # the blueprint's mix is no answer to other ranges
            source, mix = ROLLOUTS, []
    return Finding(source, ranges, chances(dealer, rollouts), values, mix)


def play_at(view: View, typed: Typed, *, exact: bool = False, threads: int = 1) -> Play:
    """The mix alone, which takes no rollouts."""
    if len(view.opponents) > 1 or view.street < (Street.FLOP if exact else Street.TURN):
        strategy, own = EQUILIBRIUM.from_blueprint(view), _range(view, view.seat, own=True)
        return Play(strategy.source, frequencies(view, strategy, own))
    if view.street == Street.RIVER and len(view.names) == 2 and not typed:  # as `nash` plays it
        first = EQUILIBRIUM.first_solve(view, Street.RIVER)
    else:
        first = _first_solve(view, typed, threads)
    resolver = first.at(view)
    strategy = resolver.strategy
    return Play(strategy.source, frequencies(view, strategy, resolver.ranges[0]), resolver)


def frequencies(view: View, strategy: Strategy, own: Floats) -> list[Frequency]:
    """Each action of `strategy`, for the view's hole and for the range `own`."""
    column, shares = strategy.chances[:, hole_index(*view.hole)], strategy.chances @ own / own.sum()
    return list(map(Frequency, strategy.actions, column.tolist(), shares.tolist()))


def _first_solve(view: View, typed: Typed, threads: int) -> Resolver:
    """A typed range is the opponent's here and now. Otherwise the street is solved whole."""
    [opponent], hole = view.opponents, hole_index(*view.hole)
    start = view if typed else first_alone(view, view.street)
    own, other = (
        range_of(seat, start, EQUILIBRIUM.from_blueprint, seat == view.seat, POSTFLOP_DOUBT)
        for seat in (view.seat, opponent)
    )
    weight, own = own[hole], _likely(own)
    own[hole] = weight
    other = typed[opponent] if typed else _likely(other, beside=view)
    holes = np.count_nonzero(own) + np.count_nonzero(other)
    iterations = min(int(ITERATIONS * 2 * len(HOLES) / holes), MOST_ITERATIONS)
    if view.street == Street.RIVER:
        iterations = RIVER_ITERATIONS
    root = betting_of(start)
    moves = states_of(view)[root.steps :][:MOST_LINE_MOVES]
    line = tuple(move_of(action_of(state.last)) for state in moves)
    return Resolver(
        view.board,
        view.seat,
        root,
        (own, other),
        iterations,
        threads,
        line=line,
        sizes=ADVISED_SIZES,
    )


def _likely(weights: Floats, beside: View | None = None) -> Floats:
    """With `beside`, the heaviest hole is sought among those that its own hole leaves."""
    heaviest = (weights * unblocked(beside.hole if beside else ())).max()
    return np.where(weights >= LEAST_WEIGHT * heaviest, weights, 0)


def _range(situation: Situation, seat: int, own: bool = False) -> Floats:
    return range_of(seat, situation, EQUILIBRIUM.from_blueprint, own)
