import signal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import InputError, match, solve_game
from feltwork.cards.holes import CLASS_NAMES
from feltwork.games.engine import opening
from feltwork.games.rules import Rules
from feltwork.solvers.abstraction import buckets
from feltwork.solvers.abstraction.betting import Abstraction
from feltwork.solvers.abstraction.translation import translate
from feltwork.solvers.blueprints import heads_up as blueprint
from feltwork.solvers.blueprints.heads_up import SHIPPED_STACKS_BB, load_blueprint, shipped
from feltwork.solvers.cfr.tree import FOLDED, SHOWDOWN, build_tree
from feltwork.solvers.pushfold.table import nash_ranges
from feltwork.solvers.training.jobs import MENUS, BlueprintJob

TINY = {"stack": 3, "sizes": [1], "workers": 1}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("solved") / "tiny.npz"
    solve_game("nolimit", iterations=6, out=path, **TINY)
    return path


def test_a_resumed_solve_ends_as_an_unbroken_one_on_any_number_of_cores(saved, tmp_path):
    files = {"checkpoint": tmp_path / "work.npz", "out": tmp_path / "out.npz"}

    def ctrl_c(done, total):
        signal.raise_signal(signal.SIGINT)

    stopped = solve_game("nolimit", iterations=6, progress=ctrl_c, **files, **TINY)
    assert (stopped.interrupted, stopped.iterations) == (True, 1)
    with pytest.raises(InputError, match="exists"):
        solve_game("nolimit", iterations=6, **files, **TINY)
    with pytest.raises(InputError, match=r"work\.npz is a checkpoint of"):
        solve_game("nolimit", iterations=6, resume=True, seed=1, **files, **TINY)
    solve_game("nolimit", iterations=6, resume=True, **files, **TINY | {"workers": 2})
    pairs = zip(load_blueprint(saved).parts, load_blueprint(files["out"]).parts, strict=True)
    assert all(np.array_equal(one, other) for one, other in pairs)


def test_with_two_big_blinds_the_sampled_solver_finds_push_or_fold():
    job = BlueprintJob(Rules(stack=200), None, 0, 1)
    job.iterate(60)
    folds = job.blueprint().chances(0, 0)[0]
    assert np.abs(1 - folds - nash_ranges(2)[0]).mean() < 0.1
    assert folds[CLASS_NAMES.index("32o")] > 0.8 > folds[CLASS_NAMES.index("K2o")]


@pytest.mark.parametrize(
    ("limit", "stack"), [(True, 100), *((False, s) for s in SHIPPED_STACKS_BB)]
)
def test_a_shipped_blueprint_has_the_tree_that_solve_grows(limit, stack):
    rules = Rules(betting="limit" if limit else "nolimit", stack=100 * stack)
    tree = build_tree(Abstraction(MENUS, unit=100), opening(rules.setup(rules.stacks(2))))
    found = shipped(limit, stack)
    assert (found.limit, found.stack) == (limit, stack)
    assert np.array_equal(found.tree.nodes, tree.nodes)
    assert np.abs(tree.stakes[tree.nodes[:, 0] == FOLDED]).min() == 0.5
    assert tree.stakes[tree.nodes[:, 0] == SHOWDOWN].max() == (24 if limit else stack)


def test_a_short_solve_comes_near_the_shipped_answer_to_an_all_in():
    job, known = BlueprintJob(Rules(stack=1_200), None, 0, 1), shipped(False, 12)
    job.iterate(40)
    _, _, first, count, _ = known.tree.nodes[0]
    all_in = first + count - 1
    calls = [each.chances(all_in, 0)[1] for each in (job.blueprint(), known)]
    assert np.corrcoef(calls)[0, 1] > 0.8


def test_a_solve_too_big_for_memory_is_refused_with_the_estimate():
    with pytest.raises(InputError, match=r"needs about [\d,.]+ GB"):
        solve_game("nolimit", stack=10_000, sizes=[n / 10 for n in range(1, 20)])


def test_a_damaged_or_mismatched_file_is_refused_by_name(saved, tmp_path, monkeypatch):
    def refusal(file, **settings):
        with pytest.raises(InputError) as caught:
            match([f"nash,file={file}", "caller"], hands=4, workers=1, **settings)
        return str(caught.value)

    assert match([f"nash,file={saved}", "raiser"], hands=20, seed=1, workers=1).faults == ()
    assert "tiny.npz is a blueprint for no-limit" in refusal(saved, game="limit")
    assert "none.npz" in refusal(tmp_path / "none.npz")
    (cut := tmp_path / "cut.npz").write_bytes(saved.read_bytes()[:-200])
    assert "cut.npz is damaged" in refusal(cut)
    arrays = dict(np.load(saved))
    np.savez(short := tmp_path / "short.npz", **arrays | {"street1": arrays["street1"][:, :1]})
    assert "short.npz is damaged" in refusal(short)
    np.savez(odd := tmp_path / "odd.npz", **arrays | {"sizes": arrays["sizes"] + 1})
    assert "odd.npz is damaged" in refusal(odd)
    monkeypatch.setattr(buckets, "digest", lambda: 1)
    with pytest.raises(InputError, match=r"tiny\.npz was solved with other buckets"):
        load_blueprint(saved)


def test_the_ring_blueprints_take_at_most_25_mb_and_the_other_strategies_15():
    files = set(blueprint.FOLDER.parents[1].rglob("*.npz"))
    ring = set(blueprint.FOLDER.glob("ring*.npz"))
    assert 1e6 < sum(file.stat().st_size for file in ring) <= 25e6
    assert 1e6 < sum(file.stat().st_size for file in files - ring) <= 15e6


def test_translation_is_pseudo_harmonic():
    assert translate(0.75, [0, 0.5, 1]) == [(1, pytest.approx(3 / 7)), (2, pytest.approx(4 / 7))]
    assert translate(9, [0, 0.5, 1]) == [(2, 1.0)]


@given(st.floats(0, 50), st.floats(0, 5))
def test_a_larger_bet_is_never_read_as_a_smaller_one(size, more):
    def mean_place(size):
        readings = translate(size, [0, 0.33, 1, 3, 20])
        assert sum(chance for _, chance in readings) == pytest.approx(1)
        return sum(place * chance for place, chance in readings)

    assert mean_place(size) <= mean_place(size + more) + 1e-9


def test_a_blueprint_may_not_overwrite_its_checkpoint(tmp_path):
    with pytest.raises(InputError, match="overwrite its checkpoint"):
        solve_game("nolimit", out=tmp_path / "a.npz", checkpoint=f"{tmp_path}/./a.npz", **TINY)


def test_ctrl_c_while_a_blueprint_is_judged_still_saves_it(tmp_path, monkeypatch):
    def ctrl_c(job):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(BlueprintJob, "value_and_exploitability", ctrl_c)
    with pytest.raises(KeyboardInterrupt, match=r"The blueprint is in .*out\.npz"):
        solve_game("nolimit", iterations=1, out=tmp_path / "out.npz", **TINY)
    assert load_blueprint(tmp_path / "out.npz").stack == 3
