"""The engine beside pokerkit. docs/reference/hand-histories.md lists where they differ."""

import math
import random
from collections import Counter

import pytest
from helpers import deal, random_action
from phh_helpers import Scratch, phh, play_out, pokerkit_stacks
from pokerkit import HandHistory, parse_action

from feltwork import format_phh
from feltwork.cards.card import DECK, format_cards
from feltwork.games.setup import UNLIMITED
from feltwork.games.table import Table
from feltwork.history.phh.setup import standard_setup

BATCH_HANDS = 600
LIMIT = {"variant": "'FT'", "small_bet": 4, "big_bet": 8}


def random_table(rng):
    """A table under the rules of a plain PHH file, with stacks from one chip up."""
    seats = rng.choice([2, 2, 3, 3, 4, 6, 10])
    stacks = tuple(rng.randint(1, rng.choice([10, 40, 200, 200])) for _ in range(seats))
    blinds = ((2, 4, rng.choice([0, 0, 8]), rng.choice([0, 0, 0, -4])) + (0,) * seats)[:seats]
    trim = rng.random() < 0.5
    big_blind_ante = (0, 0 if trim else 4) + (0,) * (seats - 2)
    antes = rng.choice([(0,) * seats, (1,) * seats, (3,) * seats, big_blind_ante])
    setup = standard_setup(stacks, antes, blinds, rng.choice([(4,), (4,), (4, 8)]), trim)
    cards = tuple(rng.sample(DECK, 5 + 2 * seats))
    holes = [cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(seats)]
    return Table(setup, ("name",) * seats, holes, cards[:5])


def their_table(table):
    history = HandHistory.loads(format_phh(table.record_as([], None)))
    if (first := table.setup.first_to_act[0]) >= 2:  # pokerkit takes a post as a negative blind
        history.blinds_or_straddles[first:] = [-post for post in table.setup.blinds[first:]]
    state = history.create_state()
    for hole in table.holes:
        state.deal_hole(format_cards(hole))
    return state


def deal_on(theirs, board):
    while theirs.status and theirs.actor_index is None:
        if theirs.can_burn_card("??"):
            theirs.burn_card("??")
        elif theirs.can_deal_board():
            dealt = len(theirs.board_cards)
            theirs.deal_board(format_cards(board[dealt : max(3, dealt + 1)]))
        else:
            theirs.show_or_muck_hole_cards(True)


def after_a_short_all_in(table):
    """Whether someone is all-in on this street for less than a full bet or raise."""
    street, short = table.state.street, False
    size = table.setup.bets[street]
    price = 0 if street else max(table.states[0].bets)
    for event in table.events():
        if event.street == street and event.kind in ("bet", "raise"):
            short |= event.to - price < size
            size, price = max(size, event.to - price), event.to
    return short


def play_side_by_side(table, rng):
    """Compare each turn, price and raise range. Returns False if a listed rule parts the two."""
    theirs = their_table(table)
    deal_on(theirs, table.board)
    while table.turn >= 0:
        ours = table.state
        assert (ours.turn, ours.to_call) == (theirs.actor_index, theirs.checking_or_calling_amount)
        low = theirs.min_completion_betting_or_raising_to_amount or 0
        high = theirs.max_completion_betting_or_raising_to_amount or 0
        action = random_action(table.view(), rng)
        if (ours.min_raise, ours.max_raise) != (low, high):
            assert after_a_short_all_in(table)
            if action.kind == "raise" and not low <= action.amount <= high:
                return False
        if action.kind == "raise":
            theirs.complete_bet_or_raise_to(action.amount)
        elif action.kind == "fold" and ours.to_call:
            theirs.fold()
        else:
            theirs.check_or_call()
        table.apply(action)
        deal_on(theirs, table.board)
    assert not theirs.status
    # pokerkit splits pots with the same winners as one, which can move their odd chips.
    split = [len(pot.winners) for pot in table.record().pots if len(pot.winners) > 1]
    odd_chips = sum(ways - 1 for ways in split) if len(split) > 1 else 0
    assert table.finishing_stacks() == pytest.approx(tuple(theirs.stacks), abs=odd_chips, rel=0)
    return True


