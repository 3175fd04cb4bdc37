"""What the tests of hand histories share."""

import warnings
from functools import lru_cache

from helpers import random_action
from pokerkit import Card, HandHistory, StandardHighHand

from feltwork import Hand, Skipped, read_phh, replay

HAND = """\
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
actions = [
  'd dh p1 AsAh',  # it's 'Zoë'
  'd dh p2 ????',
  'd dh p3 7c2d',
  'p3 cbr 6',
  'p1 cc',
  'p2 f',
  'd db Kd9s4h', 'p1 cbr 10', 'p3 f',
]
players = ['Zoë', 'Ben', 'Cy']
"""
HAND_STACKS = (108, 98, 94)
CHECK_DOWN = "d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cc, p2 cc, d db 3c, p1 cc, p2 cc"


def phh(actions, /, stacks=(100, 100, 100), holes="", **fields):
    """A hand with blinds of 1/2. `actions` has commas between; a field is given as TOML."""
    dealt = [f"d dh p{seat + 1} {hole}" for seat, hole in enumerate(holes.split())]
    standard = {
        "variant": "'NT'",
        "antes": [0] * len(stacks),
        "blinds_or_straddles": [1, 2] + [0] * (len(stacks) - 2),
        "min_bet": 2,
        "starting_stacks": f"[{', '.join(map(str, stacks))}]",
        "actions": dealt + (actions.split(", ") if actions else []),
    }
    lines = (standard | fields).items()
    return "".join(f"{key} = {value}\n" for key, value in lines if value is not None)


def phhs(*hands):
    return "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, start=1))


class Scratch:
    """One file, written anew for each text that is read from it."""

    def __init__(self, folder):
        self.path = folder / "hands.phhs"

    def save(self, text):
        self.path.write_bytes(text.encode() if isinstance(text, str) else text)
        return self.path

    def replay(self, text):
        return replay(self.save(text))

    def replayed(self, text):
        result = self.replay(text)
        assert not result.skipped
        (hand,) = result.hands
        return hand

    def stacks(self, text):
        hand = self.replayed(text)
        assert hand.finished
        return hand.finishing_stacks

    def hand(self, text):
        (hand,) = read_phh(self.save(text))
        assert isinstance(hand, Hand), hand
        return hand

    def skip(self, text):
        (skipped,) = read_phh(self.save(text))
        assert isinstance(skipped, Skipped)
        return skipped


def play_out(table, rng):
    while table.turn >= 0:
        table.apply(random_action(table.view(), rng))
    return table.record()


def _rank_once():
    """pokerkit ranks each hand many times at a showdown, which was most of these tests' time."""
    ranked = lru_cache(64)(StandardHighHand.from_game)
    StandardHighHand.from_game = staticmethod(
        lambda hole, board=(): ranked(Card.clean(hole), Card.clean(board))
    )


_rank_once()


def pokerkit_stacks(text):
    """Where pokerkit ends, having taken each action as written and made none up."""
    history = HandHistory.loads(text)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        *_, state = history
    assert not state.status
    moves = ("Folding", "CheckingOrCalling", "CompletionBettingOrRaisingTo")
    taken = sum(type(operation).__name__ in moves for operation in state.operations)
    assert taken == sum(action.split()[1] in ("f", "cc", "cbr") for action in history.actions)
    return tuple(state.stacks)
