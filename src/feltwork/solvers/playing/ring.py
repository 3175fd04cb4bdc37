"""Plays a ring blueprint: finds the decision that is most like the real one, and prices it anew.

Nothing is remembered from move to move, so any line has an answer: the hand is described as the
blueprint's own nodes are (`betting_round.py`), and the nearest of those is played.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

import numpy as np

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLE_CLASSES, HOLES
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import opening
from feltwork.games.setup import Setup
from feltwork.games.situation import Situation, states_of
from feltwork.models.model import Floats
from feltwork.models.reading import read
from feltwork.solvers.abstraction import ring_cards
from feltwork.solvers.abstraction.betting_round import (
    MOST_PLAYERS,
    BettingRound,
    Spot,
    StreetStart,
    first_round,
    later_round,
    log_depth,
    size_faced,
)
from feltwork.solvers.abstraction.ring_preflop import CHEAP_ODDS, PUSH_FOLD_BB
from feltwork.solvers.abstraction.translation import to_legal_actions
from feltwork.solvers.blueprints.ring import PREFLOP, SHIPPED_STACKS_BB, RingBlueprint, shipped_ring
from feltwork.solvers.playing.short_stack import short_stack_blueprint
from feltwork.solvers.playing.strategy import Strategy, strongest

SAME_PRICE = 0.02  # as a share of the minimum defence frequency
NEARLY_ALL_IN = 0.5  # of the stack: a short stack takes such a raise for a push
# With others still in, folds give way to calls only once a bluff costs under this share.
MULTIWAY_SLACK = 0.75
CACHED_PLACES, CACHED_PREFLOP_STRATEGIES = 20_000, 1_500  # about 30 MB and 50 MB
STACK_DISTANCE = 0.3  # for each doubling between a blueprint's stack and the real one


@dataclass(frozen=True, eq=False)
class Place:
    """Where a real decision lies in a blueprint. It does not depend on the cards."""

    source: str
    blueprint: RingBlueprint
    table: int
    decisions: list[tuple[int, float, list[Action]]]  # each with its weight and its legal actions
    faced: float  # the real bet, in pots
    solved_for: float  # the bet that those decisions answer
    crowd: float  # the real opponents over the blueprint's
    multiway: bool
    never_folds: bool


class History:
    """A situation as the key of a cache: equal if the game, the moves and `board` are.

    The pot after each move tells that move from every other that was legal.
    """

    __slots__ = ("_key", "situation")

    def __init__(self, situation: Situation, board: Cards = ()) -> None:
        self.situation = situation
        self._key = (situation.setup, board, *[state.pot for state in states_of(situation)])

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self._key == other._key


def strategy(situation: Situation, own: RingBlueprint | None) -> Strategy:
    """Without `own`, the shipped blueprint that fits best is played."""
    place, board = _place(History(situation), own), situation.board
    return _postflop_strategy(place, board) if board else _preflop_strategy(place)


@lru_cache(maxsize=CACHED_PLACES)
def _place(history: History, own: RingBlueprint | None) -> Place:
    setup, states = history.situation.setup, states_of(history.situation)
    del history.situation  # The cache keeps the key, which must not keep a hand's cards.
    state = states[-1] if states else opening(setup)
    rounds = _rounds(setup, states)
    line = rounds[-1][0]
    if state.street:
        source, (blueprint, tree) = "blueprint", _postflop_tree(setup, rounds, own)
    else:
        (source, blueprint), tree = _preflop_blueprint(setup, line, own), PREFLOP
    faced = size_faced(state)
    found = blueprint.nearest_decisions(tree, line.spot(), faced)
    like = Spot(*blueprint.spots[found[0][0]].tolist())
    opponents = len(state.live) - 1
    return Place(
        source=source,
        blueprint=blueprint,
        table=int(blueprint.trees[tree, 0]),
        decisions=[
            (at, weight, to_legal_actions(state, blueprint.moves(at))) for at, weight in found
        ],
        faced=faced,
        solved_for=float(blueprint.faced[found[0][0]])
        if len(found) == 1 and line.raises
        else faced,
        crowd=max(opponents / max(like.entered + like.waiting, 1), 1) if state.street else 1,
        multiway=opponents > 1 or not state.street,
        never_folds=not state.street
        and not line.raises
        and state.call_odds <= CHEAP_ODDS / opponents,
    )


@lru_cache(maxsize=CACHED_PREFLOP_STRATEGIES)
def _preflop_strategy(place: Place) -> Strategy:
    return _strategy_at(place, ())


@lru_cache(maxsize=64)
def _postflop_strategy(place: Place, board: Cards) -> Strategy:
    return _strategy_at(place, board)


def _strategy_at(place: Place, board: Cards) -> Strategy:
    blueprint, table = place.blueprint, place.table
    board_class, buckets = _reading(blueprint, table, board, place.crowd)
    mixed: dict[Action, Floats] = {}
    for decision, weight, actions in place.decisions:
        chances = weight * blueprint.chances(table, decision, board_class)
        for action, chance in zip(actions, chances, strict=True):
            mixed[action] = mixed.get(action, 0) + chance
    choices = {action: chance.take(buckets) for action, chance in mixed.items() if chance.any()}
    if place.faced:
        nothing = np.zeros(len(HOLES))
        folds, calls = choices.pop(FOLD, nothing), choices.pop(CALL, nothing)
        priced = _folds_at_price(place, board, folds, calls)
        passive = {FOLD: priced, CALL: np.maximum(folds + calls - priced, 0)}
        choices = {action: each for action, each in passive.items() if each.any()} | choices
    return Strategy(place.source, choices)


def _folds_at_price(place: Place, board: Cards, folds: Floats, calls: Floats) -> Floats:
    """Against a bet outside the blueprint's sizes, so many go on that a bluff gains the same."""
    if place.never_folds:
        return np.zeros_like(folds)
    defence = (1 + place.solved_for) / (1 + place.faced)
    if abs(defence - 1) > SAME_PRICE:
        weights = place.blueprint.references[place.table][HOLE_CLASSES] if board else 1.0
        if defence < 1:
            folds = folds + calls - strongest(calls, board, defence, weights)
        else:
            still_folding = defence * place.faced / place.solved_for
            if place.multiway:
                more = (defence - 1) * (1 - folds.mean()) / max(folds.mean(), 1e-9)
                still_folding = min(still_folding / MULTIWAY_SLACK, 1 - more)
            folds = folds - strongest(folds, board, 1 - still_folding, weights)
    ranks = read(board).ranks
    return np.where(ranks == ranks.max(), 0, folds)  # A bucket may mix the nuts with worse holes.


