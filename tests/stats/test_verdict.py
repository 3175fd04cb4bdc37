import numpy as np

from feltwork.stats.scoreboard import Scoreboard
from feltwork.stats.verdict import BIG_BLINDS, verdict


def judge(*means, samples=100):
    """Each player's samples swing 10 either way around its mean."""
    board = Scoreboard(len(means))
    swings = [[10 * (-1) ** (n // 2**p) for p in range(len(means))] for n in range(samples)]
    if len(means) == 2:
        swings = [[first, -first] for first, _ in swings]
    won = np.array(swings) + np.array(means, dtype=float)
    board.add(won, won, independent=True)
    return verdict("ABC"[: len(means)], board, BIG_BLINDS)


def test_a_clear_lead_names_the_winner():
    assert judge(-5, 5) == "B beats A by 5.0 bb/100 (95% interval 3.0 to 7.0)."


def test_an_unclear_lead_says_how_many_more_hands_would_settle_it():
    assert "about 300 more hands" in judge(1, -1)
    assert "A beats B" in judge(1, -1, samples=400)


def test_a_table_is_won_only_by_beating_the_runner_up():
    assert judge(9, 0, -9).startswith("A wins the table")
    assert "A makes 5.0" in judge(5, 4, -9)
    assert judge(1, 0, -1).startswith("Too close to call")


def test_no_lead_promises_no_verdict():
    assert "no practical number" in judge(0, 0)
    assert judge(5, -5, samples=1).startswith("No verdict")
