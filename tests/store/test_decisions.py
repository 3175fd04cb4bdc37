import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from feltwork import Action, InputError, Store, deal, export_decisions, match
from feltwork.envs import Menu, features
from feltwork.store import decisions


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("decisions") / "hands.db"
    for bots in (["honest", "random", "rock"], ["honest", "caller"]):
        match(bots, hands=30, seed=1, workers=1, db=path)
    return path


def test_the_arrays_hold_each_decisions_observation_mask_and_action(db, tmp_path, monkeypatch):
    monkeypatch.setattr(decisions, "BATCH_DECISIONS", 7)
    result = export_decisions(tmp_path / "all.npz", db=db, menu=[1, "allin"])
    data = dict(np.load(tmp_path / "all.npz"))
    menu = Menu(data["menu"].tolist())
    assert (menu, data["version"], data["features_version"]) == (Menu([1, "allin"]), 1, 1)
    with Store(db) as store:
        made = [decision for hand in store.hands() for decision in hand.decisions()]
    assert (result.decisions, result.hands, result.unknown_holes) == (len(made), 60, 0)
    assert np.array_equal(data["observations"], [features(each.view) for each in made])
    assert np.array_equal(data["masks"], [menu.mask(each.view) for each in made])
    assert data["actions"].tolist() == [menu.nearest(each.view, each.action) for each in made]
    assert data["names"][data["player"]].tolist() == [each.player for each in made]
    assert data["net"] == pytest.approx([each.net / 100 for each in made])


def test_filters_choose_the_run_the_player_and_the_latest(db, tmp_path, cli):
    words = ["export", "few.npz", "--decisions", "--db", str(db), "--json", "--menu", "0.5/allin"]
    result = json.loads(cli(*words, "--run", "1", "--player", "honest", "--last", "5").stdout)
    data = np.load(tmp_path / "few.npz")
    assert (result["hands"], data["names"].tolist()) == (5, ["honest"])
    assert set(data["hand"]) <= set(range(26, 31))
    assert (set(data["players"]), data["masks"].shape[1]) == ({3}, 4)


def test_an_unknown_hole_is_marked_and_a_name_is_no_formula(tmp_path):
    state = deal(seed=1, holes=["7c2d", "AsKs"]).apply(Action("raise", 300))
    hand = replace(state, names=("=cmd()", "hero")).apply(Action("fold")).hand().seen_by(1)
    with Store(tmp_path / "db") as store:
        store.add([hand])
    for name in ("a.csv", "a.npz"):
        assert export_decisions(tmp_path / name, db=tmp_path / "db").unknown_holes == 1
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        hero, other = csv.DictReader(file)
    assert [hero[key] for key in ("hole", "action", "raise_to", "net")] == [
        "AsKs",
        "raise",
        "300",
        "100",
    ]
    assert [other[key] for key in ("player", "hole_known", "hole", "history")] == [
        *("'=cmd()", "False", "", "raise 300")
    ]
    data = np.load(tmp_path / "a.npz")
    assert data["hole_known"].tolist() == [True, False]
    assert data["observations"][:, :52].sum(axis=1).tolist() == [2, 0]


@pytest.mark.parametrize(
    ("name", "chosen", "message"),
    [
        ("old.txt", {}, "must end in .npz or .csv"),
        ("old.npz", {"run": 9}, "no run 9"),
        ("old.npz", {"player": "honets"}, "honest"),
        ("old.npz", {"run": 2, "player": "rock"}, "no such decisions"),
    ],
)
def test_a_refusal_leaves_the_old_file(name, chosen, message, db, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        export_decisions(tmp_path / name, db=db, **chosen)
    assert (tmp_path / name).read_text() == "old"
