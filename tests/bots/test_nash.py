import random
from collections import Counter

import numpy as np
import pytest
from helpers import deal, random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Action, Nash, Rules, advise, spot
from feltwork.cards.card import DECK
from feltwork.cards.holes import class_index, hole_index
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of
from feltwork.models.reading import unblocked
from feltwork.solvers.playing.model import NashModel
from feltwork.solvers.pushfold.table import nash_ranges

TO_THE_RIVER = "raise 300, call, check, check, check, check"
BOARD = "Ks9d7h4c2s"


def at(hole, board="", actions="", players=2, **rules):
    return spot(hole, board=board, actions=actions, players=players, game=Rules(**rules))


def kinds(hole, board="", actions="", **rules):
    chances = Counter()
    for action, chance in Nash().policy(at(hole, board, actions, **rules)).items():
        chances[action.kind] += chance
    return chances


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.integers(1, 300) | st.integers(1, 20_000), min_size=2, max_size=2),
    st.sampled_from(["nolimit", "potlimit", "limit"]),
    st.sampled_from([{}, {"ante": 3}, {"small_blind": 0}, {"small_blind": 10}, {"cap": 7}]),
    st.randoms(use_true_random=False),
)
def test_under_any_rules_and_after_any_line_the_policy_is_legal(stacks, betting, more, rng):
    cards, bot = rng.sample(DECK, 9), Nash(iterations=2)
    rules = {"betting": betting, "small_blind": 5, "big_blind": 10} | more
    table = deal(stacks, cards[5:], cards[:5], **rules)
    while table.turn >= 0:
        view = table.view()
        whole = bot.range_policy(view)
        assert np.allclose(sum(whole.values()), 1)
        assert min(chances.min() for chances in whole.values()) >= 0
        for action, chance in bot.policy(view).items():
            advance(betting_of(view), action)
            assert chance == pytest.approx(whole[action][hole_index(*view.hole)])
            assert view.to_call or action.kind != "fold"
        assert np.allclose(NashModel(bot._equilibrium).predict(view).sum(axis=1), 1)
        table.apply(bot.act(view) if rng.random() < 0.3 else random_action(view, rng))


def test_it_plays_the_policy_that_it_states():
    bot = Nash()
    bot.rng = random.Random(1)
    views = (at(hole, BOARD, TO_THE_RIVER) for hole in ("KhQd", "Kh5d", "9h8d", "6h5d", "7c7d"))
    view = next(view for view in views if max(bot.policy(view).values()) < 0.9)
    counts = Counter(bot.act(view) for _ in range(1_000))
    assert {a: n / 1_000 for a, n in counts.items()} == pytest.approx(bot.policy(view), abs=0.05)


def test_the_range_policy_does_not_read_the_hole():
    one, other = (Nash().range_policy(at(h, BOARD, TO_THE_RIVER)) for h in ("AhAd", "5c3d"))
    assert list(one) == list(other)
    assert all(np.array_equal(one[action], other[action]) for action in one)


@pytest.mark.parametrize("stack", [1_500, 4_000, 10_000, 20_000, 100_000])
def test_at_any_depth_it_calls_an_all_in_with_aces_and_not_with_rags(stack):
    assert kinds("AhAd", "", f"raise {stack}", stack=stack)["call"] == pytest.approx(1)
    assert kinds("7h2d", "", f"raise {stack}", stack=stack)["fold"] == pytest.approx(1)


def test_short_stacks_push_or_fold():
    view = at("Kh2d", stack=600)
    assert nash_ranges(6)[0][class_index(*view.hole)] == 1
    assert Nash().policy(view) == {view.raise_to(600): 1}
    assert kinds("7h2d", stack=600) == {"fold": 1}


def test_the_river_is_answered_at_the_real_price():
    def folds(bet):
        view = at("AhAd", BOARD, f"{TO_THE_RIVER}, raise {bet}")
        return Nash().range_policy(view)[view.fold()].mean()

    assert folds(100) < folds(200) < folds(700) < folds(9_000)
    assert kinds("KhKd", BOARD, f"{TO_THE_RIVER}, raise 9700")["call"] == pytest.approx(1)


