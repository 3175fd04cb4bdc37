from dataclasses import replace

import pytest
from helpers import call_down, deal, play
from site_helpers import GGPOKER, read

from feltwork import Store, equity, players
from feltwork.stats.all_in import all_in_luck


def test_each_pot_is_paid_at_the_equity_of_those_who_can_win_it():
    hand = call_down(play(deal([20, 50, 50], "AsAh KsKh 8d7d", "2c7c9hKd3s"), 50)).record()
    main = equity(["AsAh", "KsKh", "8d7d"]).equities
    side = equity(["KsKh", "8d7d"], dead="AsAh").equities
    expected = [60 * main[0], 60 * (main[1] + side[0]), 60 * (main[2] + side[1])]
    luck = [won - share for won, share in zip((0, 120, 0), expected, strict=True)]
    assert list(all_in_luck(hand).values()) == pytest.approx(luck)


def test_two_outs_on_the_turn_adjust_the_net(tmp_path):
    table = play(deal([110, 110], "KsKh AsAh", "2c7d9hJsKc"), "c", "c", "c", "c", 108, "c")
    with Store(tmp_path / "a.db") as store:
        store.add([table.record()])
    (kings,) = players("p0", db=tmp_path / "a.db").players
    assert (kings.net, kings.all_ins, kings.all_in_net) == (110, 1, 220 * 2 / 44 - 110)
    assert kings.all_in_bb_per_100 == pytest.approx(-100 / 2 * 100)


def test_nothing_is_adjusted_on_the_river_or_without_the_cards():
    assert all_in_luck(call_down(deal([100, 100])).record()) == {}
    hand = play(deal([100, 100]), 100, "c").record()
    assert all_in_luck(replace(hand, holes=(hand.holes[0], ()))) == {}


def test_rake_is_no_bad_luck_and_a_cash_out_leaves_none():
    cashed_out, run_thrice, _ = read(GGPOKER)
    assert list(all_in_luck(cashed_out)) == [cashed_out.players.index("a1b2c3d4")]
    assert sum(all_in_luck(run_thrice).values()) == pytest.approx(0)
