import json
import math

import pytest

from feltwork import Store, match, predict, read_phh


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("predict")
    for seed, name in enumerate(("seen", "unseen")):
        bots = ["rock", "caller", "raiser"]
        match(
            bots, game="limit", hands=90, seed=seed, estimator="plain", save=folder / f"{name}.phhs"
        )
    with Store(folder / "hands.db") as store:
        store.add(read_phh(folder / "seen.phhs"))
    return folder


def test_the_uniform_model_gains_nothing_on_holes(files):
    result = predict(files / "unseen.phhs", model="uniform")
    assert result.hole_bits == pytest.approx(0, abs=1e-9)
    assert math.log2(3 / 2) < result.bits_per_action < math.log2(3)


def test_learning_from_the_store_beats_the_fixed_model(files):
    learned = predict(files / "unseen.phhs", db=files / "hands.db")
    fixed = predict(files / "unseen.phhs", model="draws")
    assert (learned.training_hands, learned.decisions) == (90, fixed.decisions)
    assert learned.bits_per_action < fixed.bits_per_action / 2
    assert learned.hole_bits > fixed.hole_bits


def test_a_hand_to_be_scored_is_not_learned_from(files):
    assert predict(files / "seen.phhs", db=files / "hands.db").training_hands == 0


def test_the_command_scores_the_prior_when_there_is_no_store(cli, files, tmp_path):
    done = cli("predict", files / "unseen.phhs", "--db", "none.db", "--json")
    assert {"decisions", "bits_per_action", "accuracy", "hole_bits"} <= set(json.loads(done.stdout))
    assert "scores the prior" in done.stderr
    assert not (tmp_path / "none.db").exists()
