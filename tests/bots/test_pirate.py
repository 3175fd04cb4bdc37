import pytest
from helpers import tables
from hypothesis import given

from feltwork import Pirate, PiratePlus, TournamentRules, ask, check, sng, spot

BUTTON = "fold, " * 7
LIMPED = "fold, " * 7 + "call, fold, check"  # the big blind acts first, against the button
RAISED = "fold, fold, fold, fold, fold, fold, raise 60, call, fold, fold"  # the raiser is first
TO_THE_TURN = f"{LIMPED}, check, check"
TO_THE_RIVER = f"{TO_THE_TURN}, check, check"


def does(hole, actions="", board="", **where):
    seats = {} if "stacks" in where else {"players": 10}
    view = spot(hole, actions=actions, board=board, **{"game": "sng", **seats, **where})
    action = ask("pirate", view)
    return f"{action.label}: {action}"


def test_heads_up_with_a_big_blind_of_320_it_is_always_all_in():
    assert does("7c2d", players=2, level=5) == "heads up: raise to 5000"
    assert does("7c2d", "all-in", players=2, level=5) == "heads up: call"
    assert does("7c2d", "call, check", "AsKsQs", players=2, level=5) == "heads up: raise to 4680"
    assert does("7c2d", "all-in", players=2, level=4) == "default: fold"
    assert does("7c2d", "all-in", players=3, level=5) == "default: fold"


def test_it_limps_cheap_hands_that_may_hit_but_never_a_value_hand():
    assert {does(hole) for hole in ("3s3d", "7h6h", "Ac4c")} == {"limp: call"}
    assert does("AsAd") == "value play: raise to 60"
    assert does("9s4d") == does("3s3d", "raise 60") == does("3s3d", level=4) == "default: fold"


def test_it_steals_the_blinds_on_position_alone():
    assert does("7c2d", BUTTON) == does("7c2d", BUTTON + "fold") == "blind steal: raise to 60"
    for before in ("fold, " * 6, "call, " + "fold, " * 6, "raise 60, " + "fold, " * 6):
        assert does("7c2d", before) == "default: fold"


def test_value_hands_grow_with_position_blinds_and_players_gone():
    assert (does("AsJd", "raise 60"), does("AsTd")) == ("default: fold", "limp: call")
    for later in ({"actions": "fold, " * 6}, {"level": 4}, {"stacks": [1_000] * 5}):
        assert does("AsTd", **later).startswith("value play: raise")


def test_value_play_raises_and_calls_only_where_it_cannot_raise():
    assert does("KsKd", "raise 60") == "value play: raise to 210"
    assert does("KsKd", "all-in") == "value play: call"


def test_it_opens_for_three_big_blinds_then_two_and_pushes_a_third_of_its_stack():
    sizes = [does("AsAd", level=level).split()[-1] for level in (3, 4, 5)]
    assert sizes == ["240", "320", "1000"]


def test_it_chases_draws_on_pot_odds_and_semi_bluffs_strong_ones():
    for before, board in ((LIMPED, "Ks7s2d"), (TO_THE_TURN, "Ks7s2dQh")):
        assert does("9s8s", f"{before}, bet 20", board) == "chase draws: call"
        assert does("9s8s", f"{before}, bet 200", board) == "default: fold"
        assert does("9s8s", before, board) == "chase draws: raise to 25"
    assert does("9s8d", f"{LIMPED}, bet 20", "Ks6h5d") == "default: fold"
    assert does("9s8s", f"{TO_THE_RIVER}, bet 20", "Ks7s2dQhAc") == "default: fold"


def test_it_steals_a_flop_that_is_checked_round_to_it():
    assert does("9c4d", f"{LIMPED}, check", "Ks7s2d") == "check steal: raise to 25"
    assert does("9c4d", LIMPED, "Ks7s2d") == "default: call"


