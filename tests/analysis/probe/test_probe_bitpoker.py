import random
from collections import Counter

import pytest

from feltwork import BitBot, BitRules, InputError, probe_bitpoker
from feltwork.analysis.probe.branching_rng import Branching, Unlisted
from feltwork.bots.baselines import Dummy

SMALL = BitRules(max_card=2, min_stake=2, max_stake=9)


def run(bot, rules=SMALL, rounds=1_500):
    return probe_bitpoker(bot, rules=rules, rounds=rounds, seed=1, debug=True)


def listed(ask):
    dice, found = Branching(0), Counter()
    for answer, chance in dice.outcomes(lambda: ask(dice), 1_000):
        found[answer] += chance
    return found


@pytest.mark.parametrize(
    ("ask", "chances"),
    [
        (lambda d: d.randint(1, 2) + d.choice([1, 2]), {2: 0.25, 3: 0.5, 4: 0.25}),
        (lambda d: d.random() >= 0.3, {False: 0.3, True: 0.7}),
        (lambda d: d.choices("abc", [1, 0, 3])[0], {"a": 0.25, "c": 0.75}),
        (lambda d: d.choices("ab")[0], {"a": 0.5, "b": 0.5}),
        (lambda d: int(2.5 * d.random()), {0: 0.4, 1: 0.4, 2: 0.2}),
        (lambda d: 0.2 < d.random() < 0.5, {True: 0.3, False: 0.7}),
    ],
)
def test_every_fall_of_the_dice_is_listed_with_its_chance(ask, chances):
    assert listed(ask) == pytest.approx(chances)


@pytest.mark.parametrize("ask", [lambda d: float(d.random()), lambda d: d.randrange(10**6)])
def test_dice_that_cannot_be_listed_say_so(ask):
    with pytest.raises(Unlisted):
        listed(ask)


def test_the_best_response_to_dummy_bot_wins_95_86():
    result = run("dummy_bot", BitRules(), rounds=500)
    assert (result.exact, round(result.points_per_round, 2)) == (True, 95.86)


def test_a_bot_that_agrees_to_anything_pays_the_most_to_each_better_card():
    class Stubborn(BitBot):
        def bet(self, view):
            return view.min_stake

        def agree(self, view):
            return True

    result = run(Stubborn)
    assert (result.exact, result.points_per_round) == (True, pytest.approx((9 - 2) * 2 / 9))
    assert [line.card for line in result.lines] == [2, 1, 0]


def test_what_a_bot_remembers_within_a_round_is_taken_into_account():
    class Plain(BitBot):
        def bet(self, view):
            return min(view.min_stake + view.card, view.max_stake)

        def agree(self, view):
            return view.card * view.own_bet > view.stake

    class Remembering(Plain):
        def bet(self, view):
            self.card = view.card
            return super().bet(view)

        def agree(self, view):
            return self.card * view.own_bet > view.stake

    plain, remembering = run(Plain), run(Remembering)
    assert (plain.exact, remembering.exact) == (True, True)
    assert remembering.points_per_round == pytest.approx(plain.points_per_round)


@pytest.mark.parametrize("roll", [lambda _: random.random(), lambda bot: bot.rng.uniform(0, 1)])
def test_other_dice_are_sampled_and_the_figure_is_the_played_one(roll, monkeypatch):
    class Rolling(Dummy):
        def agree(self, view):
            return roll(self) < 0.5

    monkeypatch.setattr("feltwork.analysis.probe.strategy_query.MOST_SAMPLES", 300)
    result = run(Rolling)
    assert (result.exact, result.points_per_round) == (False, result.played)
    best = run("dummy_bot").points_per_round
    assert result.expected == pytest.approx(best, rel=0.05)
    assert result.played == pytest.approx(best, abs=result.high - result.low)


def test_a_bot_that_changes_as_it_plays_gets_no_exact_figure():
    class Tiring(BitBot):
        rounds = 0

        def end_of_round(self, score):
            self.rounds += 1

        def bet(self, view):
            return view.min_stake

        def agree(self, view):
            return self.rounds > 5

    result = run(Tiring)
    assert (result.exact, result.expected) == (False, 2)
    assert result.high < 2


def test_a_fault_in_real_play_is_reported():
    class Broken(Dummy):
        def agree(self, view):
            return 1 // view.card > 0

    result = run(Broken, BitRules(max_card=1, max_stake=12))
    assert (result.exact, result.disqualified) == (False, "Broken")
    assert "ZeroDivisionError" in result.faults[0].message


@pytest.mark.parametrize("rules", [BitRules(max_stake=10**5), BitRules(max_card=10**6), "usual"])
def test_rules_past_the_limits_are_refused(rules):
    with pytest.raises(InputError):
        run("dummy_bot", rules)
