"""The first player has the nuts or nothing, the second a bluff catcher. Pot and stack are 10."""

import pytest

from feltwork import InputError, solve_postflop


def solve(*locks, board="Ks9d7h4c2s", second="QQ", **more):
    settings = {"pot": 10, "stack": 10, "bets": "1 second=none", "target": 1e-4, **more}
    return solve_postflop(board, "AhAd,6h5h", second, locks=locks, workers=1, **settings)


@pytest.mark.parametrize(("calls", "bluffs", "value"), [(0.8, 0, 0.4), (0.1, 1, 0.45)])
def test_locking_a_mistake_gives_the_best_response_worked_out_by_hand(calls, bluffs, value):
    solved = solve(f"bet 10: call={calls}")
    root = solved.node()
    # A bet wins the pot of 10 if he folds. If he calls, the nuts win 20 and a bluff loses 10.
    nuts, air = root.hole("AhAd"), root.hole("6h5h")
    assert nuts.evs == pytest.approx({"check": 10, "bet 10": 10 + 10 * calls}, abs=1e-4)
    assert air.evs == pytest.approx({"check": 0, "bet 10": 10 - 20 * calls}, abs=1e-4)
    assert (nuts.mix["bet 10"], air.mix["bet 10"]) == pytest.approx((1, bluffs), abs=1e-3)
    assert solved.value == pytest.approx(value, abs=2e-4)
    assert solved.node("bet 10").range().mix["call"] == pytest.approx(calls)


def test_a_lock_can_forbid_one_move_and_leave_the_others_to_be_solved():
    settings = {"second": "QQ,KhKd", "stack": 30, "raises": "allin"}
    assert solve(**settings).node("bet 10").hole("KhKd").mix["raise to 30"] > 0.9
    node = solve("bet 10: raise=0", **settings).node("bet 10")
    assert node.hole("KhKd").mix == pytest.approx(
        {"fold": 0, "call": 1, "raise to 30": 0}, abs=0.01
    )
    assert 0.2 < node.classes()["QQ"].mix["fold"] < 0.8


def test_a_lock_can_name_holes_and_the_last_one_counts():
    node = solve("bet: fold=1 with QQ", "b10: call=100% with QsQh").node("bet 10")
    calls = {hole: figures.mix["call"] for hole, figures in node.holes().items()}
    assert calls == {hole: float(hole == "QsQh") for hole in calls}


def test_a_lock_on_one_river_leaves_the_rivers_that_are_like_it_alone():
    settings = {"board": "Ks9s7s4s", "second": "QQ", "target": None, "iterations": 30}

    def bets(lock, card):
        solved = solve_postflop(first="AA,65s", pot=10, stack=10, bets=1, locks=lock, **settings)
        return solved.node(f"check, check, {card}").range().mix["bet 10"]

    assert bets("x, x, 2c: bet=0", "2c") == 0 < bets("x, x, 2c: bet=0", "2d")
    assert bets("x, x, any: bet=0", "2d") == 0


def test_always_betting_leaves_the_size_open():
    mix = solve("bet=1", bets="0.5/1", iterations=50).node().range().mix
    assert (mix["check"], mix["bet 5"] + mix["bet 10"]) == pytest.approx((0, 1))


@pytest.mark.parametrize(
    ("lock", "words"),
    [
        ("bet 7: call=1", "Step 1 .* these moves: check, bet 10"),
        ("bet 10: raise=0", "these moves: fold, call"),
        ("bet 10, call: fold=1", "No one acts"),
        ("bet 10: call=0.7, fold=0.7", "add up to 1.4"),
        ("bet 10: call=0, fold=0", "add up to 0"),
        ("bet 10: call=often", "0.3 or 30%"),
        ("bet 10: call=nan", "from 0 to 1"),
        ("bet 10: call=1 with AA", "none of those holes"),
        ("never raises", "LINE: MOVE=CHANCE"),
        (3, "LINE: MOVE=CHANCE"),
    ],
)
def test_a_bad_lock_is_refused(lock, words):
    with pytest.raises(InputError, match=f"Cannot lock .*{words}"):
        solve(lock)