@lru_cache(maxsize=256)
def _reading(
    blueprint: RingBlueprint, table: int, board: Cards, crowd: float
) -> tuple[int, np.ndarray]:
    """The class of the board, and each hole's bucket."""
    if not board:
        return 0, HOLE_CLASSES
    fine, coarse = ring_cards.board_classes(board)
    multiway = blueprint.shapes[table, 1] == ring_cards.COARSE_CLASSES[len(board) - 3]
    buckets = ring_cards.buckets(board, blueprint.references[table], crowd)
    return coarse if multiway else fine, buckets.astype(np.intp)


def _rounds(setup: Setup, states: Sequence[Betting]) -> list[tuple[BettingRound, Betting]]:
    """Each round of betting so far, with the state in which it began."""
    start = opening(setup)
    line, rounds = first_round(setup, start), []
    for state in states:
        line = line.after(state)
        if state.street > start.street:
            rounds.append((line, start))
            line, start = later_round(state, _with_chips(state)), state
    return [*rounds, (line, start)]


def _with_chips(state: Betting) -> list[int]:
    stacks = state.stacks
    return [seat for seat in state.live if stacks[seat]]


def _effective_stack(setup: Setup, seat: int, others: Sequence[int]) -> int:
    """After the antes."""
    stacks = [max(stack - ante, 0) for stack, ante in zip(setup.stacks, setup.antes, strict=True)]
    return max(min(stacks[seat], max(stacks[other] for other in others if other != seat)), 1)


def _preflop_blueprint(
    setup: Setup, line: BettingRound, own: RingBlueprint | None
) -> tuple[str, RingBlueprint]:
    state = line.state
    if setup.betting == "limit":
        return "blueprint", own or shipped_ring(True, SHIPPED_STACKS_BB[-1])
    rivals = [*line.entered(), line.raisers[1]] if line.raises else state.live
    stack = _effective_stack(setup, state.turn, [seat for seat in rivals if seat >= 0])
    depth = stack / line.unit
    pushed = max(state.bets) >= NEARLY_ALL_IN * stack if line.raises else not line.limpers
    if len(setup.stacks) == 2 or (depth <= PUSH_FOLD_BB and pushed and setup.betting == "nolimit"):
        return "push or fold", short_stack_blueprint(setup, stack)
    stacks = SHIPPED_STACKS_BB[:1] if depth <= PUSH_FOLD_BB else SHIPPED_STACKS_BB[1:]
    return "blueprint", own or shipped_ring(False, min(stacks, key=lambda bb: abs(log(depth / bb))))


def _postflop_tree(
    setup: Setup, rounds: list[tuple[BettingRound, Betting]], own: RingBlueprint | None
) -> tuple[RingBlueprint, int]:
    """The blueprint with the most alike flop, and in it the most alike way into this street."""
    (preflop, _), (_, flop) = rounds[:2]
    line, start = rounds[-1]
    seat, limit = line.state.turn, setup.betting == "limit"
    kind, depth = preflop.pot_kind(_with_chips(flop)), log_depth(flop, seat, limit)
    stack = _effective_stack(setup, seat, flop.live) / preflop.unit
    stacks = SHIPPED_STACKS_BB[-1:] if limit else SHIPPED_STACKS_BB
    found = []
    for blueprint in [own] if own else [shipped_ring(limit, bb) for bb in stacks]:
        distance, tree = blueprint.nearest_flop(kind, depth)
        found.append(
            (distance + STACK_DISTANCE * abs(log(stack / blueprint.stack, 2)), blueprint, tree)
        )
    _, blueprint, tree = min(found, key=lambda each: each[0])
    if start.street == 1:
        return blueprint, tree
    seats = _with_chips(start)
    earlier = rounds[1][0].summary(seats) if start.street == 3 else (0, 0, 0)
    like = StreetStart(
        min(len(seats), MOST_PLAYERS),
        log_depth(start, seat, limit),
        *rounds[-2][0].summary(seats),
        *earlier[:2],
    )
    return blueprint, blueprint.nearest_tree(tree, start.street, like)
