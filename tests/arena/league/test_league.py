import csv
import json
import shlex

import pytest
from helpers import EXAMPLES, write_bot

from feltwork import InputError, league, match, read_phh, runs
from feltwork.arena.league.entries import entries

CALLS = "def act(self, view): return view.call()"
QUICK = {"seed": 1, "sitting": 10, "workers": 2, "isolate": False}
FIELD = ["rock", "random", "raiser"]


def by_name(result):
    return {player.name: player for player in result.players}


def test_a_pairing_is_the_duplicate_match_of_its_two_bots():
    cell = by_name(league(FIELD, hands=200, **QUICK))["random"].against["rock"]
    alone = match(["random", "rock"], hands=200, estimator="duplicate", **QUICK).players[0]
    assert cell.total == alone.chips
    assert (cell.rate, cell.low, cell.high) == pytest.approx(
        (alone.bb_per_100, alone.low, alone.high)
    )


def test_neither_the_order_of_the_bots_nor_the_workers_change_a_result():
    one = league(FIELD, hands=100, **QUICK)
    other = league(FIELD[::-1], hands=100, **QUICK | {"workers": 1})
    assert one.players == other.players[::-1]
    assert sum(player.total for player in one.players) == 0
    for player in one.players:
        assert player.rate == pytest.approx(sum(s.rate for s in player.against.values()) / 2)


@pytest.mark.parametrize(
    ("twin", "other", "length"),
    [
        ("raiser", "folder", {"hands": 200}),
        ("shover", "folder", {"games": 40}),
        (EXAMPLES / "high_card.py", "dummy_bot", {"rounds": 600}),
    ],
)
def test_twins_get_the_same_deals_from_both_sides_and_tie(twin, other, length):
    first, second, last = league([twin, twin, other], **length, **QUICK).players
    assert first.against[second.name].total == 0
    assert (first.rank, first.worst_rank, first.tied_with) == (1, 2, (second.name,))
    assert (second.runoff_rank, second.runoff_worst_rank) == (1, 2)
    assert (last.rank, last.runoff_rank) == (3, 3)


@pytest.mark.parametrize("length", [{"hands": 200}, {"games": 24}])
def test_a_late_forfeit_leaves_the_others_as_if_it_had_not_entered(tmp_path, length):
    late = "def act(self, view): return 1 / 0 if self.rng.random() < 0.004 else view.call()"
    result = league([*FIELD, write_bot(tmp_path, late)], **length, **QUICK)
    assert result.players[:3] == league(FIELD, **length, **QUICK).players
    assert (result.forfeits, result.ranking[-1], result.runoff[-1]) == (("mine",), "mine", "mine")
    assert (result.players[3].forfeit, result.players[3].rate) == ("exception", None)
    (fault,) = result.faults
    assert fault.opponent in FIELD
    assert "ZeroDivisionError" in fault.message


def test_a_folder_enters_each_bot_and_those_that_do_not_load_forfeit(tmp_path):
    write_bot(tmp_path, CALLS, "good", top="import shared")
    write_bot(tmp_path, CALLS, "a,b=c")
    write_bot(tmp_path, CALLS, "_draft")
    write_bot(tmp_path, CALLS, "lacking", top="import not_installed")
    write_bot(tmp_path, "pass", "other_game", base="BitBot")
    for name, text in {"shared.py": "", "empty.py": "", "typo.py": "def (", "a.md": ""}.items():
        (tmp_path / name).write_text(text)
    result = league(tmp_path, hands=40, **QUICK)
    assert result.ranking == ("a,b=c", "good", "empty", "lacking", "other_game", "typo")
    assert {by_name(result)[name].forfeit for name in result.ranking[2:]} == {"load"}
    assert "typo.py, line 1" in result.faults[-1].message
    assert league([tmp_path / "typo.py", "rock"], **QUICK).verdict.startswith("rock wins")
    nobody = league([tmp_path / "empty.py", "dummy_bot"], game="limit", **QUICK)
    assert nobody.verdict == "Every bot forfeits."


