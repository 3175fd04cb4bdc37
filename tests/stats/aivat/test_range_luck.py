import random
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers import deal
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork.cards.card import DECK, parse_cards
from feltwork.cards.holes import HOLE_CARDS, HOLES, hole_index, unblocked
from feltwork.games.table import Table
from feltwork.stats.aivat.action_luck import ACTION_COLUMNS
from feltwork.stats.aivat.choice import StatedMove
from feltwork.stats.aivat.luck import BOARD_COLUMNS, COLUMNS, hole_luck, range_hole_luck
from feltwork.stats.aivat.range_luck import open_action_luck, range_luck

FLOP_COLUMNS = len(BOARD_COLUMNS) // 3


def stated(view, mixes):
    """Actions, and their chances by hole. At the steps in `mixes`, any card sways them."""
    actions = [view.call()]
    if kind := mixes.get(len(view.history)):
        actions.append(view.fold() if kind == "fold" else view.raise_pot(kind))
    if len(set(actions)) == 1:
        return actions[:1], np.ones((1, len(HOLES)))
    chance = (HOLE_CARDS.astype(int) @ [3, 5] + sum(view.board)) % 7 / 6
    return actions, np.array([chance, 1 - chance])


def endings(table, mixes, ranged, chance=1.0, choices=None):
    """Each way that a hand can go: its chance, the finished table, and what was stated."""
    if table.turn < 0:
        yield chance, table, choices
        return
    view, step = table.view(), len(table.states) - 1
    actions, by_hole = stated(view, mixes)
    chances = by_hole[:, hole_index(*view.hole)]
    for taken in np.flatnonzero(chances):
        later = Table(table.setup, table.names, table.holes, table.board)
        later.resume(table.states, {})
        later.apply(actions[taken])
        choice = StatedMove(actions, taken, chances, by_hole if ranged(view) else None)
        made = {**(choices or {}), step: choice}
        yield from endings(later, mixes, ranged, chance * chances[taken], made)


def every_hand(stacks, others, deck, boards, mixes, ranged):
    """Seat 0 has any hole that the board leaves of the deck."""
    start = deal(stacks)
    known = [others[at : at + 2] for at in range(0, len(others), 2)]
    for board in boards:
        for hole in combinations([card for card in deck if card not in board], 2):
            table = Table(start.setup, start.names, [hole, *known], board)
            yield from endings(table, mixes, ranged)


def assert_unbiased(hands, dead, first_column):
    """With any weights, the corrected winnings have the mean of the winnings, for every seat."""
    rng = np.random.default_rng(1)
    cards, action_weights = rng.normal(0, 5, COLUMNS), rng.normal(0, 5, ACTION_COLUMNS)
    cards[:first_column] = cards[len(BOARD_COLUMNS) :] = 0  # what is not enumerated
    chances, parts = [], []
    for chance, table, choices in hands:
        luck, nothing = (
            range_luck(table, choices, 0, 1, dead),
            np.zeros((len(table.holes), ACTION_COLUMNS)),
        )
        by_actions = sum(luck.actions.values(), nothing) @ action_weights
        in_sight = sum(open_action_luck(table, choices, 1).values(), nothing) @ action_weights
        chances.append(chance)
        parts.append([luck.certain, luck.cards @ cards, by_actions, in_sight])
    assert np.abs(np.average(parts, axis=0, weights=chances)).max() < 1e-8
    return np.std(parts, axis=0)[:, 0]


@pytest.mark.parametrize(
    ("stacks", "others", "mixes", "silent_street"),
    [
        ([90, 90], "QhQd", {3: 1, 4: "fold", 6: 0.5}, None),
        ([90, 12], "9s8s", {2: 99, 3: "fold", 5: 1}, 2),
        ([40, 9, 90], "QhQd 9s8d", {3: 99, 5: "fold"}, None),
    ],
)
def test_over_every_hole_turn_river_and_roll_the_corrections_have_a_mean_of_zero(
    stacks, others, mixes, silent_street
):
    flop, deck, others = parse_cards("Js7c2d"), parse_cards("Ah Kd Qs Ts Jh"), parse_cards(others)
    boards = [flop + later for later in permutations(deck, 2)]
    dead = tuple(card for card in DECK if card not in flop + deck + others)
    hands = every_hand(stacks, others, deck, boards, mixes, lambda v: v.street != silent_street)
    assert (assert_unbiased(hands, dead, FLOP_COLUMNS) > 1).all()


def test_over_every_hole_flop_and_roll_the_corrections_have_a_mean_of_zero():
    deck, other = parse_cards("Ah Kd Qs Js Ts 7c 2d 2h"), parse_cards("QhQd")
    start = deal([90, 90])
    hands = []
    for flop in combinations(deck, 3):
        rest = [card for card in deck if card not in flop]
        for hole in combinations(rest, 2):
            for later in combinations([card for card in rest if card not in hole], 2):
                # The other seat limps. The hidden one may raise, and then folds to a bet.
                table = Table(start.setup, start.names, [hole, other], flop + later)
                table.apply(table.view().call())
                actions, by_hole = stated(view := table.view(), {1: 1})
                chances = by_hole[:, hole_index(*view.hole)]
                hands += [
                    (chances[taken], *folded(table, StatedMove(actions, taken, chances, by_hole)))
                    for taken in np.flatnonzero(chances)
                ]
    dead = tuple(card for card in DECK if card not in deck + other)
    assert (assert_unbiased(hands, dead, 0)[1:] > 1).all()


def folded(start, choice):
    table = Table(start.setup, start.names, start.holes, start.board)
    table.resume(start.states, {})
    table.apply(choice.actions[choice.taken])
    choices = {1: choice}
    while table.turn >= 0:
        view = table.view()
        move = view.fold() if view.seat == 0 else view.raise_pot() if view.board else view.call()
        choices[len(table.states) - 1] = StatedMove([move], 0, np.ones(1), np.ones((1, len(HOLES))))
        table.apply(move)
    return table, choices


def test_holes_that_are_drawn_from_a_wide_range_add_no_bias():
    rng, mixes, rows = random.Random(3), {1: 1, 2: 1, 3: 99, 5: 1}, []
    for seed in range(300):
        cards = rng.sample(DECK, 9)
        chances, *ways = zip(
            *endings(deal([30, 30], cards[:4], cards[4:]), mixes, lambda _: True), strict=True
        )
        [(table, choices)] = rng.choices(list(zip(*ways, strict=True)), chances)
        luck = range_luck(table, choices, 0, 2 * seed)
        rows.append([luck.certain[0], *luck.cards[0], *sum(luck.actions.values())[0]])
    common = np.array(rows)[:, (np.array(rows) != 0).mean(axis=0) > 0.3]
    scores = common.mean(axis=0) / common.std(axis=0) * len(rows) ** 0.5
    assert len(scores) > 100
    assert np.abs(scores).max() < 4.5


@settings(max_examples=10, deadline=None)
@given(st.permutations(DECK), st.integers(2, 6), st.integers(0, 2**32))
def test_the_luck_of_a_range_is_the_mean_of_that_of_its_holes(cards, seats, seed):
    holes, seat = [tuple(cards[2 * at : 2 * at + 2]) for at in range(seats)], seed % seats
    weights = np.random.default_rng(seed).random(len(HOLES)) * unblocked(tuple(cards[:12]))
    weights /= weights.sum()
    deals = np.tile(holes, (len(HOLES), 1, 1))
    deals[:, seat] = HOLE_CARDS
    assert range_hole_luck(holes, seat, weights) == pytest.approx(weights @ hole_luck(deals))
