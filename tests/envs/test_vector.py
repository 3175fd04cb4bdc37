from itertools import combinations

import numpy as np
import pytest
from helpers import open_actions
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import FeltworkError, IllegalActionError, InputError, Rules, deal, load_rules
from feltwork.cards.card import DECK
from feltwork.envs import Menu, VectorEnv, features
from feltwork.games.action import action_of
from feltwork.games.event import BOARD_CARDS, DECISIONS
from feltwork.games.table import Table


@st.composite
def options(draw):
    players = draw(st.integers(2, 10))
    rules = Rules(
        betting=draw(st.sampled_from(["nolimit", "potlimit", "limit"])),
        small_blind=draw(st.integers(0, 4)),
        big_blind=4,
        stack=tuple(draw(st.lists(st.integers(20, 200), min_size=players, max_size=players))),
        ante=draw(st.sampled_from([0, 0, 1, 3])),
        big_blind_ante=draw(st.sampled_from([0, 0, 4])),
        straddle=draw(st.sampled_from([0, 8])) if players > 2 else 0,
        min_raise=draw(st.sampled_from(["last", "blind"])),
        reopen=draw(st.sampled_from([None, "full", "any"])),
    )
    sizes = st.sampled_from(["min", 0.3, 0.5, 1, 2.5, "allin"])
    bots = draw(st.lists(st.sampled_from(["random", "caller"]), max_size=min(players - 1, 2)))
    return {
        "players": players,
        "game": rules,
        "seed": draw(st.integers(0, 2**32)),
        "menu": draw(st.lists(sizes, max_size=5)),
        "stack_range": draw(st.sampled_from([None, (0, 3), (1, 60)])),
        "move_button": draw(st.booleans()),
        "against": bots if draw(st.booleans()) else [],
    }


@settings(max_examples=40, deadline=None, derandomize=True)
@given(options())
def test_hands_replayed_through_a_table_give_the_same_rewards_and_observations(chosen):
    env, rng = VectorEnv(3, **chosen), np.random.default_rng(0)
    step, seen = env.reset(), [[] for _ in range(3)]
    for _ in range(30):
        actions = open_actions(step.masks, rng)
        for t in range(3):
            seen[t].append((step.observations[t], step.masks[t], step.seats[t], actions[t]))
        step = env.step(actions)
        assert not step.rewards[~step.done].any()
        for t in np.flatnonzero(step.done):
            hand, turns, seen[t] = env.last_hand(t), iter(seen[t]), []
            unseen = [card for card in DECK if card not in sum(hand.holes, hand.board)]
            table = Table(hand.setup, hand.players, hand.holes, (*hand.board, *unseen)[:5])
            for event in (event for event in hand.events if event.kind in DECISIONS):
                view = table.view()
                if event.player in env.names[: env.learners]:
                    observation, mask, player, action = next(turns)
                    assert env.names[player] == event.player
                    assert np.array_equal(features(view), observation)
                    assert 0 <= observation.min() <= observation.max() <= 1
                    assert np.array_equal(env.menu.mask(view), mask)
                    assert env.menu.action(view, action) == action_of(event)
                table.apply(action_of(event))
            assert next(turns, None) is None
            nets = np.subtract(table.finishing_stacks(), hand.setup.stacks) / 4
            by_player = [nets[hand.players.index(name)] for name in env.names]
            assert step.rewards[t].tolist() == by_player


def played(steps=30, **chosen):
    env, rng = VectorEnv(**{"tables": 16, "seed": 1, **chosen}), np.random.default_rng(0)
    found = [env.reset()]
    for _ in range(steps):
        found.append(env.step(open_actions(found[-1].masks, rng)))
    return env, found


def same(steps, others):
    pairs = zip(sum(steps, ()), sum(others, ()), strict=True)
    return all(np.array_equal(one, other) for one, other in pairs)


def test_a_step_has_the_documented_shapes_and_types():
    env, [step] = played(0, players=6)
    kinds = [(array.shape, array.dtype) for array in step]
    assert kinds == [
        ((16, 240), np.float32),
        ((16, 6), bool),
        ((16,), np.int64),
        ((16,), bool),
        ((16, 6), np.float32),
    ]
    assert step.seats.tolist() == [env.view(t).seat for t in range(16)] == [2] * 16


def test_a_seed_repeats_the_play_and_reset_can_give_one():
    env, steps = played(against=["random"])
    assert same(steps, played(against=["random"])[1])
    assert not same(steps, played(against=["random"], seed=2)[1])
    assert not same([env.reset()], steps[:1])
    assert same([env.reset(seed=1)], steps[:1])


def test_what_is_kept_of_an_observation_is_never_written_again():
    env, kept = VectorEnv(4, seed=1), []
    env.reset()
    for turn in range(40):
        part = env.step([1] * 4).observations[1:][0, :104]
        if turn % 5 == 0:
            kept.append((part, part.copy()))
    assert all(np.array_equal(*pair) for pair in kept)