@pytest.mark.parametrize("batch", range(2))
def test_random_hands_with_uneven_stacks_agree_at_every_step(batch):
    agreed = Counter()
    for seed in range(batch * BATCH_HANDS, (batch + 1) * BATCH_HANDS):
        rng = random.Random(seed)
        agreed[play_side_by_side(random_table(rng), rng)] += 1
    assert agreed[True] > 0.98 * BATCH_HANDS


@pytest.mark.parametrize(
    "rules",
    [{}, {"betting": "limit"}, {"betting": "potlimit"}, {"ante": 1}, {"big_blind_ante": 2}],
    ids=str,
)
def test_pokerkit_replays_our_saved_hands_to_our_stacks(rules):
    rng = random.Random(1)
    for _ in range(40):
        seats = rng.randint(2, 10)
        cards = rng.sample(DECK, 5 + 2 * seats)
        straddle = rng.choice([0, 4]) if seats > 2 else 0
        table = deal([200] * seats, cards[5:], cards[:5], straddle=straddle, **rules)
        hand = play_out(table, rng)
        assert pokerkit_stacks(format_phh(hand)) == hand.finishing_stacks


def test_pokerkit_replays_our_unlimited_stacks():
    hand = play_out(deal([UNLIMITED] * 3, betting="limit"), random.Random(2))
    assert pokerkit_stacks(format_phh(hand)) == (math.inf,) * 3


def pokerkit_takes(text):
    history = HandHistory.loads(text)
    state = history.create_state()
    try:
        for action in history.actions:
            if action.startswith("d db"):
                state.burn_card("??")
            parse_action(state, action)
    except ValueError:
        return False
    return True


FLOP = "p3 cc, p1 cc, p2 cc, d db 2c7d9h"
SHORT_ALL_INS = "p4 cbr 16, p5 cbr 20, p1 cbr 22"
TRIM = {"ante_trimming_status": "true"}


@pytest.mark.parametrize(
    ("actions", "stacks", "fields", "legal"),
    [
        # An all-in under the minimum reopens nothing for those who have called or checked.
        ("p3 cc, p1 cbr 6, p2 cc, p3 cbr 10", (6, 99, 99), {}, False),
        (f"{FLOP}, p1 cc, p2 cbr 1, p3 cc, p1 cbr 5", (99, 5, 99), {}, False),
        # Short all-ins reopen the betting for whoever faces a full raise in all.
        (f"p3 cbr 12, {SHORT_ALL_INS}, p2 cc, p3 cbr 30", (22, 99, 99, 16, 20), {}, True),
        # In limit, half a bet reopens the betting, and less is completed to a full bet.
        ("p3 cbr 8, p1 cbr 10, p2 cc, p3 cbr 14", (10, 99, 99), LIMIT, True),
        ("p3 cbr 5, p1 cbr 8", (99, 99, 5), LIMIT, True),
        ("p3 cbr 5, p1 cbr 9", (99, 99, 5), LIMIT, False),
        # Heads-up, the button acts first even if the blinds are equal.
        ("p2 cbr 8", (99, 99), {"blinds_or_straddles": [4, 4]}, True),
        # The action starts left of a straddle even if that is short.
        ("p1 f", (99, 99, 99, 3), {"blinds_or_straddles": [2, 4, 0, 8]}, True),
        # An ante that nobody matches goes back before the blinds are posted.
        ("p2 cc, p1 cc, d db 2c7d9h, p1 cbr 4", (7, 99), {"antes": [0, 4], **TRIM}, False),
    ],
)
def test_where_we_differ_on_purpose(tmp_path, actions, stacks, fields, legal):
    fields = {"blinds_or_straddles": [2, 4], "min_bet": 4, **fields}
    text = phh(actions, stacks, "???? " * len(stacks), **fields)
    assert bool(Scratch(tmp_path).replay(f"{text}_rules = {{version = 1}}").hands) == legal
    assert pokerkit_takes(text) != legal
    if not legal and "antes" not in fields:  # a file that names no rules is followed all the same
        assert Scratch(tmp_path).replay(text).hands
