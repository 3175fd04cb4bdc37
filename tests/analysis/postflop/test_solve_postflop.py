import os
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import Bot, InputError, Nash, Range, open_postflop, solve_postflop, spot
from feltwork.cards.holes import hole_index
from feltwork.solvers.postflop.sizes import read_sizes, sizes_text

RIVER, TURN = "Ks9d7h4c2s", "Ks9d7h4c"


def quick(board=RIVER, first="AhAd,6h5h", second="QQ", **settings):
    return solve_postflop(board, first, second, **{"iterations": 1, "workers": 1, **settings})


def test_sizes_can_be_set_for_each_street_player_bet_and_raise():
    bets = {"all": [0.5], "river": [1, "allin"], "first.turn": [], "second.river": 0.25}
    solved = quick(TURN, stack=100, bets=bets, raises="1 second=50%", reraises="allin")
    for line, actions in {
        "": "check",
        "x": "check, bet 5",
        "x, bet 5": "fold, call, raise to 25",
        "x, bet 5, raise": "fold, call, raise to 100",
        "x, x, 2s": "check, bet 10, bet 100",
        "x, x, 2s, x": "check, bet 2.5",
        "x, x, 2s, bet 10": "fold, call, raise to 25",
    }.items():
        assert ", ".join(solved.node(line).actions) == actions


@given(st.lists(st.floats(0.01, 100), max_size=20), st.sampled_from(["all", "turn", "first.turn"]))
def test_sizes_read_back_from_their_text(sizes, scope):
    assert read_sizes("bets", sizes_text({scope: sizes}))["first", "turn"] == tuple(sizes)


def test_commit_turns_a_large_size_into_an_all_in_and_a_cap_ends_the_raising():
    assert quick(stack=15, bets="0.5/1").node().actions == ("check", "bet 5", "bet 10")
    assert quick(stack=15, bets="0.5/1", commit=0.6).node().actions == ("check", "bet 5", "bet 15")
    assert quick(cap=1).node("bet 5").actions == ("fold", "call")


def test_limit_has_its_fixed_bets_and_its_cap():
    solved = quick("Ks9d7h", game="limit", pot=4, raises="1 turn=none river=none")
    assert solved.node().actions == ("check", "bet 1")
    assert solved.node("bet, raise, raise, raise").actions == ("fold", "call")
    assert solved.node("x, x, 2c").actions == ("check", "bet 2")


def test_the_rake_comes_out_of_the_pot_up_to_its_cap():
    settings = {"first": "AhAd", "bets": "none", "rake": 0.1}
    assert quick(**settings).value == pytest.approx(0.4)
    assert quick(**settings, rake_cap=0.5).value == pytest.approx(0.45)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_range_is_read_from_a_file(tmp_path, encoding):
    (file := tmp_path / "first.txt").write_text("AA,\r\nKQs:0.5\r\n", encoding)
    for given_as in (file, str(file)):
        assert quick(first=given_as).node().holes() == quick(first="AA,KQs:0.5").node().holes()


def test_ranges_and_pot_come_from_nash_after_a_line():
    opening = Nash().range_policy(spot("AsAh"))
    raises = [action for action in opening if action.kind == "raise"]
    raised = max(raises, key=lambda action: opening[action].sum())
    root = quick(first=None, second=None, preflop=f"raise {raised.amount / 100}, call").node()
    assert (root.pot, root.stacks[0]) == (raised.amount / 50, 100 - raised.amount / 100)
    for hole in Range("AA,T8s,J5o"):
        chance = opening[raised][hole_index(*hole)]
        if chance > 0.01 and not set(map(str, hole)) & {"Ks", "9d", "7h", "4c", "2s"}:
            assert root.hole(hole, "second").weight == pytest.approx(chance, abs=0.006)
    assert 100 < root.range("first").weight < 900


def test_ctrl_c_gives_the_result_so_far_and_spares_an_old_file(tmp_path):
    (out := tmp_path / "old.npz").write_text("precious")
    solved = quick(
        iterations=10**6, out=out, progress=lambda *_: os.kill(os.getpid(), signal.SIGINT)
    )
    assert solved.interrupted
    assert out.read_text() == "precious"
    assert open_postflop(solved.out).iterations == solved.iterations < 100


class Station(Bot):
    def act(self, view):
        return view.call()

    def policy(self, view):
        return {view.call(): 1}


