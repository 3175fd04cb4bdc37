"""Walking a solution, and its file."""

import json
import random
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from feltwork import InputError, equity, open_postflop, solve_postflop
from feltwork.solvers.postflop.solution import KIND
from feltwork.solvers.strategy_file import save_arrays

BOARD, FIRST, SECOND = "Qh8h3h5c", "QQ+,AKs:0.5,JTs", "JJ-99,AQs,T9s"
RIVER = "check, bet 5, call, 2d"


@pytest.fixture(scope="module")
def solved():
    locks = ["check, bet 5, call, any: bet=0 with AA"]
    return solve_postflop(BOARD, FIRST, SECOND, stack=20, bets=0.5, locks=locks, workers=1)


@pytest.fixture
def saved(solved, tmp_path):
    solved.save(tmp_path / "turn.npz")
    return tmp_path / "turn.npz"


def test_the_first_node_has_the_ranges_their_equity_and_the_value(solved):
    root = solved.node()
    assert (root.player, root.actions, root.pot) == ("first", ("check", "bet 5"), 10)
    assert root.hole("AsKs").weight == 0.5
    assert root.range().ev == pytest.approx(10 * (0.5 + solved.value), abs=1e-4)
    assert root.range().equity == pytest.approx(equity([FIRST, SECOND], board=BOARD).equities[0])


@pytest.mark.parametrize("line", ["check", "bet 5", "bet 5, call", RIVER, f"{RIVER}, x, x", "b, f"])
def test_the_two_players_share_the_pot_at_any_node(solved, line):
    node = solved.node(line)
    first, second = node.range("first"), node.range("second")
    assert first.ev + second.ev == pytest.approx(node.pot, abs=1e-3)
    assert first.equity + second.equity == pytest.approx(1, abs=1e-5)


def test_a_move_passes_on_its_weight_and_its_ev(solved):
    before, after = solved.node("check").hole("AsQs"), solved.node("check, bet 5")
    assert after.hole("AsQs", "second").weight == pytest.approx(before.mix["bet 5"])
    assert after.hole("AsQs", "second").ev - 5 == pytest.approx(before.evs["bet 5"], abs=1e-4)
    assert after.range().evs["fold"] == pytest.approx(0, abs=1e-4)


def test_cards_that_are_alike_give_the_same_play_in_other_suits(solved):
    diamond, spade = solved.node("x, x, Ad"), solved.node("x, x, As")
    assert diamond.hole("AsKs") == spade.hole("AdKd")
    assert "AdKd" not in diamond.holes()
    assert len(solved.node("x, x").cards) == 48


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bet 6", "Step 1 of the line, 'bet 6': Here first has these moves: check, bet 5"),
        ("call", "these moves"),
        ("check, 2c", "Step 2 .* these moves"),
        ("check, check, check", "Step 3 .* A card comes"),
        ("check, check, any", "A card comes"),
        ("check, check, Qh", "Qh is on the board"),
        ("bet 5, fold, 2c", "The betting is over"),
        ("limp", "A move is fold"),
        ("x," * 2_000, "at most 2,000"),
    ],
)
def test_an_impossible_line_is_refused(solved, line, words):
    with pytest.raises(InputError, match=words):
        solved.node(line)


def test_a_saved_solution_opens_as_it_was(solved, saved):
    opened = open_postflop(saved)
    assert asdict(opened) == asdict(solved) | {"out": str(saved)}
    assert opened.node(RIVER).hole("AsAc").mix["check"] == 1
    # The second player bets 0.2% of his range, so after that the rounding to 16 bits weighs more.
    for line, big_blinds in (("", 0.002), ("bet 5", 0.002), ("check, bet 5", 0.05), (RIVER, 0.05)):
        for hole, figures in solved.node(line).holes().items():
            again = opened.node(line).hole(hole)
            assert again.mix == pytest.approx(figures.mix, abs=1e-4)
            assert again.evs == pytest.approx(figures.evs, abs=big_blinds)


def test_a_file_of_version_1_still_opens():
    opened = open_postflop(Path(__file__).with_name("version1.npz"))
    assert opened.node().range().ev == pytest.approx(10 * (0.5 + opened.value), abs=1e-3)
    assert opened.node("x, x, 2d").hole("AsAc").mix == {"check": 0, "bet 10": 1}


def test_a_damaged_file_is_refused_by_name_or_reads_the_same(saved):
    whole, rng, refused = saved.read_bytes(), random.Random(1), []
    expected = open_postflop(saved).node(RIVER).range()
    for trial in range(30):
        at = rng.randrange(len(whole))
        saved.write_bytes(whole[:at] + (b"" if trial % 3 == 0 else b"\x55" + whole[at + 1 :]))
        try:
            assert open_postflop(saved).node(RIVER).range() == expected
        except InputError as error:
            refused.append(str(error))
    assert len(refused) > 20
    assert all(str(saved) in words for words in refused)


@pytest.mark.parametrize(
    "change",
    [
        lambda about: about["spot"].update(bets="1"),
        lambda about: about["spot"].update(board="Qh8h3h"),
        lambda about: about["spot"].update(extra=[[[], [1]]]),
        lambda about: about["spot"]["history"].update(moves=[10**30]),
        lambda about: about["result"].update(value="much"),
        lambda about: about.update(symmetries=[]),
        lambda about: about.update(symmetries=[[0, 1, 2, 3]]),
        lambda about: about.clear(),
    ],
)
def test_a_file_whose_parts_disagree_is_refused(saved, change):
    with np.load(saved) as file:
        arrays = dict(file)
    change(about := json.loads(arrays["about"].tobytes()))
    arrays["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    save_arrays(saved, KIND, arrays)
    with pytest.raises(InputError, match=r"turn\.npz is damaged"):
        open_postflop(saved)
