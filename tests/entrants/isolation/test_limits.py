"""Bots that misbehave get the right fault, and leave no process behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import write_bot

from feltwork import InputError, Limits, match, sng
from feltwork.entrants.isolation.logs import plan_logs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")

# A grandchild in a session of its own, whose parent has gone. Each process notes its id.
DAEMON = """
    PIDS = os.path.join(os.path.dirname(__file__), "pids")
    def note(pid):
        with open(PIDS, "a") as file: print(pid, file=file)
    def daemon(work=lambda: None):
        note(os.getpid()), note(os.getppid())
        if child := os.fork(): return os.waitpid(child, 0)
        os.setsid()
        if grandchild := os.fork(): note(grandchild), os._exit(0)
        kept = work(), time.sleep(100), os._exit(0)
"""


def acting(folder, code, top=DAEMON):
    return write_bot(folder, f"def act(self, view):\n    {code}\n    return view.call()", top=top)


def play(bot, limits=None, **options):
    options = {"hands": 2, "sitting": 10, "seed": 1, "workers": 1, "timeout": 30, **options}
    return match([bot, "caller"], isolate=Limits(**limits or {}), **options)


def survivors(folder):
    pids = (folder / "pids").read_text().split()
    assert len(pids) >= 3
    return [pid for pid in pids if is_running(pid)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        ("1 / 0", "exception", "in act\n    daemon(); 1 / 0"),
        ("input()", "exception", "EOFError"),
        ("return 7", "illegal", "7 is not an action"),
        ("os._exit(3)", "exit", "ended with status 3"),
        ("os.abort()", "exit", "ended with signal 6"),
        ("bytearray(10**11)", "exit", "memory limit of 64 MB. It was at"),
        (
            "daemon(lambda: [daemon(lambda: b'x' * 40_000_000) for _ in 'ab']); time.sleep(100)",
            "exit",
            "memory limit",
        ),
    ],
)
def test_each_failing_gets_its_fault_and_leaves_nothing(tmp_path, code, kind, words):
    result = play(acting(tmp_path, f"daemon(); {code}"), {"memory": 64})
    assert [(fault.player, fault.kind) for fault in result.faults] == [("mine", kind)]
    assert words in result.faults[0].message
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("code", ["while True: print('x' * 999)", "sum(range(10**15))"])
def test_a_bot_that_loops_runs_out_of_time(tmp_path, code):
    (fault,) = play(acting(tmp_path, code), {"logs": tmp_path}, timeout=0.3).faults
    assert (fault.player, fault.kind) == ("mine", "timeout")
    assert fault.message.startswith("No answer within 0.3 s. It w")


def test_the_time_bank_is_for_all_rotations_of_one_sitting(tmp_path):
    bot = write_bot(tmp_path, "def act(self, v): return time.sleep(0.4) or v.raise_pot(999)")
    # Its two instances each decide once, and neither would use up a bank alone.
    result = match([bot, "shover"], hands=2, seed=1, isolate=Limits(time_bank=0.7))
    assert [(f.player, f.kind) for f in result.faults] == [("mine", "timeout")]
    assert "time bank of 0.7 s" in result.faults[0].message


def test_a_bot_that_crashed_plays_on_in_a_new_process(tmp_path):
    bot = acting(
        tmp_path,
        "if view.street == 1 and len(calls) == 1: os._exit(0)\n    calls.append(0)",
        "calls = []",
    )
    result = play(bot, hands=4, on_fault="fold")
    assert result.hands == 4
    assert {fault.kind for fault in result.faults} == {"exit"}
    assert result.players[0].chips == 0  # it checked, or called, every hand down


def test_in_a_sit_and_go_a_hog_is_barred_and_the_rest_play_on(tmp_path):
    bots = [acting(tmp_path, "bytearray(10**11)"), "2xshover"]
    result = sng(bots, games=4, seed=1, workers=1, isolate=True)
    assert (result.games, result.players[0].barred_from) == (4, 4)


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("import nowhere", "line 3: ModuleNotFoundError"),
        ("os._exit(4)", "ended with status 4"),
        ("bytes(10**11)", "memory limit of 1,024 MB"),
    ],
)
def test_a_bot_that_cannot_load_refuses_the_run(tmp_path, top, words):
    with pytest.raises(InputError, match=f"Cannot load mine.*{words}"):
        play(acting(tmp_path, "pass", top))


def test_output_goes_to_a_capped_log_and_not_into_the_protocol(tmp_path, capfd):
    code = (
        """print('{"action":"fold"}'); os.write(1, b'raw\\n' * 30_000); os.system('cat; echo z')"""
    )
    (tmp_path / "mine.log").write_text("from an earlier run")
    result = play(acting(tmp_path, code), {"logs": tmp_path, "log_size": 2})
    assert (result.faults, result.players[0].chips) == ((), 0)
    log = (tmp_path / "mine.log").read_text()
    assert log.startswith('{"action":"fold"}\nraw\n')
    assert log[2_048:] == "\n[The log is full: later output is dropped.]\n"
    assert not (tmp_path / "caller.log").exists()
    assert capfd.readouterr() == ("", f"A bot's output is in {tmp_path / 'mine.log'}\n")


def test_each_bot_has_a_log_of_its_own_inside_the_folder(tmp_path):
    paths = list(map(Path, plan_logs(["old/a", "old_a", "OLD_A", "../..", "x" * 999], tmp_path)))
    assert len({path.name.lower() for path in paths}) == 5
    assert {path.parent for path in paths} == {tmp_path}
    with pytest.raises(InputError, match="Cannot keep logs in"):
        plan_logs(["a"], __file__)


def test_a_file_that_a_bot_left_open_is_written_out(tmp_path):
    top = f"diary = open({str(tmp_path / 'diary')!r}, 'a')"
    play(acting(tmp_path, "diary.write('x')", top))
    assert (tmp_path / "diary").read_text() == "x" * 8


def test_children_end_with_their_sitting(tmp_path):
    body = """
        def __init__(self): daemon()
        def act(self, view):
            pids = open(PIDS).read().split()
            assert sum(os.path.exists(f"/proc/{pid}") for pid in set(pids)) == 5  # with the warden
            return view.call()
    """
    assert play(write_bot(tmp_path, body, top=DAEMON), hands=4, sitting=1).faults == ()
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_no_process_outlives_a_run_that_is_killed(tmp_path, number):
    bot = acting(tmp_path, "daemon(); open('ready', 'w'); sum(range(10**15))")
    command = [sys.executable, "-m", "feltwork", "match", bot, "caller", "--isolate"]
    with subprocess.Popen([*command, "--timeout", "99", "--workers", "1"], cwd=tmp_path) as run:
        until((tmp_path / "ready").exists)
        run.send_signal(number)
    assert run.returncode == (130 if number == signal.SIGINT else -number)
    until(lambda: not survivors(tmp_path))


def test_a_worker_that_is_killed_is_no_fault_of_the_bot_that_it_waited_for(tmp_path):
    worker = "int(open(f'/proc/{os.getppid()}/stat').read().rpartition(')')[2].split()[1])"
    once = repr(str(tmp_path / "once"))
    code = f"if not os.path.exists({once}): open({once}, 'w'), os.kill({worker}, 9)"
    bot = acting(tmp_path, code)
    killed, unbroken = play(bot, hands=6), play(bot, hands=6)
    assert os.path.exists(tmp_path / "once")
    assert (killed.faults, killed.players) == ((), unbroken.players)
