import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import Action, IllegalActionError, InputError, load_rules, spot
from feltwork.cards import parse_cards
from feltwork.games.engine import advance, opening
from feltwork.games.event import BOARD_CARDS
from feltwork.games.view import rebuild
from feltwork.games.words.write import say_line, say_move, say_spot

BOARD = "2c7d9hTs3c"
FLOP = "BTN raise 3bb, BB call"  # a pot of 650


@pytest.mark.parametrize(
    ("actions", "total"),
    [
        ("raise 2.5bb", 250),
        ("Opens to 2.25 BB", 225),
        ("r3x", 300),
        ("raise pot", 350),
        ("utg limps, CO raise 4bb, SB 3-bets 3x", 1200),
        ("raise 200, 3bet 50%", 475),
        ("HJ shoves", 10_000),
        (f"{FLOP}, bet 33%", 214),
        (f"{FLOP}, BTN bets 50% pot", 325),
        (f"{FLOP}, bet 1%", 100),
        (f"{FLOP}, bet 5000%", 9700),
    ],
)
def test_sizes_are_read_in_big_blinds_shares_and_multiples(actions, total):
    board = BOARD[:6] if actions.startswith(FLOP) else ""
    assert spot("AsKs", board=board, players=6, actions=actions).history[-1].to == total


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"actions": "raise 2.5"}, InputError, "write 2.5bb"),
        ({"actions": "raise 3"}, IllegalActionError, "write 3bb"),
        ({"actions": "raise 1.5bb"}, IllegalActionError, "between 2bb and 100bb"),
        ({"actions": "raise 0%"}, InputError, "above 0"),
        ({"actions": f"{FLOP}, bet 2x"}, InputError, "Action 3.*no bet to multiply"),
        ({"actions": "CO raise, BB raise, UTG call"}, IllegalActionError, "UTG has folded"),
        ({"actions": "CO shove", "position": "CO"}, IllegalActionError, "CO is all-in"),
        ({"position": "BB"}, IllegalActionError, "over before it is the turn of BB"),
        ({"position": "UTG+2"}, InputError, "UTG, HJ, CO, BTN, SB, BB"),
        ({"position": 3}, InputError, "no position 3"),
    ],
)
def test_a_move_that_cannot_be_meant_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        spot("AsKs", players=6, **arguments)


def test_a_check_is_not_called_a_call_nor_a_bet_a_raise():
    view = spot("AsKs", board=BOARD[:6], players=6, actions=FLOP)
    moves = [view.call(), view.fold(), view.raise_to(325), view.raise_to(view.max_raise)]
    assert [say_move(view, move) for move in moves] == ["check", "check", "bet 3.25bb", "all-in"]
    assert say_spot(view) == "BB with AsKs on 2c7d9h, after BTN raises to 3bb, BB calls"


@given(st.integers(2, 10), st.sampled_from([(50, 100), (15, 30), (1, 2)]), st.integers(0, 10**6))
def test_any_line_that_is_written_reads_back_the_same(players, blinds, seed):
    rules, rng = load_rules(small_blind=blinds[0], big_blind=blinds[1]), random.Random(seed)
    setup = rules.setup(rules.stacks(players))
    state, actions = opening(setup), []
    for _ in range(rng.randrange(25)):
        raises = [Action("raise", min(state.min_raise + 7, state.max_raise))] * state.can_raise
        action = rng.choice([Action("fold"), Action("call"), Action("call"), *raises])
        if advance(state, action).turn < 0:
            break
        state, actions = advance(state, action), [*actions, action]
    board = parse_cards(BOARD)[: BOARD_CARDS[state.street]]
    names = tuple(f"p{seat + 1}" for seat in range(players))
    view = rebuild(setup, names, parse_cards("AsKs"), board, actions)
    where = {"players": players, "game": rules, "position": view.position}
    assert spot("AsKs", board=board, actions=say_line(view), **where).history == view.history
