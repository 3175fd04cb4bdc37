from decimal import Decimal
from fractions import Fraction
from itertools import count, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import InputError, icm

PRIZES = 50, 30, 20
prize_lists = st.lists(st.integers(0, 100), min_size=1, max_size=10)


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=5), prize_lists)
def test_it_agrees_with_a_sum_over_every_finishing_order(stacks, prizes):
    expected = [0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[each] for each in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, prizes) == pytest.approx([float(value) for value in expected])


@given(st.lists(st.floats(0, 1e18), min_size=1, max_size=10).filter(any), prize_lists)
def test_the_prizes_are_shared_out_and_more_chips_are_never_worth_less(stacks, prizes):
    prizes.sort(reverse=True)
    values = icm(stacks, prizes)
    assert sum(values) == pytest.approx(sum(prizes[: len(stacks)]))
    assert np.diff(np.array(values)[np.argsort(stacks)]).min(initial=0) > -1e-9


def test_equal_stacks_are_worth_exactly_the_same():
    values = icm([700, 1234, 700, 3333, 91, 700], PRIZES)
    assert values[0] == values[2] == values[5]


def test_empty_stacks_share_the_last_places():
    assert icm([0, 300, 0, 100], PRIZES) == (10, 45, 10, 35)
    assert icm([0, 5, 0], PRIZES) == (25, 50, 25)


def test_any_kind_of_number_will_do():
    assert icm(np.array([3, 1]), [Decimal(50), Fraction(30)]) == (45, 35)


@pytest.mark.parametrize(("players", "paid"), [(16, 16), (30, 5), (100, 3)])
def test_the_largest_fields_promised_are_taken(players, paid):
    assert icm([7] * players, [1] * paid) == pytest.approx([paid / players] * players)


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([5, -1], PRIZES, "Stack 2"),
        ([5, float("nan")], PRIZES, "Stack 2"),
        ([5, 5], [1, "2"], "Prize 2"),
        ([0, 0], PRIZES, "must have chips"),
        ([], PRIZES, "stacks, not none"),
        ([5], [], "prizes, not none"),
        ("55", PRIZES, "list of numbers"),
        ({1: 5}, PRIZES, "list of numbers"),
        (count(1), PRIZES, "not more"),
        ([1] * 17, [1] * 17, "too many"),
    ],
)
def test_bad_input_is_refused_with_its_place(stacks, prizes, message):
    with pytest.raises(InputError, match=message):
        icm(stacks, prizes)
