import numpy as np
import pytest

from feltwork import InputError, solve_game, solve_river
from feltwork._native import CfrTables, Holdings
from feltwork.solvers.cfr.solver import AVERAGE, BEST
from feltwork.solvers.cfr.toy import TOYS

DRY = "Ks9d7h4c2s"


@pytest.mark.parametrize(("game", "value"), [("kuhn", -1 / 18), ("leduc", -0.0856)])
def test_a_small_game_has_its_known_value(game, value):
    solution = solve_game(game)
    assert solution.value == pytest.approx(value, abs=1e-4)
    assert solution.exploitability <= 1e-4


@pytest.mark.parametrize(("game", "known"), [("kuhn", 11 / 24), ("leduc", 2.373611)])
def test_random_play_is_as_exploitable_as_openspiel_finds(game, known):
    assert TOYS[game].solver().value_and_exploitability(TOYS[game].deal())[1] == pytest.approx(
        known, abs=1e-5
    )


def test_a_solve_stops_at_its_target_or_its_iterations():
    loose, tight = solve_game("leduc", target=0.05), solve_game("leduc", target=0.005)
    assert 0.005 < loose.exploitability <= 0.05
    assert loose.iterations < tight.iterations
    assert solve_game("leduc", target=1e-9, iterations=7).iterations == 7


def test_threads_change_nothing():
    one, two, deal = TOYS["leduc"].solver(), TOYS["leduc"].solver(), TOYS["leduc"].deal()
    two.threads = 3
    for _ in range(5):
        one.iterate(deal), two.iterate(deal)
    assert all(
        np.array_equal(a, b)
        for a, b in zip(one.cumulative_strategy, two.cumulative_strategy, strict=True)
    )


def test_nuts_or_air_against_a_bluff_catcher_has_the_textbook_answer():
    solved = solve_river(DRY, "AhAd,6h5h", "QQ", pot=100, stack=100, sizes=[1], target=1e-4)
    assert solved.first["bet 100"] == pytest.approx({"AhAd": 1, "6h5h": 0.5}, abs=0.01)
    calls = solved.second["bet 100"]["call"]
    assert np.mean(list(calls.values())) == pytest.approx(0.5, abs=0.01)
    assert solved.value == pytest.approx(0.25, abs=1e-3)


def test_a_hole_never_meets_one_that_shares_its_card():
    # AhAd is the only better hand, and the first player holds one of its cards.
    solved = solve_river(DRY, "AhKd", "AhAd,QcQd", pot=100, stack=100)
    assert solved.value == pytest.approx(0.5, abs=0.01)


def test_full_ranges_reach_half_a_percent_of_the_pot():
    solved = solve_river(DRY)
    assert solved.exploitability <= 0.005
    assert len(solved.first["check"]) == 1081


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["Ks9d7h"], {}, "5 cards"),
        ([DRY, "KsKh"], {}, "blocks every hole"),
        ([DRY, "AhAd", "AhAc"], {}, "shares a card"),
        ([DRY], {"sizes": [0]}, "A size"),
        ([DRY], {"sizes": []}, "1 to 20"),
        ([DRY], {"target": -1}, "target"),
    ],
)
def test_a_bad_river_is_refused(arguments, settings, words):
    with pytest.raises(InputError, match=words):
        solve_river(*arguments, **settings)


def test_the_native_pass_refuses_what_would_take_it_out_of_bounds():
    solver, deal = TOYS["kuhn"].solver(), TOYS["kuhn"].deal()
    nodes = solver.tree.nodes.copy()
    nodes[0, 2] = len(nodes)
    with pytest.raises(ValueError, match="not sound"):
        CfrTables(nodes, solver.tree.stakes, solver.regrets, solver.cumulative_strategy)
    ones = np.ones(3, np.float32)
    wild = type(deal)(Holdings(ones, buckets=np.array([0, 1, 3])), deal.ranges)
    with pytest.raises(ValueError, match="no such bucket"):
        solver.walk(wild, 0, BEST, AVERAGE)
