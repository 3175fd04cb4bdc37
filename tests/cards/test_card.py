import pickle

import pytest
from helpers import CHARACTERS
from hypothesis import given
from hypothesis import strategies as st

from feltwork.cards.card import DECK, Card, format_cards, parse_board, parse_cards
from feltwork.errors import InputError


@pytest.mark.parametrize(
    "typed",
    [
        "AsTh",
        "asth",
        "AS10H",
        " As, 10h\r\n",
        "[As Th]",
        "A♠T♥",
        "A♠\ufe0f 10♥\ufe0f",
        "a♤\u00a0t♡",
        "As-Th",
        ["As", "10h"],
        (51, 34),
    ],
)
def test_cards_read_the_same_however_they_are_typed(typed):
    assert parse_cards(typed) == (DECK[51], DECK[34])


@given(st.lists(st.sampled_from(DECK), unique=True))
def test_formatted_cards_read_back(cards):
    assert parse_cards(format_cards(cards)) == tuple(cards)


@given(st.text("AKT102sh♠x ,") | st.text(CHARACTERS))
def test_any_text_is_read_or_refused(text):
    try:
        cards = parse_cards(text)
    except InputError:
        return
    assert len(set(cards)) == len(cards)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("AsKx", "'Kx' in 'AsKx' is not a card. Did you mean 'Ks'"),
        ("1h", "Did you mean 'Ah'"),
        ("hK", "Did you mean 'Kh'"),
        ("AsK", "'K' in 'AsK' is not a card"),
        ("??", "A card is a rank"),
        ("AsKdas", "As comes twice"),
        ([3, 3], "2s comes twice"),
        ([52], "not one card"),
        (None, "not cards"),
        (b"As", "not cards"),
        ("As" * 501, "too long"),
    ],
)
def test_a_mistake_in_cards_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        parse_cards(typed)


def test_a_board_is_a_whole_street():
    with pytest.raises(InputError, match="0, 3, 4 or 5"):
        parse_board("AsKd")


def test_a_card_survives_pickling():
    assert pickle.loads(pickle.dumps(Card("Td"))) is Card("10♦")