class OddSize(Station):
    """Bets 3.33 big blinds with the queen of spades, on a river that is a deuce."""

    def policy(self, view):
        wanted = view.board[-1].rank == 2 and "Qs" in map(str, view.hole) and not view.to_call
        return {view.raise_to(333) if wanted else view.call(): 1}


class Broken(Station):
    def policy(self, view):
        return {view.call(): 1 / 0}


def test_the_best_response_to_a_bot_that_always_calls_never_bluffs():
    solved = quick(stack=10, bets=1, bot=Station, iterations=None, target=1e-4)
    assert solved.node().hole("AhAd").mix == {"check": 0, "bet 10": 1}
    assert solved.node().hole("6h5h").mix == {"check": 1, "bet 10": 0}
    assert (solved.value, solved.exploitability) == pytest.approx((0.5, 0), abs=1e-6)
    assert solved.bot.loss == pytest.approx(0.25, abs=1e-3)  # the equilibrium's value is 0.25
    assert sum(hole.cost for hole in solved.bot.holes) == pytest.approx(2.5, abs=0.01)


def test_a_bot_loses_most_with_the_holes_that_should_fold():
    solved = quick(first="AhAd,KhKd,6h5h", second="3d3c,9s9h", bets=1, bot=Station, iterations=300)
    assert solved.bot.holes[0].cost >= solved.bot.holes[1].cost
    assert solved.bot.holes[0].hole == "3d3c"


def test_a_bots_own_sizes_join_the_tree_and_its_file(tmp_path):
    out = tmp_path / "bot.npz"
    solved = quick(TURN, bets=1, cap=1, bot=OddSize, bot_plays="second", out=out)
    for solution in (solved, open_postflop(out)):
        assert solution.bot.name == "OddSize"
        assert solution.node("x, x, 2d, x").hole("QsQh").mix["bet 3.33"] == 1
        assert solution.node("x, x, 2d, x").hole("QhQd").mix["check"] == 1
        assert solution.node("x, x, 3d, x").hole("QsQh").mix["check"] == 1
        assert solution.node("x, x, 2d, x, bet 3.33").hole("6h5h").mix["fold"] == 1


class Mute(Bot):
    def act(self, view):
        return view.call()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"board": ""}, "board is empty"),
        ({"first": "KsKh"}, "blocks every hole of the first range"),
        ({"second": "0%"}, "second range is empty"),
        ({"first": "AhAd", "second": "AhAc"}, "shares a card"),
        ({"first": "missing.txt"}, "range file missing.txt: No such file"),
        ({"bets": "half"}, "Cannot read the bets 'half'"),
        ({"raises": "rivr=1"}, "Did you mean 'river'"),
        ({"bets": "0.5 1"}, "slashes"),
        ({"bets": [0]}, "A size"),
        ({"commit": 2}, "commit"),
        ({"rake": 5}, "The rake"),
        ({"raises": 0.01, "stack": 1000, "bets": 0.1}, "over 40 raises"),
        ({"check_line": "bet 1"}, "Step 1 of the line"),
        ({"preflop": "raise 2.5"}, "BB has yet to act"),
        ({"preflop": "raise 250, call"}, "Step 1 .* in big blinds: .* between 2 and 100"),
        ({"preflop": "fold"}, "ends the betting"),
        ({"preflop": "call, check, check"}, "Step 3 .* over"),
        ({"preflop": "call, call, check", "players": 3}, "leaves 3 players"),
        ({"preflop": "call, check", "pot": 5}, "decides the pot"),
        ({"bot": Station, "board": "Ks9d7h"}, "not on a flop"),
        ({"bot": Station, "locks": "check: bet=0"}, "takes no other lock"),
        ({"bot": Mute}, "Mute states no policy"),
        ({"bot": Broken}, "policy of Broken failed with Q.Q. on Ks9d7h4c2s, after .*ZeroDivision"),
        ({"out": "solution.txt"}, "must end in .npz"),
    ],
)
def test_bad_input_is_refused(settings, words):
    with pytest.raises(InputError, match=words):
        quick(**settings)


def test_a_tree_too_big_for_memory_is_refused_with_the_estimate_and_what_to_cut():
    sizes = "0.1/0.25/0.5/0.75/1/2"
    with pytest.raises(InputError, match=r"needs about [\d,.]+ GB .* Cut sizes"):
        quick("Ks9d7h", "random", "random", stack=1000, bets=sizes, raises="0.5/1/2")
