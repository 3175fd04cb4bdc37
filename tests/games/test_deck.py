import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import Card
from feltwork._native import deal_cards
from feltwork.cards.card import DECK
from feltwork.games.deck import BLOCK_DEALS, shuffled


def in_order(deal):
    holes, board = deal
    return [*board, *(card for hole in holes for card in hole)]


def sorted_by_key(keys, seats):
    return np.argsort(keys << 6, kind="stable")[:, : 5 + 2 * seats].tolist()


@given(st.integers(0, 2**64), st.integers(2, 10))
def test_a_seed_deals_the_cards_in_the_order_of_its_random_keys(seed, seats):
    deals = list(shuffled(seed, BLOCK_DEALS + 3, seats))
    keys = np.random.PCG64DXSM(seed).random_raw((BLOCK_DEALS + 3, 52))
    assert list(map(in_order, deals)) == sorted_by_key(keys, seats)
    assert {type(card) for card in in_order(deals[0])} == {Card}


def test_keys_that_tie_or_crowd_together_are_sorted_too():
    keys = np.array([[7] * 52, range(52, 0, -1), [2**64 - 1] * 52], dtype=np.uint64)
    assert list(map(in_order, deal_cards(keys, 10, DECK))) == sorted_by_key(keys, 10)


def test_more_seats_than_a_table_has_are_refused():
    with pytest.raises(ValueError, match="seats"):
        next(shuffled(1, 1, 24))
