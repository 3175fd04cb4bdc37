import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import IllegalActionError
from feltwork.history.sites.acpc_gamedef import parse_gamedef
from feltwork.history.sites.acpc_notation import Move
from feltwork.net import acpc
from feltwork.net.acpc_dealer_hand import DealerHand

HOLDEM = "numRounds 4,numSuits 4,numRanks 13,numHoleCards 2,numBoardCards 0 3 1 1"
SHORT = "limit,numPlayers 2,stack 45 100,blind 10 5,raiseSize 10 10 20 20,firstPlayer 2 1 1 1"
UNEVEN = "nolimit,numPlayers 3,stack 290 1000 2000,blind 50 100 0,firstPlayer 3 1 1 1"
BOARD = "/2c3d7h/8s/9c"


def game(lines):
    return parse_gamedef(f"{lines},{HOLDEM}".split(","), tiny_stacks=True)


def read(lines, position, betting, cards):
    setup = game(lines)
    return acpc.read_state(
        f"MATCHSTATE:{position}:0:{betting}:{cards}", setup, "abc"[: len(setup.stacks)]
    )


def test_a_raise_that_our_engine_would_refuse_reaches_the_view():
    view = read(UNEVEN, 2, "r200r290r380", "||QdQh").table.view()
    assert (view.to_call, view.pot) == (180, 870)
    with pytest.raises(IllegalActionError, match="raise to 379 is not legal"):
        read(UNEVEN, 2, "r200r290r379", "||QdQh")


@pytest.mark.parametrize(
    ("betting", "cards", "won"),
    [
        ("rc/rrrc//", f"AsAh|KsKh{BOARD}", [45, -45]),
        ("rrc/rrrf", "AsAh|/2c3d7h", [50, -50]),  # an all-in for 45 "raises" a bet of 50
        ("rrc/rrrc//", f"KsKh|AsAh{BOARD}", [-45, 45]),
    ],
)
def test_the_score_is_the_dealers(betting, cards, won):
    state = read(SHORT, 0, betting, cards)
    assert (state.dealer.turn, state.winnings()) == (-1, won)


@given(st.lists(st.integers(10, 90), min_size=2, max_size=5), st.booleans(), st.integers(0, 999))
def test_the_engine_keeps_up_with_any_hand_that_the_dealer_allows(stacks, limit, seed):
    rng, blinds = random.Random(seed), [5, 10, 0, 0, 0][: len(stacks)]
    lines = f"numPlayers {len(stacks)},stack {' '.join(map(str, stacks))},raiseSize 10 10 20 20"
    hand = DealerHand(
        game(f"{'limit' if limit else 'nolimit'},{lines},blind {' '.join(map(str, blinds))}")
    )
    while hand.turn >= 0:
        owes = hand.spent[hand.turn] < max(hand.spent)
        letter = rng.choice("ccrrf" if owes else "cr")
        total = None if limit or letter != "r" else min(rng.randint(10, 120), stacks[hand.turn])
        with suppress(IllegalActionError):
            hand.play(hand.street, Move(letter, total))
    ranks, end = [rng.randint(1, 3) for _ in stacks], hand.states[-1]
    assert end.turn == -1
    if not limit:
        nets = [after - before for after, before in zip(end.settle(ranks), stacks, strict=True)]
        assert (hand.in_step, sum(hand.winnings(ranks))) == (True, 0)
        assert hand.winnings(ranks) == pytest.approx(nets, abs=len(stacks))
