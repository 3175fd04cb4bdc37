import pytest

from feltwork import compare, load_rules, match
from feltwork.solvers.playing.unsolved import unsolved_rules


def note(seats, game="nolimit", own_stack=None, **changes):
    rules = load_rules(game, **changes)
    return unsolved_rules(rules.setup(rules.stacks(seats)), own_stack)


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, {}),
        (9, {"ante": 12, "stack": 3_000}),
        (6, {"big_blind_ante": 100, "stack": 15_000}),
        (6, {"small_blind": 2, "big_blind": 5}),
        (3, {"stack": (10_000, 10_000, 90_000)}),
        (6, {"game": "limit", "stack": "unlimited"}),
        (2, {"game": "potlimit", "stack": 300}),
        (2, {"ante": 500}),
        (2, {"stack": 30_000, "own_stack": 250}),
    ],
)
def test_a_game_like_a_solved_one_needs_no_note(seats, rules):
    assert note(seats, **rules) == ""


@pytest.mark.parametrize(
    ("seats", "rules", "words"),
    [
        (2, {"stack": 50_000}, "for stacks of 500 big blinds."),
        (6, {"game": "limit", "stack": 600}, "stacks of 6 big"),
        (2, {"stack": 2_000, "own_stack": 100}, "stacks of 20 big"),
        (6, {"ante": 100}, "antes above the blinds"),
        (6, {"game": "potlimit", "straddle": 200, "cap": 3}, "a straddle, pot-limit or this cap."),
        (2, {"game": "holdem-high"}, "such blinds"),
        (2, {"game": "limit", "big_bet": 500}, "these sizes of bet"),
    ],
)
def test_each_far_rule_is_named(seats, rules, words):
    assert words in note(seats, **rules)


def test_a_result_has_the_note_once_and_only_if_nash_plays():
    quick = {"game": "potlimit", "hands": 6, "seed": 1, "debug": True}
    [said] = match(["caller", "2xnash,resolve=false"], **quick).notes
    assert "pot-limit" in said
    assert compare("rock", "caller", against=["nash,resolve=false"], **quick).notes == (said,)
    assert match(["caller", "rock"], **quick).notes == ()
