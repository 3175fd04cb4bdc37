import pytest

from feltwork.cards.card import format_cards
from feltwork.cards.words import best_five, describe


@pytest.mark.parametrize(
    ("cards", "five", "words"),
    [
        ("2c4d7h9sJcKdAh", "AhKdJc9s7h", "high card, ace, king kicker"),
        ("6c6dAh9s2c", "6d6cAh9s2c", "a pair of sixes, ace kicker"),
        ("4c4dKhKsAc2d2h", "KsKh4d4cAc", "two pair, kings and fours, ace kicker"),
        ("QcQdKhKs2cJdJh", "KsKhQdQcJh", "two pair, kings and queens, jack kicker"),
        ("7c7d7hKs2c3d", "7h7d7cKs3d", "three of a kind, sevens, king kicker"),
        ("Ac2d3h4s5cKd", "5c4s3h2dAc", "a straight, five high"),
        ("Ac2d3h4s5c6d", "6d5c4s3h2d", "a straight, six high"),
        ("Qc7dQdJd9dKc6d", "QdJd9d7d6d", "a flush, queen high"),
        ("3c3d3hTsTcTdAh", "TsTdTc3h3d", "a full house, tens full of threes"),
        ("2c2d2h2sKcKdAh", "2s2h2d2cAh", "four of a kind, twos, ace kicker"),
        ("Ah2h3h4h5h6cKh", "5h4h3h2hAh", "a straight flush, five high"),
        ("9sTsJsQsKsAs", "AsKsQsJsTs", "a royal flush"),
    ],
)
def test_a_hand_is_called_by_the_five_cards_that_play(cards, five, words):
    assert format_cards(best_five(cards)) == five
    assert describe(cards) == words