def test_advise_shows_the_solution_on_a_heads_up_river_only():
    view = at("KhQd", BOARD, f"{TO_THE_RIVER}, raise 450")
    solution = advise(view, rollouts=50, seed=1).solution
    assert [move.chance for move in solution if move.chance] == list(Nash().policy(view).values())
    assert sum(move.share for move in solution) == pytest.approx(1)
    assert advise(at("KhQd"), rollouts=50).solution == ()
    three = "call, call, check" + 6 * ", check"
    assert advise(at("KhKd", BOARD, three, players=3), rollouts=50).solution == ()
    left = advise(at("KhKd", BOARD, f"{three}, raise 200, fold", players=3), rollouts=50)
    assert [move.chance for move in left.solution if move.action == "fold"] == [0]


def test_as_a_model_it_reads_a_raise_as_strength():
    view = at("5c5d", "", "raise 300, raise 900, raise 10000")
    [holes] = advise(view, model="nash", rollouts=50, seed=1).ranges.values()
    assert holes["AsKh"] > 10 * holes["7s2h"]


def share(kind, board="", actions="", **rules):
    view = at("AhAd", board, actions, **rules)
    chances = [p for action, p in Nash().range_policy(view).items() if action.kind == kind]
    return sum(chances)[unblocked(view.board)].mean()


def test_it_never_folds_the_nuts_though_their_bucket_does():
    assert kinds("Tc2d", "AsKdQhJc", "raise 300, call, check, check, raise 9700") == {"call": 1}
    view = at("3c2d", "AsKsQsJsTs", f"{TO_THE_RIVER}, raise 700")
    assert view.fold() not in Nash(resolve=False).policy(view)


def test_a_war_of_small_raises_does_not_drive_out_a_draw():
    war = "raise 300, call, " + ", ".join(f"raise {total}" for total in range(100, 600, 100))
    assert kinds("8h6h", "Ks9h7h", war)["fold"] == 0
    assert kinds(
        "8h6h", "Ks9h7h", war.replace("300, call", "200, call"), betting="limit", cap=9
    ) == {"call": 1}


def test_the_deeper_the_all_in_the_fewer_holes_call_it():
    calls = [share("call", "", f"raise {stack}", stack=stack) for stack in (10_000, 20_000, 80_000)]
    assert calls[1] == pytest.approx(calls[0] / 2, rel=0.05)
    assert calls[2] == pytest.approx(calls[0] / 8, rel=0.05)


def test_in_limit_an_all_in_for_a_few_chips_is_not_taken_for_a_whole_bet():
    assert share("fold", BOARD[:6], "raise 200, call, raise 5", betting="limit", stack=205) < 0.03


def test_a_short_stack_that_keeps_one_chip_back_gains_no_folds():
    assert share("fold", "", "raise 799", stack=800) == share("fold", "", "raise 800", stack=800)


@pytest.mark.parametrize("betting", ["limit", "potlimit"])
def test_any_betting_pushes_or_folds_once_a_raise_is_all_in(betting):
    assert Nash().policy(at("7c2d", betting=betting, stack=110)) == {Action("raise", 110): 1}


@pytest.mark.parametrize("rules", [{"ante": 100}, {"small_blind": 90}])
def test_the_small_blind_does_not_fold_at_a_bargain(rules):
    assert kinds("7c2d", **rules)["fold"] == 0


def test_it_does_not_stake_a_deep_stack_on_a_small_river_pot():
    view = at("AhAd", BOARD, "call" + 5 * ", check" + ", raise 100")
    assert max(action.amount for action in Nash().range_policy(view)) < 10 * view.pot


@pytest.mark.parametrize("betting", ["nolimit", "potlimit"])
def test_with_three_big_blinds_it_answers_a_small_raise_all_in(betting):
    assert kinds("9c4d", "", "raise 200", betting=betting, stack=300) == {"raise": 1}


def test_a_large_ante_is_solved_for():
    assert kinds("Ac8d", "", "raise 9500", ante=500)["call"] > 0.95
    assert kinds("Ac8d", "", "raise 10000")["fold"] > 0.95
