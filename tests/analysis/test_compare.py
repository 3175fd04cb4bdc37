import json
import shlex

import pytest
from helpers import EXAMPLES, write_bot

from feltwork import BitRules, InputError, ask, compare, spot

TIGHT = str(EXAMPLES / "tight_aggressive.py")
HIGH_CARD = str(EXAMPLES / "high_card.py")
DICEY = """
    def act(self, view):
        if view.hole[0].rank == view.hole[1].rank == 14:
            {}
        return view.raise_pot() if self.rng.random() + random.random() > 1.4 else view.call()
"""


def test_a_version_compared_with_itself_differs_in_nothing():
    result = compare(TIGHT, TIGHT, against=["random", "honest"], hands=600, seed=1)
    assert (result.difference, result.low, result.high, result.differing_hands) == (0, 0, 0, 0)
    assert (result.old, result.new) == ("tight_aggressive (old)", "tight_aggressive (new)")
    assert result.raw_old == result.raw_new != 0


def test_only_the_hands_that_a_change_touches_differ_though_it_rolls_the_dice_less(tmp_path):
    old = write_bot(tmp_path, DICEY.format("pass"), "old", top="import random")
    new = write_bot(tmp_path, DICEY.format("return view.fold()"), "new", top="import random")
    result = compare(old, new, against=["random"], hands=6_000, seed=1)
    assert 5 <= result.differing_hands < 60
    assert result.difference < 0
    for found in result.first_differences:
        assert found.spot.startswith("holding A")
        assert found.new in ("fold", "check")


def test_a_difference_can_be_put_to_the_bots_again_as_a_spot():
    found = compare("caller", "honest", against=["raiser"], hands=40, seed=1).first_differences[0]
    cards, _, actions = found.spot.removeprefix("holding ").partition(", ")
    hole, _, board = cards.partition(" on ")
    view = spot(
        hole, board=board, actions=actions.removeprefix("after ").replace("first to act", "")
    )
    assert found.old in ("check", "call")
    assert str(ask("honest", view)).replace(" to", "") == found.new.replace("bet", "raise")


def test_the_known_gain_of_calling_over_folding_comes_out():
    result = compare(
        "folder", "caller", against=["shover"], hands=200, seed=1, estimator="duplicate"
    )
    assert (result.outcome, result.difference, result.raw_old) == ("better", 75, -75)


def test_bitpoker_versions_are_compared_round_for_round():
    result = compare("dummy_bot", HIGH_CARD, against=["2xdummy_bot"], hands=2_000, seed=1)
    assert (result.outcome, result.unit, result.hands) == ("better", "points a round", 2_000)
    assert result.first_differences[0].new in ("bet 10", "bet 200")
    same = compare(
        "dummy_bot", "dummy_bot", against=[HIGH_CARD], hands=300, game=BitRules(max_card=9)
    )
    assert (same.difference, same.differing_hands) == (0, 0)


def test_there_must_be_an_opponent_of_the_same_game():
    with pytest.raises(InputError, match="at least one bot"):
        compare("rock", "honest", against=[])
    with pytest.raises(InputError, match="rock plays hold'em"):
        compare("dummy_bot", "dummy_bot", against=["rock"])


@pytest.mark.parametrize(
    ("versions", "status"),
    [
        ("folder honest", 0),
        ("honest folder", 1),
        ("rock rock", 0),
        ("rock rock --require better", 1),
    ],
)
def test_the_exit_status_gates_a_change(cli, versions, status):
    flags = (
        "--against",
        "random",
        "caller",
        "--hands",
        300,
        "--seed",
        1,
        "--game",
        "limit",
        "--json",
    )
    result = json.loads(cli("compare", *versions.split(), *flags, status=status).stdout)
    assert result["against"] == ["random", "caller"]


def test_a_fault_names_the_version_and_its_command_repeats_it(cli, tmp_path):
    old = write_bot(tmp_path, DICEY.format("1 / 0"), "old", top="import random")
    run = ("compare", old, "caller", "--against", "random", "rock", "--json")
    (fault,) = json.loads(cli(*run, status=1).stdout)["faults"]
    again = json.loads(cli(*shlex.split(fault["command"])[1:], "--json", status=1).stdout)
    assert fault["player"] == "old"
    assert again["faults"] == [fault]


def test_a_shaky_gain_does_not_pass_for_better(cli, tmp_path):
    body = """
        hands = 0
        def observe(self, hand): self.hands += 1
        def act(self, view): return view.raise_pot() if self.hands == 7 else view.fold()
    """
    run = ("compare", "folder", write_bot(tmp_path, body), "--against", "folder", "--json")
    run += ("--hands=1200", "--sitting=100", "--seed=1", "--estimator=duplicate")
    result = json.loads(cli(*run).stdout)
    assert (result["outcome"], result["shaky"]) == ("better", True)
    cli(*run, "--require=better", status=1)


def test_opponents_are_never_mistaken_for_the_versions(cli):
    done = cli("compare", "--against", "rock", "caller", "folder", "honest", status=2)
    assert "put OLD and NEW before --against" in done.stderr


def test_bitpoker_refuses_settings_that_it_would_ignore():
    with pytest.raises(InputError, match="no estimator"):
        compare("dummy_bot", HIGH_CARD, against="dummy_bot", estimator="best")
    with pytest.raises(InputError, match="timeout in those rules"):
        compare("dummy_bot", HIGH_CARD, against="dummy_bot", game=lambda _: BitRules(), timeout=3)
