import pickle
import random

import pytest
from helpers import call_down, play, random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import InputError, Stage, TournamentRules, spot
from feltwork.cards.card import DECK, parse_cards
from feltwork.games.tournament import Tournament

# Chair 0 has the best hand, and so on down.
HOLES = [parse_cards(hole) for hole in ("AsAh", "KsKh", "QsQh", "TsTh", "8s8h")]
BOARD = parse_cards("2c7d9hJs3c")


def game_of(stacks, **rules):
    game = Tournament.start(TournamentRules(**rules), "abcde"[: len(stacks)])
    game.stacks = list(stacks)
    return game


def all_in(game):
    table, chairs = game.deal(HOLES, BOARD)
    while table.turn >= 0:
        play(table, table.view().max_raise or "c")
    return game.settle(table, chairs)


def big_blind_of(table):
    return table.names[table.setup.blinds.index(table.setup.big_blind)]


@pytest.mark.parametrize(
    ("stacks", "order"), [([500] * 3 + [15], "dabcab"), ([500, 500, 15], "cabab")]
)
def test_when_the_big_blind_busts_nobody_skips_or_repeats_it(stacks, order):
    game, posted = game_of(stacks), ""
    game.last_big_blind = len(stacks) - 2
    for _ in order:
        table, chairs = game.deal(HOLES, BOARD)
        posted += big_blind_of(table)
        game.settle(call_down(table), chairs)
    assert posted == order


@pytest.mark.parametrize(("last_big_blind", "order"), [(2, "abab"), (0, "baba")])
def test_going_heads_up_nobody_pays_the_big_blind_twice(last_big_blind, order):
    game, posted = game_of([500, 500, 5]), ""
    game.last_big_blind = last_big_blind
    for _ in order:
        table, chairs = game.deal(HOLES, BOARD)
        posted += big_blind_of(table)
        game.settle(call_down(table), chairs)
    assert (posted, game.busted) == (order, [[2]])


def test_of_two_who_bust_in_one_hand_the_bigger_stack_places_higher():
    game = game_of([2_000, 400, 600], prizes=(50, 30, 20))
    assert sorted(all_in(game)) == [1, 2]
    assert (game.standings(), game.winnings()) == ([[0], [2], [1]], [7.5, 3.0, 4.5])


def test_equal_stacks_that_bust_in_one_hand_share_the_prizes():
    game = game_of([2_000, 700, 900, 700, 700])
    all_in(game)
    assert game.standings() == [[0], [2], [1, 3, 4]]
    assert game.winnings() == pytest.approx([12.5, 5 / 3, 7.5, 5 / 3, 5 / 3])


def test_a_disqualified_player_places_below_those_who_busted_before():
    game = game_of([1_000, 1_000, 1_000, 5])
    table, chairs = game.deal(HOLES, BOARD)
    game.settle(call_down(table), chairs)
    game.disqualify(0)
    assert (game.standings(), game.over) == ([[1, 2], [3], [0]], False)


def test_the_blinds_and_antes_double_every_ten_hands_up_to_the_top():
    game, seen = game_of([1_000] * 3, ante=2), []
    for game.hands in (0, 9, 10, 59, 60, 150):
        table, _ = game.deal(HOLES, BOARD)
        seen.append((game.level, *table.setup.blinds[:2], table.setup.antes[0]))
    assert seen[:3] == [(1, 10, 20, 2), (1, 10, 20, 2), (2, 20, 40, 4)]
    assert seen[3:] == [(6, 320, 640, 64), (7, 640, 1280, 128), (7, 640, 1280, 128)]
    slow = TournamentRules(growth=1.5, max_big_blind=50)
    assert [level.big_blind for level in slow.levels] == [20, 30, 45, 50]


def test_the_winner_takes_all_with_fewer_than_five_entrants():
    assert [TournamentRules().payouts(n) for n in (4, 5)] == [(20,), (12.5, 7.5, 5)]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"prizes": (50, 30, 10)}, "add up to 100 percent, not 90"),
        ({"prizes": (120, -20)}, "from 0 to 100"),
        ({"prizes": (float("nan"),)}, "from 0 to 100"),
        ({"prizes": (20, 80)}, "first place down"),
        ({"prizes": "50/50"}, "percentages"),
        ({"prizes": (40, 30, 20, 10)}, "4 prizes for 3 players"),
        ({"buy_in": 0}, "buy_in"),
        ({"fee": -1}, "fee"),
        ({"growth": 1}, "growth"),
        ({"level_hands": 0}, "level_hands"),
        ({"max_big_blind": 10}, "max_big_blind"),
        ({"small_blind": 30}, "small_blind"),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, words):
    with pytest.raises(InputError, match=words):
        game_of([1_000] * 3, **rules)


@settings(max_examples=30)
@given(st.integers(2, 10), st.integers(0, 2**32), st.sampled_from([0, 7]), st.sampled_from([0, 20]))
def test_any_game_keeps_its_chips_and_moves_the_big_blind(seats, seed, ante, shared_ante):
    rng = random.Random(seed)
    rules = TournamentRules(level_hands=3, ante=ante, big_blind_ante=shared_ante)
    game, due = Tournament.start(rules, list(map(str, range(seats)))), 1
    while not game.over:
        cards = rng.sample(DECK, 25)
        table, chairs = game.deal(list(zip(cards[5::2], cards[6::2], strict=True)), (*cards[:5],))
        while not game.stacks[due % seats]:
            due += 1
        assert big_blind_of(table) == str(due % seats)
        due += 1
        while table.turn >= 0:
            play_on = random_action(table.view(), rng) if rng.random() < 0.3 else None
            table.apply(play_on or table.view().fold())
        game.settle(table, chairs)
        assert sum(game.stacks) == seats * 1_000
    assert sum(game.winnings()) == pytest.approx(5 * seats)


def test_a_view_tells_the_stage_also_after_pickling_and_none_in_a_match():
    view = spot("AsKs", game="sng", level=3, stacks=[500, 7_000, 2_500], actions="raise 200")
    stage = Stage(level=3, prizes=(25, 15, 10), players_left=3, entrants=10, starting_stack=1_000)
    assert (view.tournament, view.big_blind, view.stacks) == (stage, 80, (460, 6_920, 2_300))
    assert pickle.loads(pickle.dumps(view)).tournament == stage
    assert spot("AsKs", stacks=[300, 900]).tournament is None


@pytest.mark.parametrize(
    "arguments",
    [
        {"actions": 5},
        {"actions": None},
        {"actions": ["call", 3]},
        {"board": 7},
        {"players": "3"},
        {"game": 3},
        {"stacks": "100/200"},
        {"stacks": [100, 2.5]},
        {"stacks": [100, 200], "players": 3},
        {"level": 2},
        {"game": "sng", "level": 8},
        {"game": "sng", "players": 6, "entrants": 5},
    ],
)
def test_spot_refuses_wrong_arguments(arguments):
    with pytest.raises(InputError):
        spot("AsKs", **arguments)
