import runpy
import sys

import pytest
from helpers import EXAMPLES

from feltwork import export_decisions, match, spot
from feltwork.envs import Menu, features


@pytest.fixture
def example(monkeypatch):
    def load(name, *arguments):
        monkeypatch.syspath_prepend(EXAMPLES)
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        return runpy.run_path(str(EXAMPLES / name))

    return load


def test_self_play_soon_learns_that_aces_are_worth_more_than_rags(example):
    script = example("self_play.py")
    network = script["train"](200_000, 1)
    views = [spot(hole, actions="raise 300") for hole in ("AsAd", "7c2d")]
    aces, rags = (network(features(v)[None], Menu(script["MENU"]).mask(v)[None])[0] for v in views)
    assert aces[0] < 0.1 < 0.5 < rags[0]


def test_self_play_ends_in_a_match(example, capsys):
    example("self_play.py", "--steps", 20_000, "--hands", 60, "--against", "folder")["main"]()
    assert "Network beats folder" in capsys.readouterr().out


def test_a_clone_agrees_with_its_player_and_ends_in_a_match(example, tmp_path, capsys):
    match(["honest", "honest"], hands=600, seed=1, workers=1, db=tmp_path / "db")
    export_decisions(tmp_path / "honest.npz", db=tmp_path / "db")
    example("clone.py", tmp_path / "honest.npz", "--updates", 300, "--hands", 60)["main"]()
    printed = capsys.readouterr().out
    assert float(printed.partition("%")[0].split()[-1]) > 80
    assert "60 hands of no-limit" in printed
