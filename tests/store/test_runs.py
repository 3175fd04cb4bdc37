import json
import shlex
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest
from helpers import write_bot
from hypothesis import given
from hypothesis import strategies as st

from feltwork import InputError, Rules, Store, compare, duel, load_rules, match, players, runs
from feltwork.arena.saving.repeat import rule_flags
from feltwork.cli.rule_flags import holdem_rules
from feltwork.store.runs import run_hands


def change(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "command",
    [
        "match mine.py 2xrandom --hands 30 --game limit --blinds 1/3 --estimator plain",
        "sng mine.py random --games 3 --stack 200 --blinds 5/10 --prizes 70/30",
        "duel dummy_bot bit-scout --rounds 20 --max-card 9",
        "compare mine.py mine.py --against rock caller --hands 30 --ante 5",
    ],
    ids=lambda command: command.split()[0],
)
def test_the_stored_command_line_repeats_a_run(cli, tmp_path, command):
    write_bot(tmp_path, "def act(self, view): return view.raise_pot(self.rng.random())")
    first = json.loads(cli(*command.split(), "--record", "--json").stdout)
    (run,) = runs().runs
    assert (run.result, run.id) == (first, first["run"])
    again = json.loads(cli(*shlex.split(run.command_line)[1:], "--json").stdout)
    assert again | {"seconds": 0, "run": 0} == first | {"seconds": 0, "run": 0}


@given(
    betting=st.sampled_from(["limit", "nolimit", "potlimit"]),
    small_blind=st.sampled_from([0, 7, 50]),
    stack=st.sampled_from([None, 500, (300, 900)]),
    cap=st.sampled_from([None, 3]),
    show_all=st.booleans(),
)
def test_any_rules_come_back_from_their_flags_or_their_file(tmp_path_factory, **values):
    flags, text = rule_flags(rules := Rules(**values))
    if text:
        (file := tmp_path_factory.mktemp("rules") / "rules.toml").write_text(text)
        assert load_rules(file) == rules
    else:
        flags = {name: value for name, value in flags.items() if value is not None}
        for name in flags.keys() & {"blinds", "stack"}:
            flags[name] = str(flags[name]).strip("()").replace(", ", "/")
        assert holdem_rules(**flags) == rules


def test_a_match_keeps_a_thin_curve_that_ends_at_its_result(db):
    result = match(["random", "caller"], hands=240, sitting=1, seed=2, workers=1, db=db)
    (run,) = runs(result.run, db=db).runs
    assert 50 <= len(run.curve) <= 100
    assert (run.curve[-1]["hands"], run.curve[-1]["low"][0]) == (240, result.players[0].low)
    with Store(db, read_only=True) as store:
        pots = {n: sum(pot.amount for pot in hand.pots) for n, hand in run_hands(store, run.id)}
        assert [number for number, _ in run_hands(store, run.id, 2, 3)] == list(pots)[3:5]
    assert (len(pots), pots[run.examples[0]["hand"]]) == (run.stored_hands, max(pots.values()))


def test_picked_hands_replay_by_id_and_stay_out_of_a_bots_statistics(cli, db):
    compare("caller", "raiser", against=["rock"], hands=20, seed=1, workers=1, db=db)
    old, new, *_ = runs(db=db).runs[0].examples
    assert "raises" in cli("replay", "--hand", new["hand"], "--db", db).stdout
    assert old["hand"] != new["hand"]
    assert {player.site for player in players(db=db).players} == {"feltwork-examples"}
    assert "no hand 999" in cli("replay", "--hand", 999, "--db", db, status=2).stderr


def test_runs_are_paged_from_the_latest(db):
    for seed in range(5):
        duel("dummy_bot", "dummy_bot", rounds=2, seed=seed, debug=True, db=db)
    page = runs(db=db, last=2, skip=1)
    assert (page.total, [run.seed for run in page.runs]) == (5, [3, 2])
    with pytest.raises(InputError, match="no run 6"):
        runs(6, db=db)


def test_runs_without_the_extra_keys_or_a_result_still_read(cli, db):
    for _ in range(3):
        result = match(["rock", "caller"], hands=4, seed=1, workers=1, db=db)
    change(db, "UPDATE runs SET result = json_remove(result, '$.about', '$.run') WHERE id = 1")
    change(db, "UPDATE runs SET result = NULL WHERE id = 2")
    _, killed, early = runs(db=db).runs
    assert (early.summary, early.command_line, early.stored_hands) == (result.verdict, None, 4)
    assert early.result.keys() == asdict(result).keys() - {"run", "curve"}
    assert killed.result is None
    assert "has not finished" in cli("runs", "--db", db).stdout
    change(db, "UPDATE runs SET bots = '[3' WHERE id = 3")
    with pytest.raises(InputError, match="run 3 cannot be read"):
        runs(db=db)


def test_a_run_says_when_a_bots_file_has_changed(cli, tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return view.call()")
    match([bot, "rock"], hands=4, workers=1, record=True)
    assert "changed" not in cli("runs", 1).stdout.replace(str(tmp_path), "")
    write_bot(tmp_path, "def act(self, view): return view.fold()")
    assert "(changed since)" in cli("runs", 1).stdout
