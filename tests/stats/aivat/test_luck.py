import random
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers import call_down, deal, play, random_action

from feltwork import _native, equity
from feltwork.cards.card import DECK, parse_cards
from feltwork.cards.holes import HOLE_CARDS
from feltwork.stats.aivat.luck import COLUMNS, NATIVE_COLUMNS, LuckMeter, hole_luck
from feltwork.stats.aivat.luck_model import LuckModel

SMALL_DECK = parse_cards("Ah Kd Qs Js Ts 7c 2d")


def by_the_cards(table):
    """Bet as the cards say, so that the betting and the luck are tangled up."""
    while table.turn >= 0:
        view = table.view()
        table.apply(random_action(view, random.Random(str((view.hole, view.board, view.pot)))))
    return table


@pytest.mark.parametrize(
    ("holes", "stacks"),
    [("AsKs QhQd", [900, 900]), ("9s8s AdKh", [30, 900]), ("AsKs QhQd 9s8d", [900, 7, 60])],
)
def test_over_every_board_of_a_small_deck_any_weights_leave_the_mean_as_it_was(holes, stacks):
    seats, dealt = len(stacks), parse_cards(holes)
    boards = [
        (*flop, *later)
        for flop in combinations(SMALL_DECK, 3)
        for later in permutations([card for card in SMALL_DECK if card not in flop], 2)
    ]
    dead = tuple(card for card in DECK if card not in SMALL_DECK + dealt)
    meter, won = LuckMeter(seats, len(boards), seed=1, dead=dead), []
    for board in boards:
        table = by_the_cards(play(deal(stacks, dealt, board), *"c" * seats))
        meter.add([table], [list(range(seats))])
        won.append(table.record().nets)
    luck = meter.luck()
    wild = np.random.default_rng(1).normal(0, 5, COLUMNS - 36)  # the holes are tested below
    corrections = luck.columns[:, 0, :-36] @ wild + luck.all_ins[:, 0]
    assert corrections.std() > 10
    assert luck.all_ins.std() > 0.1
    assert np.mean(np.array(won)[:, 0] - corrections) == pytest.approx(np.mean(won, 0)[0], abs=1e-3)


def test_over_every_pair_of_holes_their_luck_is_zero():
    total = 0
    for hole in HOLE_CARDS:
        others = HOLE_CARDS[~np.isin(HOLE_CARDS, hole).any(axis=1)]
        total += hole_luck(np.stack([np.broadcast_to(hole, others.shape), others], axis=1)).sum(0)
    assert np.abs(total).max() < 1e-6


def test_sampled_boards_add_no_bias():
    rng, holes, deals = random.Random(1), parse_cards("AsKs QhQd 7c6c"), 1_000
    meter = LuckMeter(3, deals, seed=1)
    for _ in range(deals):
        board = rng.sample([card for card in DECK if card not in holes], 5)
        meter.add([call_down(deal([99] * 3, holes, board))], [[0, 1, 2]])
    columns = meter.luck().columns[:, :, :-36].reshape(deals, -1)
    common = columns[:, (columns != 0).mean(axis=0) > 0.2]
    scores = common.mean(axis=0) / common.std(axis=0) * deals**0.5
    assert len(scores) > 100
    assert np.abs(scores).max() < 4.5


def test_an_all_in_is_valued_at_its_equity():
    table = play(deal([100, 100], "AsKs QhQd", "Js9s2d3c4h"), "c", "c", 98, "c")
    meter = LuckMeter(2, 1, seed=1)
    meter.add([table], [[0, 1]])
    share = equity(["AsKs", "QhQd"], board="Js9s2d").equities[0]
    assert -100 - meter.luck().all_ins[0, 0] == pytest.approx(200 * share - 100)


def test_a_sitting_is_never_scored_with_weights_fitted_on_it():
    rng = random.Random(2)
    meter = LuckMeter(2, 50, seed=1)
    for _ in range(50):
        cards = rng.sample(DECK, 9)
        meter.add([call_down(deal([99, 99], cards[:4], cards[4:]))], [[0, 1]])
    luck, won = meter.luck(), np.outer([rng.gauss(0, 20) for _ in range(50)], [1, -1])
    one, other = LuckModel(), LuckModel()
    assert won - one.remove(won, luck) == pytest.approx(-3 * won - other.remove(-3 * won, luck))
    assert won - one.remove(won, luck) != pytest.approx(won - other.remove(won, luck))


@pytest.mark.parametrize(
    "spoilt",
    [{0: ((0, 1),)}, {1: (0, 9, 10, 11, 12)}, {4: [[None]]}, {5: [[0, 2]]}, {5: [[0]]}, {5: []}],
)
def test_no_argument_breaks_the_native_meter(spoilt):
    table = call_down(deal([99, 99]))
    rows = np.zeros((2, NATIVE_COLUMNS))
    arguments = [tuple(table.holes), table.board, (), 1, [table.states], [[0, 1]], rows]
    assert _native.board_luck(*arguments) > 0
    with pytest.raises((ValueError, TypeError, IndexError, RuntimeError)):
        _native.board_luck(*[spoilt.get(place, value) for place, value in enumerate(arguments)])
