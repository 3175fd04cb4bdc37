"""EVs from rollouts of the blueprint, where no solve gives them.

The native rollouts play from a table for each seat, by the betting and the bucket of its hole. Here
the tables are filled in from some lines that the blueprint plays on from this very spot, so they
know each seat's position and range.
"""

import random
from collections.abc import Sequence
from math import sqrt

import numpy as np

from feltwork._native import Betting, Dealer, rollout_context
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import hole_index
from feltwork.cards.weights import Floats
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.games.situation import all_states_of, betting_of, situation_after
from feltwork.games.view import View
from feltwork.models.model import RAISE_SIZES_POTS, SMALL, column_of_action, raise_class
from feltwork.models.reading import read
from feltwork.models.simulation import LARGEST_BATCH_ROLLOUTS, Value, own_policy
from feltwork.models.table import Policy, layout_for
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.ranges import TRACE

SAMPLED_LINES, SAMPLED_BOARDS = 64, 8  # for each action
EXPLORATION = 0.3  # the share of a line's moves that are drawn evenly, to meet rare ones too
MOST_LINE_MOVES = 60
OTHER_HOLES_WEIGHT = (
    0.01  # in the seat's own table, for buckets that its hole meets on no sampled board
)
UNSAMPLED_WEIGHT = 1e-18  # of the fixed table, which decides only where no line came
_BLUEPRINT = Equilibrium(iterations=0)


def blueprint_values(
    view: View, played: Sequence[Action], own: Floats, ranges: Floats, rollouts: int, seed: int
) -> list[Value]:
    """The values of the `played` actions, and of a fold, a call and a raise if they have none.

    `own` is the seat's range, and `ranges` its opponents'. All actions get the same deals.
    """
    actions = list(dict.fromkeys([CALL, *(action for action in played if action != FOLD)]))
    if view.can_raise and len(actions) == 1:
        actions.append(view.raise_to(min(view.raise_pot().amount, betting_of(view).cover)))
    own = OTHER_HOLES_WEIGHT * own / own.sum()
    own[hole_index(*view.hole)] = 1
    by_seat = dict(zip((view.seat, *view.opponents), (own, *ranges), strict=True))
    values = [Value(FOLD, 0.0, 0.0, rollouts)] if view.to_call else []
    for action in actions:
        dealer = Dealer(view.hole, view.board, ranges, seed)
        values.append(_value(view, action, _tables(view, action, by_seat), dealer, rollouts))
    return values


def _value(
    view: View, action: Action, tables: Sequence[Policy], dealer: Dealer, rollouts: int
) -> Value:
    seats, rows = (view.seat, *view.opponents), np.arange(len(tables[0]), dtype=np.int32)
    start, total, squares = advance(betting_of(view), action), 0.0, 0.0
    for done in range(0, rollouts, LARGEST_BATCH_ROLLOUTS):
        won = np.empty((1, min(LARGEST_BATCH_ROLLOUTS, rollouts - done)))
        dealer.roll_out(seats, rows, tables, RAISE_SIZES_POTS, [start], won)
        won -= view.stacks[view.seat]
        total, squares = total + float(won.sum()), squares + float((won**2).sum())
    mean = total / rollouts
    variance = max(squares / rollouts - mean**2, 0)
    return Value(action, mean, sqrt(variance / (rollouts - 1)), rollouts)


def _tables(view: View, action: Action, ranges: dict[int, Floats]) -> list[Policy]:
    """How each seat of `ranges` plays on after the action, as context x bucket x move."""
    fixed = own_policy(view)[layout_for(view).rows]
    weights = dict.fromkeys(ranges, UNSAMPLED_WEIGHT * fixed)
    rng, unseen = random.Random(0), [card for card in DECK if card not in view.board + view.hole]
    boards = [(*view.board, *rng.sample(unseen, 5))[:5] for _ in range(SAMPLED_BOARDS)]
    for line in range(SAMPLED_LINES):
        _add_line(view, action, boards[line % SAMPLED_BOARDS], dict(ranges), weights, rng)
    return [each / each.sum(axis=2, keepdims=True) for each in weights.values()]


def _add_line(
    view: View,
    first: Action,
    board: Cards,
    ranges: dict[int, Floats],
    weights: dict[int, Policy],
    rng: random.Random,
) -> None:
    """Play on with whole ranges, and add each decision's chances to its seat's `weights`."""
    states, importance = [*all_states_of(view), advance(betting_of(view), first)], 1.0
    for _ in range(MOST_LINE_MOVES):
        if (state := states[-1]).turn < 0 or view.seat not in state.live:
            return
        situation = situation_after(view.setup, view.names, states, board)
        strategy, reading = _BLUEPRINT.strategy(situation), read(situation.board)
        reach = (ranges[state.turn] / ranges[state.turn].sum() + TRACE) * reading.possible
        table, joint = weights[state.turn][rollout_context(state)], strategy.chances * reach
        for action, row in zip(strategy.actions, joint, strict=True):
            by_bucket = np.bincount(reading.buckets, row, len(table))
            table[:, column_of_action(state, action)] += importance * by_bucket
        shares = joint.sum(axis=1) / reach.sum()
        odds = (1 - EXPLORATION) * shares + EXPLORATION / len(shares)
        [drawn] = rng.choices(range(len(odds)), odds.tolist())
        if not (importance := importance * shares[drawn] / odds[drawn]):
            return
        ranges[state.turn] = joint[drawn]
        states.append(_as_rolled_out(state, strategy.actions[drawn]))


def _as_rolled_out(state: Betting, action: Action) -> Betting:
    """A rollout has one size for each class of raise."""
    if action.kind != "raise":
        return advance(state, action)
    size = RAISE_SIZES_POTS[raise_class(state, action.amount) - SMALL]
    return state.raise_to(state.pot_raise(size))
