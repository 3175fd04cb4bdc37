import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import BitRules, BitView, IllegalActionError, InputError
from feltwork.games.bitpoker import BitRound, question_of


def played(*answers, cards=(4, 1)):
    game = BitRound(BitRules(), cards)
    for answer in answers:
        game.apply(answer)
    return game


@pytest.mark.parametrize(
    ("answers", "scores", "shown"),
    [
        pytest.param((30, 50, False), (-30, 30), False, id="declining pays one's own bet"),
        pytest.param((30, 50, True, 90, 60, False), (60, -60), False, id="second bets are totals"),
        pytest.param((30, 30, 40, 40), (40, -40), True, id="equal bets need no agreement"),
        pytest.param((200, 10, True), (200, -200), True, id="the maximum ends the betting"),
        pytest.param((10, 10, 10, 70, True), (70, -70), True, id="there are two betting rounds"),
    ],
)
def test_a_round_is_scored(answers, scores, shown):
    game = played(*answers)
    assert (game.turn, game.scores, game.shown) == (-1, scores, shown)


def test_equal_cards_score_nothing():
    assert played(200, 200, cards=(2, 2)).scores == (0, 0)


def test_bets_are_unseen_and_the_higher_bidder_never_learns_the_lower_bet():
    assert played(10).view() == played(200).view()
    assert played(90, 10, True).view() == played(90, 80, True).view()


def test_the_lower_bidder_is_asked_and_the_stake_becomes_the_minimum():
    game = played(30, 50)
    assert (game.turn, game.question, game.view().stake, game.view().own_bet) == (
        0,
        "agree",
        50,
        30,
    )
    game.apply(np.True_)
    assert (game.view().betting_round, game.view().min_stake) == (2, 50)


@pytest.mark.parametrize("bet", [9, 201, 50.0, "50", None, True])
def test_a_bet_must_be_a_whole_number_in_range(bet):
    with pytest.raises(IllegalActionError, match="from 10 to 200"):
        played(bet)


def test_agree_must_answer_yes_or_no():
    with pytest.raises(IllegalActionError, match="True or False, not None"):
        played(30, 50, None)


def test_rules_that_leave_no_card_or_stake_are_refused():
    for values in ({"max_card": -1}, {"min_stake": 201}, {"timeout": float("nan")}):
        with pytest.raises(InputError):
            BitRules(**values)


@given(st.randoms())
def test_every_round_ends_with_scores_that_cancel(rng):
    game = BitRound(BitRules(), (rng.randrange(5), rng.randrange(5)))
    for _ in range(6):
        if game.turn >= 0:
            view = game.view()
            bet = rng.randint(view.min_stake, view.max_stake)
            game.apply(bet if game.question == "bet" else rng.random() < 0.5)
    assert game.turn == -1
    assert sum(game.scores) == 0
    assert max(game.scores) <= 200


def test_a_view_takes_its_stakes_from_its_rules():
    view = BitView(card=4, rules=BitRules(min_stake=0, max_stake=50))
    assert (view.min_stake, view.max_stake) == (0, 50)
    assert BitView(card=4, betting_round=2, stake=30, own_bet=30).min_stake == 30


@given(st.randoms())
def test_the_question_follows_from_the_view(rng):
    game = BitRound(BitRules(min_stake=0, max_stake=4), (1, 2))
    while game.turn >= 0:
        view = game.view()
        assert question_of(view) == game.question
        game.apply(game.question == "agree" or rng.randint(view.min_stake, view.max_stake))
