import numpy as np
import pytest
from helpers import open_actions

from feltwork import BatchBot, Bot, FeltworkError, IllegalActionError, Nash, ask
from feltwork.envs import VectorEnv


def play(env, steps):
    step, rng, rewards = env.reset(), np.random.default_rng(0), 0
    for _ in range(steps):
        step = env.step(open_actions(step.masks, rng))
        assert step.seats.max() < env.learners
        rewards += step.rewards.sum(axis=0)
    return rewards


def test_hands_that_the_learner_does_not_play_count_only_in_the_winnings():
    env = VectorEnv(2, against=["folder"], seed=1)
    env.reset()
    for _ in range(10):
        step = env.step([5, 5])
        assert step.done.all()
        assert step.rewards.tolist() == [[1, -1]] * 2
    walks = env.hands - 20
    assert walks in (20, 21, 22)
    assert env.winnings.tolist() == [20 + walks / 2, -20 - walks / 2]


def test_each_table_has_its_own_instance_that_hears_its_hands_and_no_hidden_card():
    bots = []

    class Listener(Bot):
        def __init__(self):
            self.events, self.hands = [], []
            bots.append(self)

        def act(self, view):
            moves = [event for event in self.events if event.kind in ("call", "check", "raise")]
            assert moves == [e for e in view.history if e.kind in ("call", "check", "raise")]
            return view.call()

        def on_event(self, event):
            assert event.kind != "hole" or bool(event.cards) == (event.player == "Listener")
            self.events.append(event)

        def observe(self, hand):
            assert tuple(self.events) == hand.events
            self.events = []
            self.hands.append(hand)

    env = VectorEnv(4, 4, against=[Listener, "random"], seed=1)
    play(env, 30)
    assert len(bots) == 4
    hands = [hand for bot in bots for hand in bot.hands]
    assert len(hands) == env.hands
    won = sum(hand.nets[hand.players.index("Listener")] for hand in hands)
    assert won / 100 == pytest.approx(env.winnings[2])
    assert {hand.players.index("Listener") for hand in hands} == {0, 1, 2, 3}


def test_a_batch_bot_is_asked_for_many_tables_at_once():
    sizes = []

    class Calls(BatchBot):
        menu = ()

        def decide(self, observations, masks):
            sizes.append(masks.shape)
            return np.ones(len(masks), int)

    batched = play(VectorEnv(64, against=[Calls], seed=1), 20)
    assert np.array_equal(batched, play(VectorEnv(64, against=["caller"], seed=1), 20))
    assert max(sizes) > (30, 2)


def moves_of_bots(env, steps):
    step, rng = env.reset(), np.random.default_rng(0)
    for _ in range(steps):
        step = env.step(open_actions(step.masks, rng))
        for table in np.flatnonzero(step.done):
            yield from (d for d in env.last_hand(table).decisions() if d.player != "p1")


def test_each_bot_plays_its_own_seat():
    made = list(moves_of_bots(VectorEnv(8, against=["rock", "honest"], seed=1), 20))
    assert len(made) > 100
    assert all(ask(each.player, each.view) == each.action for each in made)


def test_a_bots_error_says_whose_it_is_and_asks_for_a_reset():
    class Wild(Bot):
        def act(self, view):
            return view.raise_to(1) if view.board else 1 / view.to_call and view.call()

    env = VectorEnv(1, against=[Wild], seed=1)
    with pytest.raises(IllegalActionError, match="Wild, at table 0: A raise to 1 is too small"):
        env.reset(), env.step([1]), env.step([1])
    with pytest.raises(FeltworkError, match="Call reset"):
        env.step([1])
    with pytest.raises(ZeroDivisionError, match="the bot Wild, at table 0"):
        env.reset(), env.step([1])


@pytest.mark.parametrize(
    ("players", "options"),
    [(6, {}), (3, {"game": "limit"}), (9, {"stack_range": (30, 150)})],
)
def test_nash_plays_its_policy_with_no_call_to_python(players, options, monkeypatch):
    monkeypatch.setattr(Nash, "act", lambda *_: pytest.fail("Python was asked"))
    env = VectorEnv(8, against=[f"{players - 1}xnash,resolve=false"], seed=1, **options)
    nash, surprise, variance = Nash(resolve=False), 0, 0
    for decision in moves_of_bots(env, 25):
        policy = nash.policy(decision.view)
        assert decision.action in policy
        likeliest = max(policy, key=policy.get)
        surprise += (decision.action == likeliest) - policy[likeliest]
        variance += policy[likeliest] * (1 - policy[likeliest])
    assert variance > 10
    assert abs(surprise) < 4 * variance**0.5


def test_nash_that_solves_is_asked_in_python_from_the_turn_on(monkeypatch):
    streets = set()
    monkeypatch.setattr(Nash, "act", lambda _, view: streets.add(view.street) or view.call())
    env = VectorEnv(32, against=["2xnash"], seed=1)
    env.reset()
    for _ in range(10):
        env.step([1] * 32)
    assert streets == {2, 3}
