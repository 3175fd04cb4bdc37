import re
from dataclasses import replace

import pytest
from helpers import EXAMPLES, random_action, tables
from hypothesis import given, settings

from feltwork import ask, match, spot

BOTH = pytest.mark.parametrize("bot", ["bullion", "bullion-sim"])
LIMIT = {"game": "limit", "players": 6}
RIVER = "f, f, f, raise, f, call, x, bet, call, x, bet, call"


@BOTH
def test_it_raises_the_nuts_and_folds_nothing_with_numbers_for_reasons(bot):
    nuts = ask(bot, spot("AsKs", board="Qs7s2d9c3s", actions=f"{RIVER}, bet", **LIMIT))
    nothing = ask(bot, spot("5h4h", board="Qs7s2d9cKs", actions=f"{RIVER}, bet", **LIMIT))
    assert (nuts.kind, nothing.kind) == ("raise", "fold")
    assert all(action.label and re.search(r"\d", action.detail) for action in (nuts, nothing))


@BOTH
def test_it_calls_a_cheap_draw_and_folds_a_dear_one(bot):
    cheap = spot("5s4s", board="KsQs9d2c", actions="r, c, x, x, bet", game="limit")
    dear = spot("5s4s", board="KsQs9d2c", actions="c, x, x, x, bet 5000")
    assert ask(bot, dear).kind == "fold" != ask(bot, cheap).kind


def test_bullion_semi_bluffs_and_counts_implied_odds():
    assert ask("bullion", spot("5s4s", board="KsQs9d", actions="call, check")).label == "semi-bluff"
    priced_out = spot("5s4s", board="KsQs9d2c", actions="raise 1000, c, x, x, bet 900")
    assert ask("bullion", priced_out).label == "implied odds"


def test_reading_the_range_changes_the_play():
    view = spot("QcQd", actions="raise 300, raise 1000, all-in", players=6)
    assert (ask("bullion", view).kind, ask("bullion,model=uniform", view).kind) == ("fold", "call")


@BOTH
@settings(max_examples=40)
@given(drawn=tables())
def test_it_acts_legally_under_any_rules(bot, drawn):
    table, rng = drawn
    while table.turn >= 0:
        assert ask(f"{bot},rollouts=20", table.view()).label
        table.apply(random_action(table.view(), rng))


def test_variants_share_a_table_and_the_result_repeats():
    model = EXAMPLES / "honest_model.py"
    bots = ["2xbullion", "bullion,preflop=loose,depth=2", f"bullion-sim,model={model},rollouts=50"]
    one, two = (match(bots, game="limit", hands=80, seed=1, workers=workers) for workers in (1, 2))
    assert one.faults == ()
    assert replace(one, seconds=0) == replace(two, seconds=0)


@BOTH
@pytest.mark.parametrize(
    ("hole", "actions", "position", "kind"),
    [
        ("AsKd", "UTG limp, HJ raise 4bb", "BTN", "raise"),
        ("AsAd", "", "UTG", "raise"),
        ("Js4s", "", "UTG", "fold"),
        ("Ks9h", "UTG raise 3bb", "HJ", "fold"),
        ("7s2h", "UTG raise 3bb", "BB", "fold"),
    ],
)
def test_it_is_sound_before_the_flop_in_no_limit(bot, hole, actions, position, kind):
    assert ask(bot, spot(hole, players=6, actions=actions, position=position)).kind == kind
