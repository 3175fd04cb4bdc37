import random

import pytest

from feltwork import Nash, Street, load_rules, spot
from feltwork.analysis.leaks.branch_value import BranchValuer
from feltwork.bots.sparring import Station
from feltwork.cards.card import parse_cards
from feltwork.cards.holes import HOLES
from feltwork.entrants.specs import entrants
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.situation import all_states_of, situation_after
from feltwork.games.table import Table
from feltwork.games.view import holding

SETUP = load_rules("limit").setup([10_000, 10_000])
HOLE, BOARD = parse_cards("Qh9d"), parse_cards("Qs7c2d5hKd")
RAISE, SMALL, BIG = (Action("raise", total) for total in (200, 100, 200))
# Seat 1 raises and bets each street. Seat 0 checks and calls, up to its last choice.
LINE = [RAISE, CALL, CALL, SMALL, CALL, CALL, BIG, CALL, CALL, BIG]


def table(other, last):
    """The hand, and the chance that nash plays it so with this hole."""
    dealt, chance = Table(SETUP, ("a", "nash"), [HOLE, other], BOARD), 1.0
    for action in [*LINE, last]:
        if dealt.turn == 1:
            chance *= Nash().policy(dealt.view()).get(action, 0)
        dealt.apply(action)
    return dealt, chance


def test_against_nash_a_gain_is_the_mean_over_the_holes_that_play_so():
    others = [hole for hole in HOLES if not set(hole) & set(HOLE + BOARD)]
    called = [table(other, CALL) for other in others]
    saved = table(others[0], FOLD)[0].finishing_stacks()[0]
    gains = sum(chance * (dealt.finishing_stacks()[0] - saved) for dealt, chance in called)
    exact = gains / sum(chance for _, chance in called)
    for other in random.Random(1).sample(others, 2):
        branches = table(other, FOLD)[0], table(other, CALL)[0]
        gain = BranchValuer(entrants(["nash"]), 0).gain(*branches, 0, Street.RIVER)
        assert gain == pytest.approx(exact, abs=0.01)


def test_against_any_other_bot_the_real_hole_counts():
    class Liar(Nash):
        def act(self, view):
            return view.raise_pot()

    branches = (table(parse_cards("3c4s"), last)[0] for last in (FOLD, CALL))
    assert BranchValuer(entrants([Liar]), 0).gain(*branches, 0, Street.RIVER) == 1_200


def test_a_redeal_keeps_what_was_seen_and_fits_the_moves_of_nash():
    view = spot("Qh9d", board="Qs7c2d5h", actions="raise, call, check, bet, call", game="limit")
    view = holding(situation_after(SETUP, ("a", "nash"), all_states_of(view), view.board), HOLE)
    holes = [HOLE, parse_cards("3c4s")]
    deals = list(BranchValuer(entrants(["nash"]), 0).redeals(view, holes, 40))
    assert len({board for _, board in deals}) > 10
    for (own, other), board in deals:
        assert (own, board[:4]) == (view.hole, view.board)
        assert len({*own, *other, *board}) == 9
        assert Nash().policy(spot(other, game="limit")).get(RAISE)
    assert not list(BranchValuer(entrants(["honest"]), 0).redeals(view, holes, 40))


def test_at_a_ring_the_mean_is_over_the_last_opponent_and_the_others_keep_their_cards():
    setup, folded = load_rules("limit").setup([10_000] * 3), parse_cards("AsKs")

    def ring_table(other, last):
        dealt, chance = Table(setup, ("b", "a", "station"), [folded, HOLE, other], BOARD), 1.0
        for action in [RAISE, FOLD, *LINE[1:], last]:
            if dealt.turn == 2:
                chance *= Station().policy(dealt.view()).get(action, 0)
            dealt.apply(action)
        return dealt, chance

    others = [hole for hole in HOLES if not set(hole) & set(HOLE + BOARD + folded)]
    called, gave_up = [ring_table(other, CALL) for other in others], ring_table(others[0], FOLD)[0]
    stacks = sum(chance * dealt.finishing_stacks()[1] for dealt, chance in called)
    exact = stacks / sum(chance for _, chance in called) - gave_up.finishing_stacks()[1]
    valuer = BranchValuer(entrants(["rock", "station"]), 0)
    assert valuer.gain(gave_up, called[0][0], 1, Street.RIVER) == pytest.approx(exact, abs=0.01)
