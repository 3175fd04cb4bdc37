import json

import pytest

from feltwork import InputError, advise, spot

HAND = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.5, 1, 0]
min_bet = 1
starting_stacks = [100, 100, 100]
players = ['Ann', '[red]Bob', 'Cy']
actions = ['d dh p1 7c2c', 'd dh p2 {other}', 'd dh p3 {own}',
           'p3 cbr 3', 'p1 f', 'p2 cc', {rest}]
"""


def saved(folder, other="????", own="AsKs", rest="'d db Qs7s2d', 'p2 cbr 4'"):
    path = folder / "spot.phh"
    path.write_text(HAND.format(other=other, own=own, rest=rest))
    return path


def test_a_file_gives_the_same_advice_as_the_typed_spot_in_its_own_money(tmp_path):
    filed = advise(saved(tmp_path), seed=1, rollouts=2_000)
    view = spot("AsKs", board="Qs7s2d", actions="raise 300, fold, call, bet 400", players=3)
    typed = advise(view, seed=1, rollouts=2_000)
    assert (filed.player, filed.pot, filed.action) == ("Cy", 10.5, typed.action)
    assert filed.ev == pytest.approx({kind: ev / 100 for kind, ev in typed.ev.items()})
    assert filed.ranges["[red]Bob"] == typed.ranges["p2"]


def test_the_other_holes_in_a_file_are_not_looked_at(tmp_path):
    known, unknown = (advise(saved(tmp_path, o), seed=1, rollouts=500) for o in ("QhQd", "????"))
    assert known == unknown
    assert "7c2c" in known.ranges["[red]Bob"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rest": "'d db Qs7s2d', 'p2 cbr 0.25'"}, r"p2 cbr 0\.25.*too small"),
        ({"rest": "'d db Qs7s2d', 'p2 cbr 4', 'p3 f'"}, "the betting is over"),
        ({"rest": ""}, "the flop is not known"),
        ({"own": "????"}, "Cy is to act"),
    ],
)
def test_an_impossible_spot_is_refused_with_its_fault(tmp_path, changes, words):
    with pytest.raises(InputError, match=words):
        advise(saved(tmp_path, **changes))


def test_the_command_prints_a_grid_or_json(cli, tmp_path):
    report = cli("advise", saved(tmp_path), "--rollouts", 500).stdout
    assert "[red]Bob" in report
    assert "A  K  Q  J  T" in report
    advice = json.loads(cli("advise", "--hole", "7c2d", "--actions", "all-in", "--json").stdout)
    assert (advice["action"], advice["ev"]["fold"], advice["ev"]["raise"]) == ("fold", 0, None)
    assert sum(advice["ranges"]["p2"].values()) == pytest.approx(1)
    refusal = cli("advise", "--hole", "AsKs", "--actions", "call, raise 150", status=2).stderr
    assert "Action 2, 'raise 150'" in refusal


def test_chips_that_a_short_stack_cannot_call_change_nothing():
    setting = {"board": "Kh7s2d", "actions": "raise 300, call, all-in"}
    even, uneven = (
        advise(spot("8s8d", **setting, stacks=[rich, 1_000]), seed=1, rollouts=2_000)
        for rich in (1_000, 10_000)
    )
    assert (uneven.ev, uneven.ranges) == (even.ev, even.ranges)
    covering = advise(spot("As5d", stacks=[600, 10_000]), rollouts=10)
    assert max(choice.amount for choice in covering.choices) == 600


def test_a_raising_war_draws_in_only_those_who_raised():
    view = spot("7s6s", players=10, actions="raise 300, raise 900, raise 2500, raise 10000")
    assert advise(view, seed=1, rollouts=2_000).action == "fold"


def test_a_model_that_fails_is_named_with_its_line(tmp_path):
    path = tmp_path / "nosy.py"
    path.write_text(
        "from feltwork import Model\nclass Nosy(Model):\n  predict = lambda _, s: s.hole"
    )
    with pytest.raises(InputError, match=r"nosy\.py, line 3: AttributeError"):
        advise(spot("AsKs"), model=path, rollouts=10)
