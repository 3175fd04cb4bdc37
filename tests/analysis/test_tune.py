import json
from dataclasses import replace

import pytest
from helpers import write_bot

from feltwork import Bot, InputError, tune

QUICK = {"hands": 400, "sitting": 10, "seed": 1, "workers": 1, "against": ["folder"]}


class Shy(Bot):
    """Against `folder`, a raise on the button wins 1.5 big blinds more than a fold."""

    def __init__(self, raises: float = 0.3, crash: bool = False):
        self.raises, self.crash = raises, crash

    def act(self, view):
        assert not self.crash
        return view.raise_pot() if self.rng.random() < self.raises else view.fold()


def test_losers_are_dropped_early_and_the_winner_is_confirmed_on_fresh_deals():
    result = tune(Shy, {"raises": [0, 0.7, 0.701]}, **QUICK)
    assert (result.outcome, result.confirm_hands) == ("better", 400)
    assert result.best == result.settings[0].options
    assert result.low < 100 * 0.4 * 1.5 / 2 < result.high
    by_name = {setting.name: setting for setting in result.settings}
    assert by_name["Shy,raises=0"].dropped == "behind"
    assert by_name["Shy,raises=0"].hands <= 200
    assert by_name["Shy,raises=0.7"].hands == 400
    again = tune(Shy, {"raises": [0, 0.7, 0.701]}, **QUICK | {"workers": 2})
    assert replace(again, seconds=0) == replace(result, seconds=0)


def test_a_bot_that_no_setting_beats_stays_as_it_is():
    result = tune(Shy, {"raises": [0, 0.3]}, **QUICK)
    assert (result.best, result.gain, result.outcome) == ({}, None, "undecided")
    assert result.verdict.startswith("No setting did better than Shy")


def test_a_setting_that_crashes_is_dropped_and_the_rest_go_on():
    result = tune(Shy, {"crash": [True, False], "raises": [1]}, **QUICK)
    assert (result.best, result.disqualified) == ({"crash": False, "raises": 1}, None)
    assert result.settings[-1].dropped == "fault"
    assert [fault.player for fault in result.faults] == ["Shy,crash=True,raises=1"]


def test_a_functions_keywords_are_its_options():
    def steals(view, often=False):
        return view.raise_pot() if often else view.fold()

    assert tune(steals, {"often": [True]}, **QUICK).gain == 75


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "at least one option"),
        ({"raise": [1]}, "Did you mean 'raises'"),
        ({"raises": ["often"]}, "raises must be a number"),
        ({"raises": 0.5}, "must be a list"),
        ({"raises": range(10**9)}, "more than 1,000 settings"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        tune(Shy, options, **QUICK)


def test_the_command_reads_values_and_opponents(cli, tmp_path):
    body = """
        def __init__(self, size=0.0): self.size = size
        def act(self, view): return view.raise_pot(self.size) if self.size else view.fold()
    """
    words = ["tune", write_bot(tmp_path, body), "size=0/1", "--hands", "60", "--sitting", "15"]
    found = json.loads(cli(*words, "--against", "folder", "folder", "--json").stdout)
    assert (found["best"], found["against"]) == ({"size": "1"}, ["folder", "folder#2"])
    assert "mine (as it is)" in cli(*words).stdout
