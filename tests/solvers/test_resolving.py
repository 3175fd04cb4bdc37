import numpy as np
import pytest
from helpers import random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Action, InputError, Nash, Range, spot
from feltwork.cards.card import parse_cards
from feltwork.cards.holes import hole_index, unblocked
from feltwork.games.engine import advance
from feltwork.games.situation import all_states_of, betting_of, situation_after
from feltwork.games.view import holding
from feltwork.solvers.playing.resolving import Resolver

TO_THE_TURN = "raise 200, call, check, check"
BOARD = "Ks9d7h4c2s"
NUTS, AIR, CATCHER = (hole_index(*parse_cards(hole)) for hole in ("KhKd", "6h5d", "QhQd"))


def resolver(board, own, other, iterations=300):
    """The hero is second to act, in a pot of 400."""
    checks = ", check, check" * (len(board) == len(BOARD))
    view = spot("3c3d", board=board, actions=TO_THE_TURN + checks)
    ranges = tuple(Range(each).weights * unblocked(view.board) for each in (own, other))
    return view, Resolver(view.board, 1, betting_of(view), ranges, iterations)


@pytest.mark.parametrize("bet", [100, 400, 1_000, 9_800])
def test_no_size_of_bet_gives_a_bluff_a_profit(bet):
    _, start = resolver(BOARD, "QhQd", "KhKd,65o")
    calls = start.after(Action("raise", bet)).strategy.choices()[Action("call")][CATCHER]
    assert calls >= 400 / (400 + bet) - 0.03


def test_a_huge_shove_is_not_called_so_often_that_the_nuts_gain_much():
    _, start = resolver(BOARD, "QhQd", "KhKd,65o")
    calls = start.after(Action("raise", 9_800)).strategy.choices()[Action("call")][CATCHER]
    assert calls * 9_800 < 1.25 * 400  # at the minimum defence, the nuts win nearly one pot more


def test_a_hole_that_was_hardly_expected_cannot_bluff_at_will():
    view, start = resolver(BOARD, "QhQd", "KhKd,65o")
    other = start.ranges[1] * 1e-4
    other[NUTS] = 1
    rare = Resolver(view.board, 1, start.state, (start.ranges[0], other), 300)
    facing = rare.after(Action("raise", 400))
    folds = facing.strategy.choices()[Action("fold")][CATCHER]
    bluff = folds * 200 - (1 - folds) * 600
    assert bluff <= facing.entry.alternatives[AIR] + 20


@settings(max_examples=10, deadline=None)
@given(st.randoms(use_true_random=False))
def test_from_a_turn_on_any_line_has_a_legal_strategy(rng):
    view, start = resolver(BOARD[:8], "QQ,98s,AKs", "KK,65s,T8s", iterations=3)
    states = all_states_of(view)
    while (state := states[-1]).turn >= 0:
        situation = situation_after(view.setup, view.names, states, parse_cards(BOARD))
        if state.turn == 1:
            strategy = start.at(situation).strategy
            assert np.allclose(strategy.chances.sum(axis=0), 1)
            assert all(advance(state, action) for action in strategy.actions)
        states.append(advance(state, random_action(holding(situation, view.hole), rng)))


def test_the_option_solves_the_turn_and_then_the_river():
    bot = Nash(resolve="turn", iterations=2)
    turn = spot("KhKd", board=BOARD[:8], actions=TO_THE_TURN)
    river = spot("KhKd", board=BOARD, actions=f"{TO_THE_TURN}, check, check")
    assert [bot.act(view).label for view in (turn, river)] == ["turn solution", "river solution"]
    assert Nash().act(turn).label == "blueprint"
    with pytest.raises(InputError, match="true, false, river or turn"):
        Nash(resolve="flop")
