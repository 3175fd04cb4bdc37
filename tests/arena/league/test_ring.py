from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest
from helpers import write_bot
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Bot, InputError, league, read_phh
from feltwork.arena.league import seating

QUICK = {"seed": 1, "workers": 1, "isolate": False}
FIELD = ["rock", "random", "raiser", "caller"]


@settings(max_examples=8)
@given(st.integers(3, 10), st.integers(0, 6), st.integers(0, 99))
def test_all_play_equally_often_and_all_pairs_meet_nearly_so(seats, more, seed):
    players, met = seats + more, Counter()
    for tables in islice(seating.rounds(players, seats, seed), 6):
        assert set(np.bincount(tables.ravel())) == {seating.tables_each(players, seats)}
        assert {len(set(table)) for table in tables.tolist()} == {seats}
        met.update(pair for table in tables.tolist() for pair in combinations(sorted(table), 2))
    counts = [met[pair] for pair in combinations(range(players), 2)]
    assert max(counts) - min(counts) <= 3


def quitter(share):
    """It folds to this share of river bets, and the larger that is, the more it loses."""

    def act(self, view):
        if view.street == 3 and not view.to_call:
            return view.raise_to(view.min_raise)
        return view.fold() if view.street == 3 and self.rng.random() < share else view.call()

    return type(f"quits{share:.0%}", (Bot,), {"act": act})


def test_a_known_order_comes_out_and_the_winnings_add_up():
    bots = [quitter(share) for share in (0, 0.3, 0.6, 1)]
    result = league(bots[::-1], players=3, game="limit", hands=1_800, **QUICK)
    assert result.ranking == tuple(bot.__name__ for bot in bots)
    best, worst = result.players[-1], result.players[0]
    assert (best.rank, worst.worst_rank, result.seats, result.trials) == (1, 4, 3, 1_800)
    assert best.against[worst.name].low > 0
    assert best.against[worst.name].total == -worst.against[best.name].total
    assert sum(player.total for player in result.players) == 0
    assert best.rate == pytest.approx(best.total / 2_700)


def test_each_bot_has_each_position_equally_often(tmp_path):
    league(FIELD, players=3, hands=24, save=tmp_path / "all.phhs", **QUICK)
    seats = Counter(seat for h in read_phh(tmp_path / "all.phhs") for seat in enumerate(h.players))
    assert (len(seats), len(set(seats.values()))) == (12, 1)


@pytest.mark.parametrize("length", [{"hands": 60}, {"games": 12}])
def test_a_forfeit_leaves_the_others_as_if_it_had_not_entered(tmp_path, length):
    late = "def act(self, view): return 1 / 0 if self.rng.random() < 0.03 else view.call()"
    result = league([*FIELD, write_bot(tmp_path, late)], players=3, **length, **QUICK)
    alone = league(FIELD[::-1], players=3, **length, **QUICK | {"workers": 2})
    assert (result.players[:4], result.forfeits) == (alone.players[::-1], ("mine",))
    assert sum(player.rate for player in alone.players) == pytest.approx(0, abs=1e-3)


def test_tables_shrink_when_forfeits_leave_too_few(tmp_path):
    bots = ["rock", "raiser", write_bot(tmp_path, "def (")]
    result = league(bots, players=3, hands=20, **QUICK)
    assert (result.seats, result.trials, result.forfeits) == (2, 20, ("mine",))
    with pytest.raises(InputError, match="Tables of 4 need as many bots"):
        league(bots, players=4)
    with pytest.raises(InputError, match="BitPoker is for two"):
        league(FIELD, players=3, game="bitpoker")


def test_a_bot_that_remembers_deals_is_named_and_gains_nothing(tmp_path):
    (tmp_path / "memory.py").write_text("seen = set()")
    body = """
        def act(self, view):
            again = view.board in memory.seen
            if view.street == 3:
                memory.seen.add(view.board)
            return view.raise_pot() if again else view.call()
    """
    bots = [write_bot(tmp_path, body, top="import memory"), "2xcaller"]
    result = league(bots, players=3, hands=600, **QUICK)
    assert (result.remembers, result.trials) == (("mine",), 600)
    assert result.players[0].low < 0 < result.players[0].high
