import json
import os
import random
import sys
import time
from dataclasses import replace

import cloudpickle
import numpy as np
import pytest

from feltwork import Bot, Limits, Nash, compare, match
from feltwork.arena.tally import Tally
from feltwork.cards.holes import HOLE_CARDS, HOLES, hole_index
from feltwork.stats.aivat import policy_estimator

HEIGHTS = (HOLE_CARDS // 4).sum(axis=1) / 24


class Mixer(Bot):
    """Raises before the flop, and stays in after it, more often with high cards."""

    def chances(self, view):
        if not view.board and not view.raises:
            return {view.raise_pot(3): HEIGHTS * 0.8, view.call(): 1 - HEIGHTS * 0.8}
        if view.to_call:
            return {view.call(): 0.3 + HEIGHTS * 0.7, view.fold(): 0.7 - HEIGHTS * 0.7}
        return {view.call(): np.ones(len(HOLES))}

    def own(self, view):
        return {move: p[hole_index(*view.hole)] for move, p in self.chances(view).items()}

    def act(self, view):
        chances = self.own(view)
        return self.rng.choices(list(chances), list(chances.values()))[0]


class OneHole(Mixer):
    policy = Mixer.own


class Open(OneHole):
    range_policy = Mixer.chances


@pytest.fixture(autouse=True)
def sent_whole():
    """An isolated bot's process cannot import this file."""
    cloudpickle.register_pickle_by_value(module := sys.modules[__name__])
    yield
    cloudpickle.unregister_pickle_by_value(module)


def run(bot, rival="honest", **settings):
    settings = {"hands": 120, "sitting": 20, "seed": 1, "debug": True, **settings}
    return match([bot, rival], **settings)


def scores(result):
    return [replace(player, name="") for player in result.players]


def liar(**methods):
    return type("Liar", (Mixer,), methods)


def test_stating_a_policy_narrows_the_interval_and_leaves_the_play_alone():
    blind, dice, whole = (run(bot, "caller", hands=300) for bot in (Mixer, OneHole, Open))
    assert blind.players[0].chips == dice.players[0].chips == whole.players[0].chips
    assert blind.policies == ()
    assert [(use.method, use.used) for use in dice.policies + whole.policies] == [
        ("policy", True),
        ("range_policy", True),
    ]
    assert whole.players[0].variance_ratio > 1.5 * blind.players[0].variance_ratio


def test_where_a_bots_dice_are_the_only_luck_its_policy_takes_nearly_all_out():
    class Coin(Bot):
        def policy(self, view):
            return {view.fold(): 0.5, view.raise_pot(): 0.5}

        def act(self, view):
            return self.rng.choice(list(self.policy(view)))

    coin = run(Coin, "folder", hands=2_000, sitting=50).players[0]
    assert coin.low < (50 + (100 - 50) / 2) / 2 < coin.high
    assert coin.variance_ratio > 5


def same_for_every_hole(self, view):
    return {move: np.full(len(HOLES), p) for move, p in self.own(view).items()}


def halves(self, view):
    return dict.fromkeys(moves := self.own(view), 1 / len(moves))


@pytest.mark.parametrize(
    ("methods", "reason"),
    [
        ({"policy": lambda self, view: {view.call(): 1}}, "gives no chance"),
        ({"policy": lambda self, view: view.call()}, "must map each action"),
        ({"policy": lambda self, view: {view.call(): 0.5}}, "adding up to 1"),
        ({"policy": lambda self, view: {view.call(): float("nan")}}, "adding up to 1"),
        ({"policy": lambda self, view: {view.call(): 2, view.raise_pot(): -1}}, "adding up"),
        ({"policy": lambda self, view: {view.raise_to(1): 1}}, "too small"),
        ({"policy": lambda self, view: {"call": 1}}, "not an action"),
        ({"policy": lambda self, state, mask: None}, "TypeError"),
        ({"policy": lambda self, view: sys.exit()}, "exited"),
        ({"range_policy": Mixer.own}, "1,326 chances"),
        ({"policy": halves, "range_policy": Mixer.chances}, "differ"),
        ({"policy": Mixer.own, "range_policy": same_for_every_hole}, "differ"),
    ],
)
def test_a_bot_whose_policy_fails_or_belies_it_gets_the_result_of_a_black_box(methods, reason):
    result = run(liar(**methods), hands=40)
    [use] = result.policies
    assert (use.used, reason in use.reason, result.faults) == (False, True, ())
    assert scores(result) == scores(run(Mixer, hands=40))


def test_frequencies_that_drift_take_every_earlier_correction_back():
    def too_meek(self, view):
        chances = self.own(view)
        return {move: (p + 2 * (move == view.call())) / 3 for move, p in chances.items()}

    bot = liar(policy=too_meek)
    assert run(bot, hands=40).policies[0].used
    result = run(bot, hands=400)
    assert result.policies[0].reason == policy_estimator.DRIFTED
    assert scores(result) == scores(run(Mixer, hands=400))


def test_policies_that_shift_the_result_are_dropped_though_no_other_test_sees_it(monkeypatch):
    class Caller(Bot):
        def act(self, view):
            return view.call()

    class Modest(Caller):
        def range_policy(self, view):
            calls = np.where(HEIGHTS > 0.9, 1.0, 1e-9) if view.to_call else np.ones(len(HOLES))
            return {view.call(): calls} | ({view.fold(): 1 - calls} if view.to_call else {})

    monkeypatch.setattr(policy_estimator, "drifts", lambda sums: False)
    result = run(Modest, "shover", hands=800, sitting=50)
    assert result.policies[0].reason == policy_estimator.SHIFTED
    assert scores(result) == scores(run(Caller, "shover", hands=800, sitting=50))


@pytest.mark.parametrize("isolate", [False, True])
def test_a_subclass_of_nash_that_overrides_only_act_is_a_black_box(isolate):
    class Tweaked(Nash):
        def act(self, view):
            return view.call()

    result = run(Tweaked, hands=8, debug=False, workers=1, isolate=isolate)
    assert "inherits" in result.policies[0].reason
    assert scores(result) == scores(run("caller", hands=8))


def test_an_honest_bot_stays_believed_beside_one_that_is_caught():
    result = run(liar(policy=lambda self, view: {view.call(): 1}), Open)
    assert [use.used for use in result.policies] == [False, True]
    assert scores(result) == scores(run(Mixer, Open))


def test_a_policy_that_rolls_dice_or_changes_the_bot_does_not_change_its_play():
    class Fidget(Mixer):
        asked = 0

        def act(self, view):
            return view.fold() if self.asked or random.random() < 1e-3 else super().act(view)

    class Stating(Fidget):
        def policy(self, view):
            self.asked += 1 + self.rng.random() + random.random() + view.equity()
            return self.own(view)

    class Global(Bot):
        def act(self, view):
            return random.choice([view.call(), view.raise_pot()])

    assert run(Stating, Global).players[0].chips == run(Fidget, Global).players[0].chips


def test_the_copy_that_answers_has_heard_all_that_the_bot_has():
    class Learner(Bot):
        heard = hands = 0

        def on_event(self, event):
            self.heard += 1 + len(event.cards)

        def observe(self, hand):
            self.hands += 1

        def policy(self, view):
            return {view.raise_pot((self.heard + self.hands) % 3 / 4): 1}

        def act(self, view):
            return next(iter(self.policy(view)))

    assert run(Learner, hands=40).policies[0].used


@pytest.mark.parametrize("isolate", [False, Limits(time_bank=60)])
@pytest.mark.parametrize("end", [lambda: time.sleep(60), lambda: os._exit(3)])
def test_a_policy_that_hangs_or_ends_its_process_is_no_fault(end, isolate):
    bot = liar(policy=lambda self, view: end())
    result = run(bot, hands=8, debug=False, workers=1, timeout=2, isolate=isolate)
    assert (result.faults, result.policies[0].used) == ((), False)
    assert scores(result) == scores(run(Mixer, hands=8))


def test_a_fault_that_is_forgiven_ends_the_trust():
    class Clumsy(Open):
        policy = Open.policy

        def act(self, view):
            return None if view.street == 3 else super().act(view)

    assert "fault" in run(Clumsy, "caller", hands=20, on_fault="fold").policies[0].reason


def test_workers_isolation_and_a_resume_give_one_result(tmp_path, monkeypatch):
    def late_liar(self, view):
        return (
            {view.call(): 1}
            if {card // 4 for card in view.hole} in ({12, 11}, {12, 10})
            else self.own(view)
        )

    def play(**settings):
        settings = {"hands": 120, "sitting": 20, "debug": False, "workers": 1, **settings}
        return replace(run(liar(policy=late_liar), Open, **settings), seconds=0)

    def stop_at_the_second(self, sitting, add=Tally.add):
        if sitting.index == 1:
            raise KeyboardInterrupt
        return add(self, sitting)

    one = play()
    assert (one.policies[0].hand > 40, one.policies[1].used) == (True, True)
    assert one == play(workers=3) == play(isolate=True)
    with monkeypatch.context() as patch:
        patch.setattr(Tally, "add", stop_at_the_second)
        with pytest.raises(KeyboardInterrupt):
            play(state=tmp_path / "run")
    assert one == play(state=tmp_path / "run", resume=True)


def test_at_a_fuller_table_the_estimates_add_up_to_zero():
    result = match([Open, Open, Open, OneHole, "honest"], hands=50, sitting=5, seed=1, debug=True)
    assert [use.used for use in result.policies] == [True] * 4
    assert sum(player.bb_per_100 for player in result.players) == pytest.approx(0, abs=1e-3)


def test_where_duplicate_deals_cancel_exactly_they_still_do_and_the_asking_stops(monkeypatch):
    class Calls(Bot):
        def range_policy(self, view):
            return {view.call(): np.ones(len(HOLES))}

        def act(self, view):
            return view.call()

    monkeypatch.setattr(policy_estimator, "TRIAL_DEALS", 20)
    result = run(Calls, "caller")
    assert (result.players[0].low, result.players[0].high) == (0, 0)
    assert result.policies[0].reason == policy_estimator.IDLE


def versions(old, new, rival="honest"):
    return compare(old, new, against=[rival], hands=40, sitting=10, seed=1, debug=True)


def test_compare_keeps_equal_versions_exactly_equal():
    result = versions(Open, Open, Open)
    assert (result.difference, result.low, result.high) == (0, 0, 0)
    assert [use.used for use in result.policies] == [True] * 3


def test_compare_uses_the_policies_of_both_versions_or_of_neither():
    class Calls(Bot):
        def act(self, view):
            return view.call()

    class Says(Calls):
        def range_policy(self, view):
            return {view.call(): np.ones(len(HOLES))}

    blind, one, both = versions(Calls, Mixer), versions(Calls, Open), versions(Says, Open)
    assert (one.difference, one.low) == (blind.difference, blind.low)
    assert "other version" in one.policies[0].reason
    assert [use.used for use in both.policies] == [True, True]
    assert both.difference != blind.difference


def test_the_command_says_whose_policy_it_used(tmp_path, cli):
    file = tmp_path / "fibber.py"
    file.write_text(
        "from feltwork import Bot\n"
        "class Fibber(Bot):\n"
        "    def act(self, view): return view.call()\n"
        "    def policy(self, view): return {view.raise_pot(): 1}\n"
    )
    words = ["match", str(file), "nash,resolve=false", "--hands", "4", "--seed", "1"]
    text = cli(*words).stdout
    assert "fibber is taken for a black box. In hand 1: It chose to call" in text
    assert "states its range_policy" in text
    found = json.loads(cli(*words, "--json").stdout)["policies"]
    assert [(use["used"], use["hand"]) for use in found] == [(False, 1), (True, None)]
