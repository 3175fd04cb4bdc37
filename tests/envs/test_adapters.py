import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from feltwork import FeltworkError, IllegalActionError, InputError
from feltwork.envs import features, gym_env, pettingzoo_env

# PettingZoo warns of any observation that is a dict, though its own card games have them.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    "options",
    [{"players": 2}, {"players": 6, "game": "limit"}, {"players": 4, "against": ["rock"]}],
)
def test_pettingzoos_own_tests_pass(options):
    api_test(pettingzoo_env(**options), num_cycles=200)
    seed_test(lambda: pettingzoo_env(**options), num_cycles=50)


@pytest.mark.parametrize("against", [["nash"], ["2xrandom", "honest"]])
def test_gymnasiums_own_check_passes(against):
    env = gym_env(against=against)
    check_env(env)
    assert env.observation_space.shape == (240,)


def test_an_agent_is_paid_its_hands_net_and_sees_only_its_own_view():
    env = pettingzoo_env(players=3)
    env.reset(seed=1)
    for _ in range(3):
        paid = {}
        for agent in env.agent_iter():
            seen, reward, over, *_ = env.last()
            if over:
                paid[agent] = reward
            else:
                assert np.array_equal(seen["observation"], features(env.table.view(0)))
                others = [env.observe(other) for other in env.agents if other != agent]
                assert not any(other["action_mask"].any() for other in others)
                assert not any(o["observation"][:52] @ seen["observation"][:52] for o in others)
            env.step(None if over else 1)
        hand = env.table.last_hand(0)
        nets = zip(hand.players, hand.nets, strict=True)
        assert paid == {f"player_{int(name[1]) - 1}": net / 100 for name, net in nets}
        assert "wins" in env.render()
        env.reset()


def test_only_gym_turns_a_masked_action_into_a_check_or_a_fold():
    zoo = pettingzoo_env()
    zoo.reset(seed=1)
    zoo.step(1)
    with pytest.raises(IllegalActionError, match="masked"):
        zoo.step(0)

    env = gym_env(["caller"])
    env.reset(seed=1)  # the learner has the big blind, and nothing to call
    *_, over, _, info = env.step(0)
    assert (over, info["masked_action"]) == (False, True)
    assert not env.step(np.array(1))[-1]["masked_action"]
    with pytest.raises(IllegalActionError, match="no action 9"):
        env.step(9)

    env = gym_env(["shover"])
    env.reset(seed=1)
    observation, reward, over, _, info = env.step(3)
    assert (reward, over, info["masked_action"], observation.any()) == (-1, True, True, False)
    with pytest.raises(FeltworkError, match="Call reset"):
        env.step(1)


def test_gym_seats_one_learner():
    with pytest.raises(InputError, match="needs 5 bots"):
        gym_env(["rock"], players=6)
