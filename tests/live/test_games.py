import json
import random

import pytest
from helpers import random_action

from feltwork import BitRules, InputError, Rules, TournamentRules, load_rules
from feltwork.live.bitpoker import BitGame
from feltwork.live.holdem import HoldemGame
from feltwork.live.roster import is_person, roster
from feltwork.live.standings import standings


def copied(game):
    return type(game).restore(json.loads(json.dumps(game.state())))


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (load_rules("holdem-high"), "ab"),
        (Rules(straddle=200, ante=10, stack=(900, 2_000, 50, 4_000)), "abcd"),
        (Rules(betting="limit", stack=500), "abc"),
        (TournamentRules(level_hands=2), "abcdefghij"),
    ],
)
def test_a_game_restored_at_any_step_is_the_same_and_ends_with_one_stack(rules, names):
    game, rng = HoldemGame(rules, names, seed=1), random.Random(1)
    chips, heard = sum(game.stacks), []
    while not game.over:
        again = copied(game)
        assert (again.table.events(), again.table.board) == (game.table.events(), game.table.board)
        game = again
        if game.table.turn >= 0:
            game.table.apply(random_action(game.table.view(), rng))
            continue
        before = {name: stack for name, stack in zip(names, game.stacks, strict=True) if stack}
        game.on_hand = heard.append
        hand = game.finish_hand()
        assert dict(zip(hand.players, hand.setup.stacks, strict=True)) == before
        assert heard[-1] is hand
    first, *others = standings(copied(game))
    assert (first.place, first.stack) == (1, chips)
    assert {other.stack for other in others} == {0}
    assert len({hand.id for hand in heard}) == game.hands


def test_a_restored_duel_keeps_its_cards_bets_and_score():
    game, rng = BitGame(BitRules(), "ab", seed=1, limit=30), random.Random(1)
    while not game.over:
        again = copied(game)
        assert (vars(again.round), again.score) == (vars(game.round), game.score)
        if game.round.turn < 0:
            game.finish_round()
        elif game.round.question == "bet":
            game.apply(rng.randint(game.round.view().min_stake, 200))
        else:
            game.apply(rng.random() < 0.7)
    assert [s.net for s in standings(game)] == [abs(game.score), -abs(game.score)]


def test_people_and_bots_keep_their_order_and_get_different_names():
    players = roster(["rock", "2xhuman", "2xcaller", "human,name=rock"])
    assert [p.name for p in players] == ["rock#2", "human", "human#2", "caller", "caller#2", "rock"]
    assert [is_person(p) for p in players] == [False, True, True, False, False, True]


@pytest.mark.parametrize("spec", ["human,name=", "human,nmae=Ann", "human,name=\x1b[2J", "0xhuman"])
def test_a_badly_named_person_is_refused(spec):
    with pytest.raises(InputError):
        roster([spec])