def test_every_card_is_dealt_alike():
    holes = VectorEnv(26_000, seed=3).reset().observations[:, :52].sum(axis=0)
    assert ((holes - 1000) ** 2 / 1000).sum() < 90  # chi-squared, with 51 degrees of freedom


def test_random_stacks_fill_their_range():
    env, _ = played(0, tables=200, players=3, stack_range=(20, 50))
    stacks = np.array([env.view(t).setup.stacks for t in range(200)])
    assert 2000 <= stacks.min() < 2100 < 4900 < stacks.max() <= 5000


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([1, 1, 6, 1], IllegalActionError, "Table 2: There is no action 6"),
        ([1, -1, 1, 1], IllegalActionError, "Table 1: There is no action -1"),
        ([1, 1, 1, 10**30], IllegalActionError, "Table 3: There is no action"),
        ([1, 1, 1, 0], IllegalActionError, r"Table 3: Action 0 \(fold\) is masked. Open: 1 \("),
        ([1, 1.0, 1, 1], InputError, "Table 1: The action 1.0 is not an int"),
        ([1, 1, [1, 1], 1], InputError, "Table 2: The action"),
        ([1, None, 1, 1], InputError, "Table 1: The action None"),
        (np.ones(4, bool), InputError, "Table 0: The action True"),
        (np.ones(4), InputError, "Table 0: The action 1.0"),
        ([1, 1, 1], InputError, "table 3 has none"),
        ([1] * 5, InputError, "there is no table 4"),
        (np.ones((4, 1), int), InputError, r"shape \(4, 1\)"),
        (1, InputError, "each of 4 tables"),
    ],
)
def test_a_bad_action_names_its_table_and_changes_nothing(actions, error, message):
    envs = [VectorEnv(4, seed=1) for _ in range(2)]
    for env in envs:
        env.reset()
        env.step([1] * 4).masks[:] = True  # the env does not rely on the user's copy
    with pytest.raises(error, match=message):
        envs[0].step(actions)
    assert same(*([env.step(np.ones(4, np.uint8))] for env in envs))


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"tables": 0}, "tables must be"),
        ({"players": 11}, "players must be"),
        ({"players": 2, "against": ["2xrock"]}, "no seat for a learner"),
        ({"players": 3, "game": "holdem-high"}, "seats 2 players"),
        ({"stack_range": (50, 20)}, "most of stack_range"),
        ({"stack_range": 50}, "least, most"),
        ({"menu": ["fold"]}, "on every menu"),
        ({"menu": [-1]}, "above 0"),
        ({"against": ["bit-nash"]}, "plays BitPoker"),
        ({"game": load_rules(stack=50)}, "before a learner has a turn"),
    ],
)
def test_what_cannot_be_played_is_refused(chosen, message):
    with pytest.raises(InputError, match=message):
        VectorEnv(**chosen).reset()


def test_a_step_needs_a_reset():
    with pytest.raises(FeltworkError, match="Call reset first"):
        VectorEnv().step([1])


def test_all_in_ev_is_the_average_over_the_cards_to_come():
    env = VectorEnv(3, 3, load_rules(stack=(600, 1800, 3000)), 1, menu=["allin"], all_in_ev=True)
    env.reset()
    for action in (1, 1, 1, 2, 1, 1, 2, 1):  # all-ins on the flop and the turn, with a side pot
        step = env.step([action] * 3)
    for t in range(3):
        hand = env.last_hand(t)
        assert hand.events[-1].kind == "win"
        out, nets = hand.board[: BOARD_CARDS[2]], []
        for rest in combinations(set(DECK) - set(sum(hand.holes, out)), 1):
            state = deal(stacks=hand.setup.stacks, holes=hand.holes, board=out + rest)
            for decision in hand.decisions():
                state = state.apply(decision.action)
            nets.append(state.nets)
        assert step.rewards[t] == pytest.approx(np.mean(nets, axis=0) / 100, abs=0.01)


@pytest.mark.parametrize("checks", [0, 2])
def test_all_in_ev_keeps_the_cards_and_the_mean_and_cuts_the_variance(checks):
    rewards, observations = [], []
    for all_in_ev in (False, True):
        env = VectorEnv(3000, seed=1, menu=Menu(["allin"]), all_in_ev=all_in_ev)
        env.reset()
        for action in [1] * checks + [2, 1]:
            step = env.step([action] * 3000)
        assert step.rewards.sum(axis=1) == pytest.approx(0, abs=1e-3)
        rewards.append(step.rewards[:, 0])
        observations.append(step.observations)
    assert np.array_equal(*observations)
    luck = rewards[0] - rewards[1]
    assert abs(luck.mean()) < 3 * luck.std() / 3000**0.5
    assert abs(np.corrcoef(luck, rewards[1])[0, 1]) < 0.06
    assert rewards[1].var() < 0.5 * rewards[0].var()
