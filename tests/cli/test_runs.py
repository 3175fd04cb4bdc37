import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest
from helpers import write_bot
from run_helpers import PATIENCE_SECONDS

from feltwork import runs

FELTWORK = [sys.executable, "-m", "feltwork"]
STALLING = """
    moves = 0
    def think(self):
        self.moves += 1
        if self.moves == 100:
            open("playing", "w").close()
            time.sleep(60)
    def act(self, view): return self.think() or view.call()
    def bet(self, view): return self.think() or view.min_stake
    def agree(self, view): return True
"""
NOISY = """
    def act(self, view):
        print("thinking"); os.write(1, b"hard")
        return view.call()
"""


@pytest.mark.parametrize("mode", ["--workers=2", "--debug"])
def test_a_bots_prints_never_corrupt_the_json(cli, tmp_path, mode):
    bot = write_bot(tmp_path, NOISY, top="print('loading')")
    done = cli("match", bot, "2xrandom", "--hands", 10, "--seed", 1, "--json", mode)
    result = json.loads(done.stdout)
    assert (result["hands"], result["faults"], result["seed"]) == (12, [], 1)
    assert [player["name"] for player in result["players"]] == ["mine", "random", "random#2"]
    assert {"chips", "bb_per_100", "low", "high", "raw_low"} <= set(result["players"][0])
    assert "thinking" in done.stderr


@pytest.mark.parametrize("mode", ["--workers=1", "--debug"])
def test_a_bot_may_close_its_output_and_print_when_nobody_reads(tmp_path, mode):
    body = "def act(self, view): print('x'); sys.stdout.close(); return view.call()"
    command = [*FELTWORK, "match", write_bot(tmp_path, body), "rock", "--hands=20", "--json", mode]
    reader, writer = os.pipe()
    os.close(reader)
    result = json.loads(subprocess.check_output(command, stderr=writer, timeout=60))
    os.close(writer)
    assert (result["hands"], result["faults"]) == (20, [])


def test_a_fault_is_reported_with_a_command_that_repeats_it(cli, tmp_path):
    body = "def act(self, view): return view.call() if view.pot < 700 else 1 / 0"
    write_bot(tmp_path / "my bots", body)
    flags = ("--blinds", "1/2", "--stack", "400/900", "--ante", 0, "--on-fault", "disqualify")
    report = cli("match", "my bots/mine.py", "random", *flags, status=1).stdout
    assert "ZeroDivisionError" in report
    assert "mine is disqualified" in report
    command = next(line for line in report.splitlines() if line.startswith("  feltwork match"))
    again = cli(*shlex.split(command)[1:], status=1).stdout
    assert again.splitlines()[0] == report.splitlines()[0]


def test_a_bots_words_cannot_drive_the_terminal(cli, tmp_path):
    bot = write_bot(tmp_path, r"def act(self, view): raise ValueError('\x1b[2J[bold]')")
    assert r"ValueError: \x1b[2J[bold]" in cli("match", bot, "caller", status=1).stdout


def test_breakpoint_works_in_debug(cli, tmp_path):
    bot = write_bot(tmp_path, "def act(self, view):\n    breakpoint()\n    return view.fold()")
    done = cli("match", bot, "raiser", "--hands=2", "--debug", input="p view.big_blind * 7\nc\nc\n")
    assert "700" in done.stderr


def test_a_duel_finds_bots_by_name_and_ends_with_the_scores(cli):
    cli("new", "high", "--game", "bitpoker")
    assert "bot/high.py" in cli("bots").stdout
    last = cli("duel", "high", "dummy_bot", "--seed", 1, "--max-stake", 50).stdout.splitlines()[-1]
    result = json.loads(
        cli("duel", "high", "dummy_bot", "--seed=1", "--max-stake=50", "--json").stdout
    )
    assert last == str(result["scores"])
    assert (result["rounds"], result["faults"]) == (1_000, [])


