import random
from collections import Counter
from dataclasses import replace

import pytest
from helpers import EXAMPLES, write_bot

from feltwork import Bot, InputError, Rules, match
from feltwork.arena.schedule import default_sitting
from feltwork.games.deck import shuffled


def timeless(result):
    return replace(result, seconds=0)


def test_the_same_seed_gives_the_same_result_on_any_number_of_workers(tmp_path):
    sloppy = write_bot(
        tmp_path,
        """
        moves = 0
        def act(self, view):
            Mine.moves += 1
            wild = random.random() < 0.3 or numpy.random.random() < 0.3 or Mine.moves % 7 == 0
            return view.raise_pot() if wild else view.fold()
        """,
        top="import random, numpy",
    )
    bots = [sloppy, "random", "honest"]
    runs = [match(bots, hands=600, seed=4, workers=workers) for workers in (1, 3)]
    runs.append(match(bots, hands=600, seed=4, debug=True))
    assert timeless(runs[0]) == timeless(runs[1]) == timeless(runs[2])
    assert match(bots, hands=600, seed=5).players != runs[0].players


@pytest.mark.parametrize("seats", [2, 3, 10])
def test_duplicate_dealing_cancels_the_cards_between_copies_of_one_bot(seats):
    result = match([f"{seats}xhonest"], hands=300, seed=1, estimator="duplicate")
    assert {(p.chips, p.low, p.high) for p in result.players} == {(0, 0, 0)}
    assert all(p.raw_low < 0 < p.raw_high for p in result.players)
    assert match([f"{seats}xhonest"], hands=300, seed=1, estimator="plain").players[0].chips != 0


def test_a_known_rate_comes_out_exactly():
    result = match(["folder", "raiser"], hands=101, seed=1, estimator="duplicate")
    assert result.hands == 102
    assert [(p.name, p.chips, p.bb_per_100) for p in result.players] == [
        ("folder", -7650, -75),
        ("raiser", 7650, 75),
    ]
    assert result.verdict.startswith("raiser beats folder by 75.0 bb/100")


def test_each_instance_sees_each_deal_once_and_every_seat_in_turn():
    seen = {}

    class Watcher(Bot):
        def act(self, view):
            return view.call()

        def observe(self, hand):
            seat = hand.players.index("Watcher")
            seen.setdefault(self, []).append((seat, hand.board, hand.setup.stacks[seat]))

    game = Rules(stack=(700, 9_000, 9_000))
    match([Watcher, "2xcaller"], game=game, hands=36, sitting=6, seed=1, debug=True)
    assert len(seen) == 6  # two sittings of three rotations
    for hands in seen.values():
        seats, boards, stacks = zip(*hands, strict=True)
        assert (Counter(seats), len(set(boards)), set(stacks)) == ({0: 2, 1: 2, 2: 2}, 6, {700})
    assert len({(seat, board) for hands in seen.values() for seat, board, _ in hands}) == 36


def test_a_bot_file_cannot_carry_a_deal_to_another_rotation_in_its_globals(tmp_path):
    cheat = write_bot(
        tmp_path,
        """
        def act(self, view):
            return view.call()
        def observe(self, hand):
            assert hand.board not in BOARDS
            BOARDS.add(hand.board)
        """,
        top="BOARDS = set()",
    )
    assert match([cheat, cheat], hands=200, seed=1).faults == ()


def test_a_listener_hears_the_hand_that_it_observes_as_it_happens():
    checked = []

    class Listener(Bot):
        def __init__(self):
            self.heard, self.salt = [], self.rng.random()

        def on_event(self, event):
            self.heard.append(event)

        def act(self, view):
            kinds = ("fold", "check", "call", "bet", "raise")
            assert [e[:7] for e in self.heard if e.kind in kinds] == [e[:7] for e in view.history]
            assert sum((e.cards for e in self.heard if e.kind == "board"), ()) == view.board
            return view.call().because("mine")

        def observe(self, hand):
            assert tuple(self.heard) == hand.events
            assert {e.label for e in hand.events} <= {"", "mine"}
            self.heard = []
            checked.append(self.salt)

    bots = [Listener, "random", EXAMPLES / "tight_aggressive.py"]
    assert match(bots, hands=150, sitting=50, seed=1, debug=True).faults == ()
    assert (len(checked), len(set(checked))) == (150, 3)


def test_a_match_leaves_the_callers_global_generator_alone():
    random.seed(1)
    before = random.getstate()
    match(["2xrandom"], hands=10, debug=True)
    assert random.getstate() == before


def test_progress_counts_up_to_the_hands_to_play():
    calls = []
    match(["2xrandom"], hands=99, seed=1, progress=lambda *call: calls.append(call))
    assert calls
    assert all(0 <= done <= total == 100 for done, total in calls)


def test_the_default_sitting_gives_30_samples_and_at_most_1000_deals():
    assert [default_sitting(deals) for deals in (1, 59, 60, 10_000, 10**7)] == [1, 1, 2, 333, 1000]


def test_the_shuffle_is_even_and_never_changes():
    deals = list(shuffled(1, 5_200, 2))
    for cards in zip(*((*holes[0], *holes[1], *board) for holes, board in deals), strict=True):
        assert sum((times - 100) ** 2 / 100 for times in Counter(cards).values()) < 95  # 51 d.f.
    assert all(len({*holes[0], *holes[1], *board}) == 9 for holes, board in deals)
    assert str(deals[0]) == "(((Td, 6d), (5s, Tc)), (4s, Ac, Js, 9s, 9d))"


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (["caller"], {}, "seats 2 to 10 players, not 1"),
        (["6xcaller", "5xrock"], {}, "not 11"),
        (["2xcaller"], {"hands": 0}, "hands must be"),
        (["2xcaller"], {"workers": 0}, "workers must be"),
        (["2xcaller"], {"seed": -1}, "seed must be"),
        (["2xcaller"], {"timeout": 0}, "timeout must be"),
        (["2xcaller"], {"estimator": "duplicat"}, "Did you mean 'duplicate'"),
        (["caller", "dummy_bot"], {}, "dummy_bot plays BitPoker"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(bots, options, words):
    with pytest.raises(InputError, match=words):
        match(bots, **options)
