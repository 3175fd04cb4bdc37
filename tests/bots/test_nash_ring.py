from collections import Counter

import numpy as np
import pytest
from helpers import deal, random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Nash, Rules, ask, match, players, sng, spot
from feltwork.bots.sparring import Lag, Maniac, Nit, Station
from feltwork.cards.card import DECK
from feltwork.cards.holes import hole_index, unblocked
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of

BLUEPRINT = "nash,resolve=false"
TO_THE_FLOP = "fold, fold, fold, raise 225, fold, call"


def at(hole, board="", actions="", players=6, **rules):
    return spot(hole, board=board, actions=actions, players=players, game=Rules(**rules))


def kinds(*spot, **rules):
    chances = Counter()
    for action, chance in Nash().policy(at(*spot, **rules)).items():
        chances[action.kind] += chance
    return chances


def share(kind, *spot, **rules):
    view = at("AhAd", *spot, **rules)
    chances = [p[unblocked(view.board)].mean() for a, p in Nash().range_policy(view).items()]
    made = [action.kind == kind for action in Nash().range_policy(view)]
    return float(np.dot(chances, made))


def folds(count):
    return ", ".join(["fold"] * count)


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.integers(130, 300) | st.integers(130, 20_000), min_size=3, max_size=10),
    st.sampled_from(["nolimit", "potlimit", "limit"]),
    st.sampled_from([{}, {"small_blind": 0}, {"cap": 7}]),
    st.sampled_from([lambda: Nash(iterations=2), Nit, Lag, Station, Maniac]),
    st.randoms(use_true_random=False),
)
def test_at_any_table_and_after_any_line_the_policy_is_legal(stacks, betting, more, make, rng):
    cards, bot = rng.sample(DECK, 5 + 2 * len(stacks)), make()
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
        table.apply(bot.act(view) if rng.random() < 0.3 else random_action(view, rng))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(straddle=200, ante=25),
        Rules(big_blind_ante=100, stack=(30, 450, 2_600, 10_000)),
        Rules(betting="potlimit", stack=300),
    ],
)
def test_it_plays_odd_rules_without_a_fault(rules):
    assert not match([BLUEPRINT, "3xrandom"], game=rules, hands=80, seed=1, workers=1).faults


def test_it_plays_a_sit_and_go_to_the_end():
    assert not sng([BLUEPRINT, "2xrandom"], games=3, seed=1, workers=1).faults


@pytest.mark.parametrize(("earlier", "pluribus"), [(0, 0.19), (1, 0.24), (2, 0.32), (3, 0.43)])
def test_it_opens_about_as_pluribus_does_and_never_limps_first_in(earlier, pluribus):
    assert share("raise", "", folds(earlier)) == pytest.approx(pluribus, abs=0.05)
    assert share("call", "", folds(earlier)) == 0


def test_a_seat_plays_by_those_left_to_act_at_any_size_of_table():
    assert share("raise", players=3) == share("raise", "", folds(3))
    assert share("raise", players=10) < share("raise", "", folds(2), players=10) < share("raise")


def test_antes_shorten_the_stacks():
    assert Nash().act(at("AsKd", stack=2_000)).amount < 400
    assert Nash().act(at("AsKd", stack=2_000, ante=50)).amount == 1_950


@pytest.mark.parametrize(
    "line", ["call", "call, call, call", "raise 700", "raise 200, call, call", "raise 10000"]
)
def test_after_odd_moves_it_goes_on_with_aces_and_folds_rags(line):
    assert kinds("AsAh", "", line)["fold"] == 0
    assert kinds("7s2h", "", line)["fold"] == 1


@pytest.mark.parametrize("earlier", [0, 3])
def test_the_big_blind_calls_a_deep_all_in_only_with_premiums(earlier):
    line = ", ".join([*earlier * ["fold"], "raise 10000", folds(4 - earlier)])
    calls = {hole: kinds(hole, "", line)["call"] for hole in ("KsKh", "As9h", "6s6h", "KsQs")}
    assert calls == {"KsKh": 1, "As9h": 0, "6s6h": 0, "KsQs": 0}


@pytest.mark.parametrize("line", ["call", "call, fold, fold, fold, fold", "call, call, fold"])
def test_it_raises_limpers_for_value(line):
    assert kinds("JsJh", "", line) == kinds("AsKh", "", line) == {"raise": pytest.approx(1)}


