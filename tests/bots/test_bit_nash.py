import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import (
    BitRules,
    BitView,
    InputError,
    ask,
    duel,
    probe_bitpoker,
    solve_bitpoker,
)
from feltwork.bots.bit_nash import BitNash
from feltwork.bots.bit_scout.bot import BitScout
from feltwork.bots.bit_scout.evidence import ALLOWANCE_STAKES, BitEvidence

SMALL = BitRules(max_card=2, min_stake=2, max_stake=20)


def test_its_probe_is_exact_and_small():
    result = probe_bitpoker("bit-nash", rounds=1_000, seed=1)
    assert result.exact
    assert 0 < result.points_per_round <= 0.25


def test_it_plays_the_strategy_that_is_judged(tmp_path):
    # After three iterations the strategy is far from sound, so each slip in playing it would show.
    solution = solve_bitpoker(SMALL, iterations=3, out=tmp_path / "raw.npz")
    result = probe_bitpoker(f"bit-nash,file={solution.out}", rules=SMALL, rounds=8_000, seed=1)
    assert result.expected == solution.exploitability > 1
    assert result.played == pytest.approx(result.expected, abs=0.4)


def test_a_file_for_other_rules_is_refused_by_name(tmp_path):
    solve_bitpoker(SMALL, iterations=1, out=tmp_path / "small.npz")
    with pytest.raises(InputError, match=r"small\.npz is for cards 0 to 2, stakes 2 to 20, not"):
        duel(f"bit-nash,file={tmp_path}/small.npz", "dummy_bot")


@settings(max_examples=8, deadline=None)
@given(st.integers(-5, 5), st.integers(0, 40), st.integers(0, 10**6), st.integers(0, 10**6))
def test_it_plays_any_rules(card, cards, stake, stakes):
    rules = BitRules(
        min_card=card, max_card=card + cards, min_stake=stake, max_stake=stake + stakes
    )
    assert duel("bit-nash", "dummy_bot", rounds=100, rules=rules, seed=1, debug=True).faults == ()


def test_under_other_rules_it_beats_the_dummy():
    rules = BitRules(min_card=1, max_card=13, min_stake=100, max_stake=1_000)
    assert duel("bit-nash", "dummy_bot", rounds=1_000, rules=rules, seed=1, debug=True).low > 0


@pytest.mark.parametrize("number", [1, 2])
def test_it_agrees_with_the_top_card_when_asked_out_of_the_blue(number):
    assert ask("bit-nash", BitView(card=4, own_bet=10, stake=200, betting_round=number))


def departures(rival, rounds):
    noted = []

    class Noting(BitScout):
        def end_of_round(self, score):
            noted.append(self._exploits)
            super().end_of_round(score)

    duel(Noting, rival, rounds=rounds, seed=1, debug=True)
    return noted


def test_bit_scout_keeps_to_the_equilibrium_against_one():
    assert sum(departures(BitNash, 300)) <= 15


def test_bit_scout_starts_sound_and_leaves_for_a_dummy():
    noted = departures("dummy_bot", 60)
    assert not noted[0]
    assert all(noted[30:])


def test_departures_that_lose_stop_and_are_tried_again_later():
    evidence = BitEvidence()
    evidence.add_winnings(-ALLOWANCE_STAKES - 1)
    assert evidence.exploit_share == 0
    for _ in range(300):
        evidence.add_winnings(0)
    assert evidence.exploit_share > 0
