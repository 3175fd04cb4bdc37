from collections import Counter

import pytest

from feltwork import ask, duel, match, spot
from feltwork.cards.holes import HOLES

TO_THE_RIVER = "call, check, check, check, check, check"


def test_the_simple_bots_do_as_their_names_say():
    view = spot("7c2d")
    answers = [str(ask(bot, view)) for bot in ("folder", "caller", "raiser", "shover")]
    assert answers == ["fold", "call", "raise to 200", "raise to 10000"]
    all_in = spot("7c2d", actions="all-in")
    assert {str(ask(bot, all_in)) for bot in ("raiser", "shover")} == {"call"}


def test_random_picks_evenly_and_never_folds_for_free():
    facing = Counter(ask("random", spot("7c2d"), seed=seed).kind for seed in range(600))
    free = Counter(
        ask("random", spot("7c2d", actions="call"), seed=seed).kind for seed in range(600)
    )
    assert facing == pytest.approx({"fold": 200, "call": 200, "raise": 200}, abs=40)
    assert free == pytest.approx({"call": 300, "raise": 300}, abs=40)


def test_rock_opens_its_136_holes_for_the_pot_and_only_calls_a_raise():
    assert Counter(str(ask("rock", spot(hole))) for hole in HOLES) == {
        "raise to 300": 136,
        "fold": 1190,
    }
    assert ask("rock", spot("AsAh", actions="raise 300")).kind == "call"


@pytest.mark.parametrize(
    ("hole", "board", "plays"),
    [
        ("AsKd", "Ah7c2d9s3h", True),
        ("QsQd", "Jh7c2d9s3h", True),
        ("7s7d", "Ah7c2d9s3h", True),
        ("AsKs", "Qs7s2s9d3h", True),
        ("KsQd", "AhKc2d9s3h", False),
        ("AsKd", "QhQc2d9s3h", False),
        ("AsKd", "QhQcQd9s3h", False),
        ("7s7d", "QhQc9d9s3h", False),
        ("AsKd", "5h6c7d8s9h", False),
        ("AsKd", "5h5c5d5s9h", False),
    ],
)
def test_rock_needs_top_pair_or_better_that_uses_a_hole_card(hole, board, plays):
    action = ask("rock", spot(hole, board=board, actions=f"{TO_THE_RIVER}, bet 100"))
    assert action.kind == ("call" if plays else "fold")


def test_honest_raises_on_equity_calls_on_odds_and_never_bluffs():
    assert str(ask("honest", spot("AsKd"))) == "raise to 300"  # 0.653 against a bar of 0.65
    assert str(ask("honest", spot("AsQd"))) == "call"  # 0.644
    assert str(ask("honest", spot("7c2d", actions="all-in"))) == "fold"
    assert str(ask("honest", spot("AsAd", game="limit"))) == "raise to 200"


@pytest.mark.parametrize(
    ("game", "chips"),
    [
        ("nolimit", [-45000, 25679, -347019, -1198043, -569989, 1259602, 874770]),
        ("limit", [-45000, 149101, 165815, -34448, -720986, 194100, 291418]),
    ],
)
def test_the_baselines_play_as_they_always_have(game, chips):
    bots = ["folder", "caller", "raiser", "shover", "random", "rock", "honest"]
    assert [p.chips for p in match(bots, game=game, hands=2_100, seed=1).players] == chips


def test_dummy_bot_plays_as_it_always_has():
    assert duel("dummy_bot", "dummy_bot", seed=1).scores == (1819, -1819)