def test_it_continues_only_its_own_raise():
    assert does("AcQd", RAISED, "Ks7s2d") == "continuation bet: raise to 75"
    assert does("AcQd", BUTTON + "raise 60, fold, call", "Ks7s2d") == "default: call"
    assert does("AcQd", f"{RAISED}, check, bet 80", "Ks7s2d") == "default: fold"


def test_it_probes_with_a_middling_hand_on_the_flop_only():
    assert does("8c7d", LIMPED, "Ks7s2d") == "probe bet: raise to 20"
    assert does("8c7d", TO_THE_TURN, "Ks7s2dQh") == "default: call"
    assert not does("8c7d", f"{LIMPED}, bet 100", "Ks7s2d").startswith("probe")


def test_it_bets_good_hands_and_check_raises_great_ones():
    assert does("AcKd", LIMPED, "Ks7h2d") == "value play: raise to 25"
    assert does("7c7d", LIMPED, "Ks7h2d") == "value play: call"
    assert does("7c7d", f"{LIMPED}, check, bet 40", "Ks7h2d") == "value play: raise to 105"
    assert does("7c7d", f"{LIMPED}, check", "Ks7h2d") == "value play: raise to 25"


@pytest.mark.parametrize("facing", ["", ", bet 20", ", bet 500"])
def test_top_pair_does_not_raise_on_a_four_flush_board(facing):
    for before, board in ((TO_THE_TURN, "Ks7s2s9s"), (TO_THE_RIVER, "Ks7s2s9s4d")):
        assert "raise" not in does("AcKd", before + facing, board)
    assert "raise" in does("AcKd", TO_THE_RIVER + facing, "Ks7h2s9c4d")


def test_it_does_not_bluff_the_turn_or_the_river():
    assert does("9c4d", f"{TO_THE_TURN}, check", "Ks7s2dQh") == "default: call"
    assert does("9c4d", f"{TO_THE_RIVER}, check", "Ks7s2dQhAc") == "default: call"


@pytest.mark.parametrize(
    ("stacks", "level", "label"),
    [
        ([3_000, 3_000, 379], 1, "nocall"),  # 359 are left after the limp
        ([3_000, 3_000, 380], 1, "chase draws"),
        ([3_000, 3_000, 3_000], 5, "nocall"),
        ([3_000, 3_000, 3_000], 4, "chase draws"),
        ([2_000] * 5, 5, "chase draws"),
    ],
)
def test_desperate_or_late_a_call_becomes_an_all_in(stacks, level, label):
    actions = "fold, " * (len(stacks) - 3) + "call, call, check, bet, call"
    view = spot("9s8s", board="Ks7s2d", actions=actions, game="sng", stacks=stacks, level=level)
    action = ask("pirate", view)
    assert action.label == label
    if label == "nocall":
        assert (action.detail, action.amount) == ("chase draws", view.stacks[view.seat])


def test_chip_thresholds_scale_with_the_starting_stack():
    deep = TournamentRules(stack=4_000)
    assert does("7c2d", "all-in", players=2, level=5, game=deep) == "default: fold"
    assert does("7c2d", "all-in", players=2, level=7, game=deep) == "heads up: call"
    assert does("AsAd", level=5, game=deep) == "value play: raise to 960"


@given(tables())
def test_both_pirates_are_legal_in_any_spot_of_any_structure(drawn):
    table, rng = drawn
    bots = [Pirate(), PiratePlus()]
    while table.turn >= 0:
        view = table.view()
        actions = [ask(bot, view) for bot in bots]
        assert all(action.label for action in actions)
        table.apply(rng.choice([*actions, view.call(), view.raise_pot()]))
    bots[1].observe(table.record().seen_by(0))


def test_pirate_plus_passes_the_check():
    assert check("pirate-plus", seed=1).passed


def test_pirate_plays_as_it_always_has():
    result = sng(["6xpirate", "rock", "honest", "random", "shover"], games=40, seed=1)
    assert (result.hands, result.players[0].places) == (2293, (7, 6, 5, 6, 4, 3, 4, 3, 2, 0))
