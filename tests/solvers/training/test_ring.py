import signal

import numpy as np
import pytest

from feltwork import InputError, Nash, Rules, match, serve, solve_ring, spot
from feltwork._native import RingPlayer
from feltwork.games.setup import MAX_SEATS
from feltwork.games.situation import all_states_of
from feltwork.solvers.abstraction.ring_preflop import blueprint_menu, build_preflop
from feltwork.solvers.blueprints.ring import PREFLOP, load_ring, shipped_ring
from feltwork.solvers.cfr.preflop import PreflopSolver
from feltwork.solvers.matchups import COMBOS
from feltwork.solvers.training import ring
from feltwork.solvers.training.ring_answers import with_safe_answers

TINY = {"stack": 5, "iterations": 2}


@pytest.fixture(scope="module", autouse=True)
def few_boards():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"BOARDS": 5, "MULTIWAY_BOARDS": 5, "WARM_UP": 8}.items():
            patch.setattr(ring, name, value)
        yield


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("ring") / "tiny.npz"
    solve_ring(out=path, workers=1, **TINY)
    return path


def test_a_resumed_solve_ends_as_an_unbroken_one_on_any_number_of_cores(saved, tmp_path):
    files = {"checkpoint": tmp_path / "work.npz", "out": tmp_path / "out.npz"}

    def ctrl_c(done, total):
        signal.raise_signal(signal.SIGINT)

    stopped = solve_ring(progress=ctrl_c, checkpoint=files["checkpoint"], workers=1, **TINY)
    assert (stopped.interrupted, stopped.iterations) == (True, 1)
    solve_ring(resume=True, workers=2, **files, **TINY)
    assert np.array_equal(load_ring(saved).packed, load_ring(files["out"]).packed)


def test_nash_plays_a_file_at_the_tables_that_it_is_for(saved):
    result = match([f"nash,file={saved}", "3xcaller"], hands=40, seed=1, workers=1)
    assert result.faults == ()
    with pytest.raises(InputError, match=r"tiny\.npz is a blueprint for three or more seats"):
        match([f"nash,file={saved}", "caller"], hands=2, workers=1)
    with pytest.raises(InputError, match=r"tiny\.npz is a blueprint for no-limit"):
        match([f"nash,file={saved}", "2xcaller"], game="limit", hands=3, workers=1)


def test_a_server_refuses_a_file_for_another_game_before_it_listens(saved):
    with pytest.raises(InputError, match=r"tiny\.npz is a blueprint for no-limit"):
        serve([f"nash,file={saved}", "2xremote"], game="limit", port=0, on_listen=pytest.fail)


@pytest.mark.parametrize("array", ["rows", "trees", "flops", "shapes", "sizes", "spots"])
def test_a_damaged_file_is_refused_by_name(saved, tmp_path, array):
    held = dict(np.load(saved))
    held[array] = held[array] + held[array].dtype.type(5_000_000)
    np.savez(tmp_path / "bad.npz", **held)
    with pytest.raises(InputError, match=r"bad\.npz"):
        load_ring(tmp_path / "bad.npz")


def test_a_solve_too_big_for_memory_is_refused_with_its_estimate(monkeypatch):
    monkeypatch.setattr(ring, "BYTES_A_NUMBER", 10**9)
    with pytest.raises(InputError, match=r"This solve .*\d+ [GT]B"):
        solve_ring(**TINY)


def test_a_shipped_blueprint_has_the_pre_flop_tree_that_solve_grows():
    rules, held = Rules(stack=2_000), shipped_ring(False, 20)
    tree = build_preflop(rules.setup(rules.stacks(MAX_SEATS)), blueprint_menu(20, False))
    _, first, end = held.trees[PREFLOP]
    assert set(map(tuple, held.spots[first:end].tolist())) == {d.spot for d in tree.decisions}
    assert [tuple(kind[:-1]) for kind in held.kinds.tolist()] == list(tree.depths)


@pytest.mark.parametrize("line", ["", "fold, fold, fold", "raise 1000, fold, fold, fold, fold"])
def test_the_shipped_ten_big_blinds_agree_with_a_fresh_push_or_fold_solve(line):
    view = spot("AsAh", actions=line, players=6, game=Rules(stack=1_000))
    assert Nash().act(view).label == "push or fold"
    held = shipped_ring(False, 10)
    always_the_file = RingPlayer((held.index,), lambda stack: held.index, range(169))
    _, _, shipped = always_the_file.strategy(all_states_of(view), ())
    assert np.abs(Nash().range_policy(view)[view.fold()] - shipped[0]).mean() < 0.04


def test_solving_again_tightens_the_call_of_a_deep_all_in_and_leaves_the_first_move_alone():
    rules = Rules(stack=4_000)
    tree = build_preflop(rules.setup(rules.stacks(3)), blueprint_menu(40, False), flops=False)
    trained = PreflopSolver(tree.nodes, tree.rows, 0)
    for _ in range(60):
        trained.iterate()
    safe = with_safe_answers(tree, trained, 60)
    all_in = tree.nodes["first"][0] + tree.nodes["count"][0] - 1
    assert tree.nodes["off_book"][all_in]
    before, after = (np.average(s.strategy(all_in)[1], weights=COMBOS) for s in (trained, safe))
    assert 0.02 < after < 0.8 * before
    assert np.array_equal(safe.strategy(0), trained.strategy(0))
