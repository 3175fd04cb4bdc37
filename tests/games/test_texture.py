import pytest
from helpers import random_action, tables
from hypothesis import given
from hypothesis import strategies as st

from feltwork import InputError, Made, Texture, spot
from feltwork.cards import Category, category, evaluate, parse_cards
from feltwork.cards.card import DECK


def on(hole, board):
    checks = ", check, check" * (len(parse_cards(board)) - 3)
    return Texture(spot(hole, board=board, actions=f"call, check{checks}"))


@pytest.mark.parametrize(
    ("hole", "board", "made", "kicker"),
    [
        ("AsKd", "Qh7c2d", Made.NOTHING, 0),
        ("AsKd", "QhQc2d", Made.NOTHING, 0),
        ("AsKd", "QhQcQd", Made.NOTHING, 0),
        ("7s7d", "QhQc9d9s3h", Made.NOTHING, 0),
        ("As2d", "5h6c7d8s9h", Made.NOTHING, 0),
        ("AsKd", "5h5c5d5s", Made.NOTHING, 0),
        ("As2s", "Qh7c2d", Made.WEAK_PAIR, 14),
        ("9s9d", "Qh7c2d", Made.SECOND_PAIR, 0),
        ("Ks7d", "Qh7c2d", Made.SECOND_PAIR, 13),
        ("QsJd", "Qh7c2d", Made.TOP_PAIR, 11),
        ("AsQd", "Qh7c7d", Made.TOP_PAIR, 14),
        ("Qs2s", "Qh7c2d7h", Made.TOP_PAIR, 2),
        ("KsKd", "Qh7c2d", Made.OVERPAIR, 0),
        ("Qs7d", "Qh7c2d", Made.TWO_PAIR, 0),
        ("As7s", "Qh7c7d", Made.TRIPS, 14),
        ("7s7d", "Qh7c2d", Made.SET, 0),
        ("As2d", "3h4c5d", Made.STRAIGHT, 0),
        ("Ts2d", "5h6c7d8s9h", Made.STRAIGHT, 0),
        ("As2s", "Qs7s3s", Made.FLUSH, 0),
        ("QsQd", "Qh7c7d", Made.FULL_HOUSE, 0),
        ("7s7h", "Qh7c7d", Made.QUADS, 0),
        ("8s9s", "5s6s7s", Made.STRAIGHT_FLUSH, 0),
    ],
)
def test_the_made_hand_counts_only_what_the_hole_adds(hole, board, made, kicker):
    assert (on(hole, board).made, on(hole, board).kicker) == (made, kicker)


@pytest.mark.parametrize(
    ("hole", "board", "draws", "outs"),
    [
        ("AsKs", "Qs7s2d", "flush_draw", 9),
        ("9s8d", "7h6c2d", "open_ended", 8),
        ("9s7d", "Jh8c5d", "open_ended", 8),
        ("9s8d", "6h5c2d", "inside_draw", 4),
        ("AsKd", "QhJc2d", "inside_draw", 4),
        ("As2d", "3h4c9d", "inside_draw", 4),
        ("9s8s", "7s6s2d", "flush_draw open_ended", 15),
        ("AdKd", "Qs7s2s3s", "", 0),
        ("KsKd", "5h6c7d8s", "", 0),
        ("9s8s", "7s6s2dKhKc", "", 0),
    ],
)
def test_draws_need_a_hole_card_and_a_card_to_come(hole, board, draws, outs):
    texture = on(hole, board)
    found = [name for name in ("flush_draw", "open_ended", "inside_draw") if getattr(texture, name)]
    assert (found, texture.outs) == (draws.split(), outs)


@given(st.permutations(DECK[8:40]))
def test_on_the_flop_the_outs_are_the_cards_that_make_a_straight_or_a_flush(deck):
    cards, wanted = tuple(deck[:5]), (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
    texture = on(cards[:2], cards[2:])
    if texture.made < Made.STRAIGHT:
        hits = [c for c in DECK if c not in cards and category(evaluate((*cards, c))) in wanted]
        assert texture.outs == len(hits)


def test_the_board_scares_by_pairs_suits_runs_and_overcards():
    dry, wet = on("AsKd", "Qh7c2d"), on("9s9d", "QhJhThTc")
    assert (dry.paired_board, dry.flush_scare, dry.straight_scare) == (False, False, False)
    assert (wet.paired_board, wet.flush_scare, wet.straight_scare) == (True, True, True)
    assert (dry.overcards, dry.board_overcards, wet.overcards, wet.board_overcards) == (2, 0, 0, 3)
    assert on("Js2d", "As7s3s4s").higher_flush_cards == 2


def test_pot_odds_leave_out_the_chips_that_a_short_stack_cannot_win():
    view = spot("AsKs", stacks=[300, 10_000], actions="all-in")
    assert (Texture(view).pot_odds, Texture(view).effective_stack) == (200 / 600, 300)
    assert view.pot_odds < 0.02


def test_the_texture_follows_the_betting():
    limped = Texture(spot("AsKs", players=6, actions="call, fold, call"))
    assert (limped.to_act, limped.behind, limped.callers, limped.aggressor) == (2, 0, 2, None)
    before = "raise 300, call, call, check, check"
    flop = Texture(spot("AsKs", players=3, board="Qh7c2d", actions=before))
    assert (flop.to_act, flop.aggressor, flop.is_aggressor, flop.has_checked) == (0, 2, True, False)
    bet = Texture(spot("AsKs", players=3, board="Qh7c2d", actions=f"{before}, bet 400"))
    assert (bet.to_act, bet.behind, bet.is_aggressor, bet.has_checked) == (1, 2, False, True)


@given(tables())
def test_every_field_can_be_read_in_any_spot(drawn):
    table, rng = drawn
    while table.turn >= 0:
        view = table.view()
        fields = {name: getattr(Texture(view), name) for name in dir(Texture) if name[0] != "_"}
        assert view.pot_odds <= fields["pot_odds"] < 1
        assert fields["to_act"] <= fields["opponents"]
        table.apply(random_action(view, rng))


def test_a_texture_needs_a_view():
    with pytest.raises(InputError):
        Texture("AsKs")
