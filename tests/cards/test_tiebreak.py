import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from feltwork.cards import evaluate
from feltwork.cards.card import DECK
from feltwork.cards.tiebreak import why_better

ONE_KIND_UP = """
2c2d5h9sJc AcKd9h5s3c a pair of twos beats ace high
3c3d2h2sJc AcAd9h5s3h two pair, threes and twos, beats a pair of aces
6c6d6h9sJc AcAdKhKs3c three of a kind, sixes, beats two pair, aces and kings
Ac2d3h4s5c KcKdKh5s3c a straight, five high, beats three of a kind, kings
2c3c4c5c7c AhKdQhJsTc a flush, seven high, beats a straight, ace high
2c2d2h3s3c AsKsQsJs9s a full house, twos full of threes, beats a flush, ace high
2c2d2h2s3c AcAdAhKsKc four of a kind, twos, beats a full house, aces full of kings
2c3c4c5c6c AcAdAhAsKc a straight flush, six high, beats four of a kind, aces
AsKsQsJsTs 2c2d2h2s3c a royal flush beats four of a kind, twos
"""
TIE_BREAKS = """
AcJd9h5s3c KcJh9d5c3d ace high beats king high
AcQd9h5s3c AdJh9d5c3d both have ace high; the queen kicker beats the jack
AcQd9h5s3c AdQh9d5c2d both have ace high, then queen-nine-five; the three kicker beats the two
7c7d2h3s4c 6c6dAhKsQc a pair of sevens beats a pair of sixes
KcKdAh5s3c KhKsQh5c3d both have a pair of kings; the ace kicker beats the queen
KcKdAh9s3c KhKsAd8c7d both have a pair of kings, then ace; the nine kicker beats the eight
KcKdAh9s4c KhKsAd9c3d both have a pair of kings, then ace-nine; the four kicker beats the three
AcAd2h2s3c KcKdQhQsJc aces and twos beat kings and queens
KcKd9h9s3c KhKs4h4sAc kings and nines beat kings and fours
KcKd4h4sAc KhKs4c4dQc both have kings and fours; the ace kicker beats the queen
9c9d9h2s3c 5c5d5hAsKc three nines beat three fives
9c9d9hAs3c 9c9d9sKsQc both have three nines; the ace kicker beats the king
9c9d9hAs4c 9c9d9sAs3c both have three nines, then ace; the four kicker beats the three
2c3d4h5s6c Ac2d3h4s5c both have a straight; six high beats five high
Ad9d7d4d2d KdQdJd9d7d both have a flush; ace high beats king high
AdQd7d4d2d AdJd9d7d4d both have a flush with ace; the queen beats the jack
AdQd7d4d3d AdQd7d4d2d both have a flush with ace-queen-seven-four; the three beats the two
4c4d4h2s2c 3c3d3hAsAc both have a full house; three fours beat three threes
KcKdKh9s9c KcKdKh6s6c both have kings full; the nines beat the sixes
9c9d9h9s2c 5c5d5h5sAc four nines beat four fives
9c9d9h9sAc 9c9d9h9sKc both have four nines; the ace kicker beats the king
2c3c4c5c6c Ac2c3c4c5c both have a straight flush; six high beats five high
"""


@pytest.mark.parametrize("case", (ONE_KIND_UP.strip() + TIE_BREAKS).splitlines())
def test_the_reason_names_the_first_thing_that_differs(case):
    winner, loser, reason = case.split(" ", 2)
    assert why_better(winner, loser) == reason


@given(st.permutations(DECK))
def test_any_win_on_a_shared_board_has_a_reason_whose_sides_differ(deck):
    loser, winner = sorted((deck[:7], deck[2:9]), key=evaluate)
    assume(evaluate(winner) > evaluate(loser))
    better, worse = why_better(winner, loser).replace(" beat ", " beats ").split(" beats ")
    assert better != worse
