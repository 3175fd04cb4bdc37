import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from feltwork import InputError, pushfold_chart, solve_pushfold
from feltwork.solvers.matchups import class_equities, class_weights
from feltwork.solvers.pushfold.game import PushFoldGame
from feltwork.solvers.pushfold.table import nash_ranges


@pytest.fixture(scope="module")
def chart():
    return pushfold_chart()


def payoff(push, call, stack, ante):
    """The small blind's winnings, from the three ways a hand can end and none of the solver."""
    showdown = stack * (2 * class_equities() - 1)
    pushed = call * showdown + (1 - call) * min(stack, 1 + ante)
    outcomes = push[:, None] * pushed - (1 - push[:, None]) * min(stack, 0.5 + ante)
    return class_weights() * outcomes


def exploitability(push, call, stack, ante):
    pure = np.zeros(169), np.ones(169)
    most = np.max([payoff(each, call, stack, ante).sum(axis=1) for each in pure], axis=0).sum()
    least = np.min([payoff(push, each, stack, ante).sum(axis=0) for each in pure], axis=0).sum()
    return (most - least) / 2


def arrays(result):
    return np.array([*result.push.values()]), np.array([*result.call.values()])


def test_the_charts_agree_with_the_published_ones(chart):
    pushes = [chart.push[name] for name in ("94o", "72o", "32o")]
    assert pushes == pytest.approx([2.7, 1.6, 1.4], abs=0.1)
    assert chart.call["22"] == pytest.approx(15.0, abs=0.1)
    assert min(chart.call[rank * 2] for rank in "3456789TJQKA") > 20
    assert chart.exploitability < 0.001


def test_only_three_suited_threes_have_gaps_and_fold_in_them(chart):
    assert set(chart.push_gaps) == {"63s", "53s", "43s"}
    assert chart.call_gaps == {}
    for name, [(first, last)] in chart.push_gaps.items():
        stacks = first - 0.1, first, last, last + 0.1
        assert [solve_pushfold(bb).push[name] >= 0.5 for bb in stacks] == [True, False, False, True]


def test_at_ten_big_blinds_58_percent_push_and_37_call():
    result = solve_pushfold(10)
    assert (result.push_share, result.call_share) == pytest.approx((0.58, 0.37), abs=0.005)


@settings(max_examples=20)
@given(st.floats(0.01, 40), st.floats(0, 1))
def test_no_best_response_gains_at_any_stack_and_ante(stack, ante):
    result = solve_pushfold(stack, ante=ante)
    assert result.exploitability == pytest.approx(exploitability(*arrays(result), stack, ante))
    assert result.exploitability <= 1e-6
    assert result.value == pytest.approx(payoff(*arrays(result), stack, ante).sum())


def test_a_poor_strategy_is_measured_as_exploitable():
    always = np.ones((1, 169))
    measured = PushFoldGame(10).exploitability(always, always).item()
    assert measured == pytest.approx(exploitability(always[0], always[0], 10, 0))
    assert measured > 0.1


def test_the_value_is_that_of_a_linear_program():
    stack, ante, ones = 12, 0.125, np.ones(169)
    folded, called = (payoff(ones, call, stack, ante) for call in (0 * ones, ones))
    # The unknowns: each push probability, then the least won from each class of the big blind.
    limits = np.block([[-folded.T, np.eye(169)], [-called.T, np.eye(169)]])
    gains = np.r_[(0.5 + ante) * class_weights().sum(axis=1), ones]
    best = linprog(-gains, limits, np.zeros(338), bounds=[(0, 1)] * 169 + [(None, None)] * 169)
    value = -best.fun - (0.5 + ante)
    assert solve_pushfold(stack, ante=ante).value == pytest.approx(value, abs=1e-5)


def test_antes_widen_both_ranges():
    plain, anted = solve_pushfold(10), solve_pushfold(10, ante=0.125)
    assert anted.push_share > plain.push_share + 0.02
    assert anted.call_share > plain.call_share + 0.02


def test_a_player_all_in_from_the_blind_always_plays():
    result = solve_pushfold(0.6, ante=0.1)
    assert (result.push_share, result.call_share) == (1, 1)


@pytest.mark.parametrize(("stack", "ante"), [(0.1, 0), (3, 0), (10, 0), (7.3, 0.125), (25, 0.25)])
def test_the_shipped_table_holds_the_solution(stack, ante):
    solved = arrays(solve_pushfold(stack, ante=ante))
    assert np.array(nash_ranges(stack, ante=ante)) == pytest.approx(np.array(solved), abs=0.02)


@given(st.floats(0.1, 25), st.floats(0, 0.25))
def test_the_table_is_all_but_unexploitable_between_its_entries(stack, ante):
    assert exploitability(*nash_ranges(stack, ante=ante), stack, ante) < 0.001


def test_past_its_ends_the_table_gives_its_last_entry():
    assert nash_ranges(500, ante=3) is nash_ranges(25, ante=0.25)
    assert nash_ranges(0) is nash_ranges(0.1)


@pytest.mark.parametrize("solve", [solve_pushfold, nash_ranges])
@pytest.mark.parametrize("bad", [-1, float("nan"), float("inf"), 10**400, "10", None, True])
def test_a_bad_stack_or_ante_is_refused(solve, bad):
    with pytest.raises(InputError, match="The stack"):
        solve(bad)
    with pytest.raises(InputError, match="The ante"):
        solve(10, ante=bad)
