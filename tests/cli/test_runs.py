import json
import shlex
import signal
import subprocess
import sys
import time

import pytest
from helpers import write_bot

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
    bot = write_bot(tmp_path, "def act(self, v): return v.call() if len(v.names) != 4 else None")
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


def test_ctrl_c_prints_the_result_so_far(tmp_path):
    body = """
        moves = 0
        def act(self, view):
            self.moves += 1
            if self.moves == 100:
                open("playing", "w").close()
            return view.call()
    """
    command = ["match", write_bot(tmp_path, body), "random", "--hands", "1000000000", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "feltwork", *command], cwd=tmp_path, stdout=subprocess.PIPE
    ) as process:
        while not (tmp_path / "playing").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < result["hands"] < 10**9


def test_help_imports_nothing_heavy():
    code = "import sys, feltwork.cli.main; print({'numpy', 'scipy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
