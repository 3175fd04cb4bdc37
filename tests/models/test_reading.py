import pytest

from feltwork import strengths
from feltwork.cards import HOLES, evaluate, parse_cards
from feltwork.cards.holes import hole_index
from feltwork.models.reading import read


def test_strength_is_the_share_of_holes_beaten():
    board, hole = parse_cards("Qs7s2dKh"), parse_cards("Qd9c")
    own = evaluate(hole + board)
    ranks = [evaluate(other + board) for other in HOLES if not {*other} & {*board}]
    beaten = sum((own > rank) + (own == rank) / 2 for rank in ranks) / len(ranks)
    assert strengths(board)[hole_index(*hole)] == pytest.approx(beaten)


@pytest.mark.parametrize(
    ("hole", "board", "draw"),
    [
        ("AdKc", "Qs7s2d", 0),
        ("AdKc", "QsJs2d", 1),
        ("Ad3c", "4s5s9d", 1),
        ("9d8c", "7sTs2d", 2),
        ("9d7c", "5s8sJd", 2),
        ("As3s", "Qs7s8d", 2),
        ("9s8s", "7sTs2d", 3),
        ("2d2c", "7s8s9dTs", 0),
        ("9s8s", "7sTs2d3c3h", 0),
    ],
)
def test_a_draw_is_classed_by_what_the_hole_adds(hole, board, draw):
    assert read(parse_cards(board)).draws[hole_index(*parse_cards(hole))] == draw
