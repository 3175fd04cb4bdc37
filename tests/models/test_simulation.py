from itertools import product

import numpy as np
import pytest

from feltwork import Model, Range, _native, equity, spot
from feltwork.cards import evaluate
from feltwork.cards.card import DECK
from feltwork.cards.holes import hole_index
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of
from feltwork.models.chances import chances
from feltwork.models.choice import pick_model
from feltwork.models.model import RAISE_SIZES_POTS
from feltwork.models.reading import read
from feltwork.models.simulation import policies, simulate
from feltwork.models.table import layout_for


def dealer_for(view, *ranges):
    weights = np.array([Range(text).weights for text in ranges])
    return _native.Dealer(view.hole, view.board, weights, 1)


def exact_stack(state, seat, holes, board, tables):
    """The seat's mean finishing stack, over every move and every river."""
    if seat not in state.live:
        return state.stacks[seat]
    if len(board) < 5 and (state.turn < 0 or state.street == 3):
        rivers = set(DECK) - {*board, *(card for hole in holes.values() for card in hole)}
        return np.mean([exact_stack(state, seat, holes, (*board, c), tables) for c in rivers])
    if state.turn < 0:
        return state.settle([evaluate(holes[s] + board) for s in range(len(holes))])[seat]
    bucket = read(board).buckets[hole_index(*holes[state.turn])]
    odds, after = tables[state.turn][_native.rollout_context(state), bucket], {}
    moves = [FOLD, CALL, *(Action("raise", state.pot_raise(size)) for size in RAISE_SIZES_POTS)]
    for move, chance in zip(moves, odds.tolist(), strict=True):
        legal = CALL if move.kind == "raise" and not state.can_raise else move
        after[legal] = after.get(legal, 0) + chance
    return sum(
        chance * exact_stack(advance(state, move), seat, holes, board, tables)
        for move, chance in after.items()
        if chance > 1e-7
    )


@pytest.mark.parametrize(
    ("setting", "ranges"),
    [
        (
            {"board": "Qs7s2d9c", "actions": "c,x,x,x,bet", "game": "limit"},
            ["AsJs, QhTh:0.5, 7d7h"],
        ),
        (
            {
                "board": "Qs7s2d9c3h",
                "actions": "c,c,x" + ",x" * 6 + ",bet 200",
                "stacks": [900, 1500, 1200],
            },
            ["AhQh, KcQc:0.4, 9s9d", "AhAd, 8c8d:0.7, KcJc"],
        ),
    ],
)
def test_simulated_ev_matches_exact_enumeration(setting, ranges):
    view = spot("KdQd", **setting)
    tables, seats = policies(view, pick_model()), (view.seat, *view.opponents)
    by_seat = {s: table[layout_for(view).rows] for s, table in zip(seats, tables, strict=True)}
    ranges = [Range(text) for text in ranges]
    deals = [holes for holes in product(*ranges) if len({*sum(holes, ())}) == 2 * len(ranges)]
    weights = [
        np.prod([r.weights[hole_index(*hole)] for r, hole in zip(ranges, holes, strict=True)])
        for holes in deals
    ]
    values = simulate(view, dealer_for(view, *ranges), tables, 80_000, stop_early=False)
    assert len(values) >= 3
    for value in values:
        start = advance(betting_of(view), value.action)
        seated = (dict(zip(seats, (view.hole, *holes), strict=True)) for holes in deals)
        stacks = [exact_stack(start, view.seat, holes, view.board, by_seat) for holes in seated]
        exact = np.average(stacks, weights=weights) - view.stacks[view.seat]
        assert value.ev == pytest.approx(exact, abs=3.5 * value.error + 0.01)
        assert value.error < 4


def test_a_users_model_plays_the_opponents_in_rollouts():
    class GivesUp(Model):
        def predict(self, situation):
            return np.tile([1, 0, 0], (1326, 1))

    view = spot("7c2d", board="AsKsQs", actions="call, check", game="limit")
    tables = policies(view, pick_model(GivesUp()))
    best = simulate(view, dealer_for(view, "random"), tables, 1_000, stop_early=False)[0]
    assert (best.action.kind, best.ev, best.error) == ("raise", 200, 0)


def test_nobody_in_a_rollout_acts_on_cards_it_cannot_see():
    """An opponent who calls by its own cards calls as often whether we hold the nuts or nothing."""
    setting = {"board": "KsKh9d5c2s", "actions": "c,x,x,x,x,x", "game": "limit"}
    calls = []
    for hole, sign in (("KdKc", 1), ("4d3c", -1)):
        view = spot(hole, **setting)
        own, theirs = policies(view, pick_model())
        theirs = theirs.copy()
        theirs[..., 1], theirs[..., 2:] = theirs[..., 1:].sum(axis=-1), 0
        values = simulate(view, dealer_for(view, "8s7s, AsAh"), [own, theirs], 2_000, False)
        bet = next(value for value in values if value.action.kind == "raise")
        calls.append((bet.ev - 200) / (200 if sign > 0 else -400))
    assert 0.3 < calls[0] < 1
    assert calls[0] == pytest.approx(calls[1], abs=0.04)


def test_rollouts_stop_once_the_best_is_clear():
    view = spot("AsAh", actions="all-in")
    values = simulate(view, dealer_for(view, "random"), policies(view, pick_model()), 10**6, True)
    assert (values[0].action.kind, values[0].rollouts) == ("call", 192)


def test_chances_match_enumeration_with_card_removal():
    view = spot("AsKs", board="Qs7s2d9c", actions="c,c,x,x,x,x", players=3)
    ranges = ["QQ, AQs, JsTs:0.5", "AJs, KJs"]
    odds = chances(dealer_for(view, *ranges), 200_000)
    exact = equity([view.hole, *ranges], board=view.board).equities[0]
    assert odds.equity == pytest.approx(exact, abs=0.004)
    kept, gained = odds.now * (1 - odds.overtaken), (1 - odds.now) * odds.overtake
    assert kept + gained == pytest.approx(odds.equity)

    view = spot("AsKs", board="Qs7s2d9c", actions="c,x,x,x")
    behind, ahead = (chances(dealer_for(view, hole), 100_000) for hole in ("QhJh", "JhTh"))
    assert (behind.now, ahead.now) == (0, 1)
    assert behind.overtake == pytest.approx(15 / 44, abs=0.005)  # nine spades, aces and kings
    assert ahead.overtaken == pytest.approx(10 / 44, abs=0.005)  # 8, K, J or T, but no spade


def test_ranges_that_cannot_fit_together_still_give_an_answer():
    view = spot("2c2d", players=4)
    assert 0 < chances(dealer_for(view, "AA", "AA", "AA"), 200).equity < 0.5


def test_no_argument_breaks_the_native_rollouts():
    view = spot("AsKs")
    for weights in (np.zeros((1, 1326)), np.full((1, 1326), np.nan), np.ones((10, 1326))):
        with pytest.raises(ValueError, match=r"range|weight|opponents"):
            _native.Dealer(view.hole, (), weights, 1)
    rows, tables = layout_for(view).rows, policies(view, pick_model())
    good = [(1, 0), rows, tables, (1, 1, 1), [betting_of(view)], np.empty((1, 5))]
    spoilt = [(0, (1, 1)), (0, (1, 10)), (1, rows + 1), (2, tables[:1]), (3, (1, np.nan, 1))]
    spoilt.append((5, np.empty((2, 5))))
    for place, value in spoilt:
        with pytest.raises(ValueError, match=r"seat|size|row"):
            dealer_for(view, "random").roll_out(*good[:place], value, *good[place + 1 :])
