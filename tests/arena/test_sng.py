import json
import os
import shlex
import signal
from dataclasses import replace

import pytest
from helpers import write_bot
from run_helpers import move_seconds

from feltwork import Bot, InputError, Interrupted, TournamentRules, read_phh, replay, sng

FIELD = ["2xrock", "honest", "random", "shover"]


def timeless(result):
    return replace(result, seconds=0)


def test_one_seed_gives_one_result_on_any_workers():
    runs = [sng(FIELD, games=70, seed=1, **how) for how in ({"workers": 1}, {"workers": 3})]
    assert timeless(runs[0]) == timeless(runs[1])
    in_process = sng(FIELD, games=70, seed=1, debug=True)
    assert [p.places for p in in_process.players] == [p.places for p in runs[0].players]
    assert sng(FIELD, games=70, seed=2).hands != runs[0].hands


def test_places_add_up_both_ways_and_the_house_keeps_only_the_fee():
    result = sng(["6xshover"], games=120, seed=1)
    places = [player.places for player in result.players]
    assert {*map(sum, places), *map(sum, zip(*places, strict=True))} == {120}
    assert sum(player.roi for player in result.players) / 6 == pytest.approx(5 / 5.5 - 1)
    assert all(p.low < p.roi < p.high for p in result.players)
    assert all(p.in_the_money == sum(p.places[:3]) / 120 for p in result.players)
    assert min(map(min, places)) > 5  # ties fall to each alike


@pytest.mark.parametrize("bots", ["10xfolder", "10xcaller", "2xfolder"])
@pytest.mark.parametrize("rules", [{}, {"small_blind": 0, "stack": 60, "max_big_blind": 20}])
def test_a_game_always_ends(bots, rules):
    assert sng([bots], games=2, seed=1, rules=TournamentRules(**rules)).games == 2


def test_each_game_has_fresh_bots_that_hear_only_their_own_hands():
    stages = []

    class Witness(Bot):
        def __init__(self):
            stages.append([])

        def act(self, view):
            stages[-1].append(view.tournament)
            assert view.tournament.players_left == len(view.names)
            return view.call()

        def observe(self, hand):
            assert "Witness" in hand.players

    assert not sng([Witness, "4xrock"], games=3, seed=1, debug=True).faults
    assert [(seen[0].level, seen[0].prizes) for seen in stages] == [(1, (12.5, 7.5, 5))] * 3


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("def act(self, view): return 1 / 0", "exception"),
        ("def act(self, view): return view.raise_to(1)", "illegal"),
        ("def __init__(self): 1 / 0\ndef act(self, view): ...", "exception"),
        ("def act(self, view): return view.call()\ndef observe(self, hand): 1 / 0", "exception"),
    ],
)
def test_a_disqualified_bot_places_last_and_play_goes_on(tmp_path, body, kind):
    result = sng([write_bot(tmp_path, body), "4xshover"], games=6, seed=1)
    mine = result.players[0]
    assert (mine.places, mine.roi, mine.fault_count) == ((0, 0, 0, 0, 6), -1, 6)
    assert [(fault.game, fault.kind) for fault in result.faults] == [(n, kind) for n in range(1, 7)]


def test_the_prizes_are_paid_even_if_every_bot_is_disqualified(tmp_path):
    broken = write_bot(tmp_path, "def __init__(self): 1 / 0\ndef act(self, view): ...")
    result = sng([broken, broken], games=3, seed=1)
    assert (sum(p.places[0] for p in result.players), result.hands) == (3, 0)


@pytest.mark.parametrize(("sin", "kind"), [("time.sleep(60)", "timeout"), ("os._exit(3)", "exit")])
def test_a_bot_that_keeps_hanging_or_crashing_forfeits_the_rest(tmp_path, sin, kind):
    bots = [write_bot(tmp_path, f"def act(self, view): {sin}"), "2xshover"]
    one, two = (sng(bots, games=300, seed=1, timeout=move_seconds(kind), workers=n) for n in (1, 2))
    assert [fault.kind for fault in one.faults] == [kind] * 3
    assert (one.players[0].barred_from, one.players[0].places) == (4, (0, 0, 300))
    assert timeless(one) == timeless(two)


def test_ctrl_c_gives_the_result_so_far():
    def press(done, total):
        if done > 50:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(Interrupted) as stop:
        sng(["3xshover"], games=10**8, seed=1, progress=press)
    result = stop.value.result
    assert result.interrupted
    assert 0 < result.games == sum(result.players[0].places) < 10**8


def test_saved_hands_replay_and_carry_their_stacks_on(tmp_path):
    rules, file = TournamentRules(ante=3), tmp_path / "hands.phhs"
    result = sng(FIELD, games=2, seed=1, rules=rules, save=file)
    assert (len(replay([file]).hands), replay([file]).skipped) == (result.hands, ())
    first, second, *_ = read_phh(file)
    assert (first.id, second.id) == ("1-1-1", "1-1-2")
    after = dict(zip(first.players, first.finishing_stacks, strict=True))
    assert second.setup.stacks == tuple(after[name] for name in second.players)


@pytest.mark.parametrize(
    ("bots", "settings"),
    [
        (["rock"], {}),
        (["10xrock", "rock"], {}),
        (["rock", "dummy_bot"], {}),
        (FIELD, {"games": 0}),
        (FIELD, {"games": 5, "from_game": 6}),
        (FIELD, {"rules": "turbo"}),
    ],
)
def test_a_run_that_cannot_be_played_is_refused(bots, settings):
    with pytest.raises(InputError):
        sng(bots, **settings)


def test_the_command_sets_the_rules_and_reports(cli):
    flags = "--games 4 --seed 1 --blinds 25/50 --ante 5 --prizes 70/30 --buy-in 10 --fee 0"
    report = cli("sng", "3xrock", *flags.split()).stdout
    assert "blinds 25/50 to 1,600/3,200" in report
    assert "prizes 21.00 / 9.00" in report
    assert "not 90" in cli("sng", "5xrock", "--prizes", "50/30/10", status=2).stderr


def test_the_command_of_a_fault_repeats_just_its_game(cli, tmp_path):
    write_bot(tmp_path, "def act(self, view): return view.call() if view.hole[0] % 9 else None")
    run = json.loads(
        cli("sng", "mine.py", "2xrock", "--games=9", "--seed=1", "--json", status=1).stdout
    )
    assert set(run["players"][0]) >= {"name", "places", "roi", "low", "high"}
    fault = run["faults"][-1]
    again = json.loads(cli(*shlex.split(fault["command"])[1:], "--json", status=1).stdout)
    assert (fault["game"] > 1, again["games"], again["faults"]) == (True, 1, [fault])