def test_what_a_folder_does_not_enter_is_named(tmp_path, caplog):
    write_bot(tmp_path / "carol", CALLS)
    with pytest.raises(InputError, match=r"its subfolders, write .*\*/"):
        league(tmp_path)
    write_bot(tmp_path, CALLS, "good", top="import shared")
    for name in ("shared.py", "LOUD.PY", "dan\x1b.js", ".hidden", "__init__.py"):
        (tmp_path / name).touch()
    assert league([tmp_path, "rock"], hands=4, **QUICK).forfeits == ()
    left = "LOUD.PY, carol/, dan\\x1b.js"
    assert caplog.messages == [f"Not entered from {tmp_path}: {left}."]


def test_an_entry_cannot_drop_a_rival_by_importing_it(tmp_path):
    write_bot(tmp_path, CALLS, "sly", top="import rival, heir, kinds")
    (tmp_path / "rival.py").write_text("import feltwork as f\nclass Rival(f.Pirate): pass")
    (tmp_path / "heir.py").write_text("from rival import Rival\nclass Heir(Rival): pass")
    (tmp_path / "kinds.py").write_text("import enum, feltwork\nclass Kind(enum.Enum): A = 1")
    assert [player.name for player in entries(tmp_path)[0]] == ["heir", "rival", "sly"]


def test_with_on_fault_fold_a_faulty_bot_plays_on(tmp_path):
    bots = [write_bot(tmp_path, "def act(self, view): return 1 / 0"), "raiser"]
    result = league(bots, hands=100, on_fault="fold", **QUICK)
    assert (result.forfeits, len(result.faults)) == ((), 20)
    assert (result.players[0].rate, result.players[0].fault_count) == (-75, 100)


def test_a_name_is_never_a_formula_in_the_csv(tmp_path):
    names = ["=1+1", "@x", "+a;=b", "-2", " =3", 'q"\x1b[2J']
    for name in names:
        write_bot(tmp_path / "in", CALLS, name)
    league([tmp_path / "in", "raiser"], hands=4, csv=tmp_path / "out.csv", **QUICK)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"raiser", 'q"\\x1b[2J', *(f"'{name}" for name in names[:-1])}
    assert float(rows["'=1+1"]["vs raiser"]) == -float(rows["raiser"]["vs =1+1"])


def test_saved_hands_are_all_there_and_told_apart(tmp_path):
    result = league(["shover", "caller"], games=6, save=tmp_path / "all.phhs", **QUICK)
    ids = [hand.id for hand in read_phh(tmp_path / "all.phhs")]
    assert len(set(ids)) == len(ids) >= result.trials == 6


@pytest.mark.parametrize(
    ("bots", "settings", "why"),
    [
        (["rock"], {}, "2 to 200 bots"),
        (["rock", "rok"], {}, "no bot 'rok'"),
        (FIELD, {"game": "limit", "games": 5}, "in hands, not games"),
        (FIELD, {"hands": 0}, "hands must be"),
        (FIELD, {"game": "sng", "on_fault": "fold"}, "always disqualifies"),
        (FIELD, {"csv": "out.xls"}, "must end in .csv"),
        (FIELD, {"hands": 10**12, "sitting": 1}, "memory"),
    ],
)
def test_bad_settings_refuse_the_league(bots, settings, why):
    with pytest.raises(InputError, match=why):
        league(bots, **settings)


def test_the_command_reports_records_and_repeats_a_forfeit(cli, tmp_path):
    body = "def bet(self, view): return view.min_stake - (self.rng.random() < 0.02)"
    write_bot(tmp_path / "in", f"{body}\ndef agree(self, view): return True", base="BitBot")
    command = ("league", "in", "2xdummy_bot", "--rounds", 200, "--sitting", 50, "--max-card", 9)
    result = json.loads(cli(*command, "--json", "--record", status=1).stdout)
    assert (result["game"], result["forfeits"]) == ("bitpoker", ["mine"])
    (fault,) = result["faults"]
    report = cli(*shlex.split(fault["command"])[1:], status=1).stdout
    assert f"mine broke the rules in round {fault['hand']}" in report
    assert "forfeits: illegal" in report
    (run,) = runs().runs
    again = json.loads(cli(*shlex.split(run.command_line)[1:], "--json", status=1).stdout)
    assert again["players"] == run.result["players"] == result["players"]
    assert "does not go with --game bitpoker" in cli(*command, "--ante", 1, status=2).stderr