def test_it_folds_more_the_larger_the_bet():
    before = at("AhAd", "", "fold, fold, fold, raise 225, fold")
    held = Nash().range_policy(before)[before.call()]
    shares = []
    for bet in (100, 300, 500, 1_500, 9_775):
        view = at("AhAd", "Ks9d4c", f"{TO_THE_FLOP}, check, raise {bet}")
        folding = Nash().range_policy(view)[view.fold()]
        shares.append(np.average(folding, weights=held * unblocked(view.board)))
    assert shares == sorted(shares)
    assert shares[0] < 0.45 < 0.9 < shares[-1]


def test_in_a_family_pot_it_keeps_a_set_and_folds_air():
    line = "call, call, call, call, call, check, raise 400, call"
    assert kinds("9s9h", "Ks9d4c", line)["fold"] == 0
    assert kinds("7h2d", "Ks9d4c", line)["fold"] > 0.7


def test_in_a_capped_limit_family_pot_it_keeps_top_pair_and_a_draw_and_folds_air():
    line = "raise 200, raise 300, raise 400" + 5 * ", call"
    line += ", raise 100, raise 200, raise 300, raise 400"
    for hole, folding in {"As7d": 0, "9h8h": 0, "7s2d": 1}.items():
        assert kinds(hole, "AcQh4h", line, betting="limit")["fold"] == pytest.approx(folding), hole


def test_it_solves_the_river_once_two_are_left():
    three = "fold, fold, fold, call, call, check" + 6 * ", check"
    assert Nash().act(at("KhQd", "Ks9d7h4c2s", three)).label == "blueprint"
    two = at("KhQd", "Ks9d7h4c2s", f"{three}, raise 200, fold")
    assert Nash().act(two).label == "river solution"


def test_at_a_full_table_the_estimator_does_not_ask_for_its_range():
    assert match([BLUEPRINT, "2xrock"], hands=6, seed=1, workers=1).policies == ()
    assert match([BLUEPRINT, "rock"], hands=6, seed=1, workers=1).policies[0].used


BANDS = {  # VPIP, PFR, and the share of bets and raises after the flop
    "nit": ((0.07, 0.15), (0.05, 0.12), (0.2, 0.48)),
    "lag": ((0.28, 0.42), (0.21, 0.35), (0.53, 0.72)),
    "station": ((0.4, 0.6), (0, 0.07), (0.05, 0.25)),
    "maniac": ((0.62, 0.85), (0.55, 0.8), (0.72, 0.92)),
}


def test_each_sparring_partner_looks_like_its_name(tmp_path):
    db = tmp_path / "store.db"
    match([*BANDS, f"2x{BLUEPRINT}"], hands=900, sitting=150, seed=1, workers=1, db=db)
    rows = {row.name: row for row in players(db=db).players}
    for name, bands in BANDS.items():
        rates = rows[name].vpip, rows[name].pfr, rows[name].aggression
        assert all(low <= rate <= high for rate, (low, high) in zip(rates, bands, strict=True)), (
            name
        )


def test_a_table_of_itself_has_a_sound_players_rates(tmp_path):
    db = tmp_path / "store.db"
    match([f"6x{BLUEPRINT}"], hands=600, sitting=100, seed=1, workers=1, db=db)
    [everyone] = players(db=db).population
    assert 0.20 <= everyone.vpip <= 0.29
    assert 0.15 <= everyone.pfr <= 0.21


@pytest.mark.parametrize(
    "board", ["Kh8d3s", "9h8h3h", "7c7d7h7s", "AhKh4h4d", "Th9h8h2c2d", "Ah9h7h3h2h"]
)
def test_one_holes_policy_is_its_part_of_the_range_policy_on_any_board(board):
    checks = "check, check, " * (len(board) // 2 - 3)
    actions = f"raise 250, fold, call, {checks}bet 300"
    bot, free = Nash(resolve=False), [card for card in DECK if repr(card) not in board]
    for hole in zip(free, free[3:] + free[:3], strict=True):
        view = spot(hole, board=board, actions=actions, players=3)
        whole = bot.range_policy(view)
        for action, chance in bot.policy(view).items():
            assert chance == pytest.approx(whole[action][hole_index(*hole)])


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("bot", ["nash", "lag", "bullion-sim"])
def test_a_reason_never_calls_a_check_a_call(bot, players):
    view = at("7s7h", "Ks9d2c", "BTN raise 2.5bb, BB call", players)
    words = set(ask(bot, view).detail.split())
    assert "check" in words
    assert not words & {"call", "raise"}
