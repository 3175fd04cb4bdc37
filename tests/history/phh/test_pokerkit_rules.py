import random
import warnings

from phh_helpers import phh, phhs
from pokerkit import Automation, FixedLimitTexasHoldem, HandHistory, NoLimitTexasHoldem

from feltwork.models.decisions import decisions


def test_a_short_all_in_that_is_the_street_s_first_raise_reopens_the_betting(file):
    hand = file.hand(phh("p3 cc, p1 cc, p2 cbr 3, p3 cbr 8, p1 f", (100, 3, 100)))
    assert [event.to for _, event in decisions(hand) if event.kind == "raise"] == [3, 8]


def test_a_raise_that_nobody_can_call_is_a_call(file):
    hand = file.hand(phh("p2 cbr 30, p1 cbr 100", (100, 30)))
    assert [(event.kind, event.to) for _, event in decisions(hand)] == [("raise", 30), ("call", 30)]


def test_an_ante_that_is_trimmed_goes_back_too_late_to_pay_the_blind(file):
    text = phh("p3 f, p1 f", (100, 11, 100), antes=[0, 10, 0], ante_trimming_status="true")
    assert file.hand(text).setup.blinds == (1, 1, 0)


def written_by_pokerkit(rng):
    seats, trim = rng.randint(2, 9), rng.random() < 0.5
    blinds = rng.choice([(5, 10), (10, 10), (5, 10, 20)])[:seats]
    rules = (tuple(Automation), trim, rng.choice([0, 3, {1: 10}]), blinds, 10)
    game = NoLimitTexasHoldem(*rules) if rng.random() < 0.6 else FixedLimitTexasHoldem(*rules, 20)
    state = game([rng.randint(1, rng.choice([25, 200])) for _ in range(seats)], seats)
    while state.status:
        if rng.random() < 0.4 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.choice([least, most, rng.randint(least, most)]))
        elif rng.random() < 0.2 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state, ante_trimming_status=trim).dumps(), state.stacks


def test_random_hands_of_pokerkit_replay_to_its_stacks_but_for_odd_chips(file):
    random.seed(1)  # pokerkit shuffles with the global generator
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        texts, stacks = zip(*(written_by_pokerkit(random) for _ in range(200)), strict=True)
    result = file.replay(phhs(*texts))
    assert result.skipped == ()
    for hand, theirs in zip(result.hands, stacks, strict=True):
        assert max(abs(a - b) for a, b in zip(hand.finishing_stacks, theirs, strict=True)) <= 2