def test_check_prints_a_command_that_repeats_each_fault(cli, tmp_path):
    body = """
        seen = 0
        def observe(self, hand): self.seen += 1
        def act(self, view): return view.call() if self.seen < 5 else None
    """
    bot = write_bot(tmp_path, body)
    trials = json.loads(cli("check", bot, "--json", status=1).stdout)["trials"]
    failed = next(trial for trial in trials if trial["fault"])
    again = json.loads(cli(*shlex.split(failed["command"])[1:], "--json", status=1).stdout)
    assert again["faults"][0]["spot"] == failed["fault"]["spot"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("match honset rock", "Did you mean 'honest'"),
        ("match honest rock --hnads 5", "--hands"),
        ("match honest rock --blinds 1/2/3", "--blinds takes whole chips"),
        ("match honest rock --save nowhere/x.phhs", "nowhere"),
        ("duel honest dummy_bot", "honest plays hold'em"),
    ],
)
def test_bad_input_is_refused_in_a_few_words(cli, arguments, words):
    done = cli(*arguments.split(), status=2)
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout == ""


def start_playing(folder, *arguments):
    process = subprocess.Popen(
        [*FELTWORK, *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    while not (folder / "playing").exists() and process.poll() is None:
        time.sleep(0.02)
    return process


@pytest.mark.parametrize("mode", [(), ("--debug",)], ids=["workers", "debug"])
@pytest.mark.parametrize(
    ("base", "command"),
    [
        ("Bot", "match mine.py random --hands 1000000000"),
        ("Bot", "compare caller mine.py --against random --hands 1000000000"),
        ("BitBot", "duel mine.py dummy_bot"),
        ("BitBot", "compare dummy_bot mine.py --against dummy_bot"),
    ],
)
def test_ctrl_c_in_a_slow_move_prints_the_result_so_far_however_often_it_is_pressed(
    tmp_path, base, command, mode
):
    write_bot(tmp_path, STALLING, base=base)
    with start_playing(tmp_path, *command.split(), "--timeout=50", "--json", *mode) as process:
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            time.sleep(0.002)
        result = json.loads(process.stdout.read())
    assert (process.returncode, result["interrupted"], result["faults"]) == (130, True, [])
    assert 0 < result.get("hands", result.get("rounds")) < 1_000


@pytest.mark.parametrize("mode", [(), ("--debug",)], ids=["workers", "debug"])
def test_sigterm_prints_and_records_the_result_so_far(tmp_path, mode):
    write_bot(tmp_path, STALLING)
    flags = ("--hands=1000000000", "--timeout=50", "--json", "--db=runs.db", *mode)
    with start_playing(tmp_path, "match", "mine.py", "random", *flags) as process:
        process.terminate()
        result = json.loads(process.stdout.read())
    (run,) = runs(db=tmp_path / "runs.db").runs
    assert (process.returncode, result["interrupted"], run.result["interrupted"]) == (
        130,
        True,
        True,
    )
    assert run.stored_hands == result["hands"] > 0


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGTERM, 130), (signal.SIGHUP, -signal.SIGHUP)]
)
def test_a_bots_children_end_with_a_run_that_is_terminated(tmp_path, number, status):
    write_bot(tmp_path, "def act(self, view): os.system('touch playing; sleep 1000')")
    with start_playing(tmp_path, "match", "mine.py", "caller", "--timeout=1000") as process:
        process.send_signal(number)
        # A child that lived on would hold standard error open.
        process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status


def test_help_imports_nothing_heavy():
    code = "import sys, feltwork.cli.main; print({'numpy', 'scipy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("opponents", [["--against", "5xcaller"], ["--against=rock"]])
def test_compare_refuses_a_third_version(cli, opponents):
    done = cli("compare", "caller", "raiser", "rock", *opponents, "--hands", 2, status=2)
    assert "'rock' would be a third" in done.stderr
