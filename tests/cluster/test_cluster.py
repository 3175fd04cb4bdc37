"""Every process that touches Dask is started under tests/loopback/sitecustomize.py."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest
from helpers import ROOT, write_bot
from run_helpers import arm, outcome, processes_with, seated, tripwire_bot, wait_until

from feltwork import compare, league, leaks, match, probe, sng

ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(autouse=True)
def guard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "loopback"), prepend=os.pathsep)
    for name in ("OFFENCES", "SOCKETS", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "OFFENCES").touch()
    (tmp_path / "TMPDIR").mkdir()
    yield
    assert (tmp_path / "OFFENCES").read_text() == ""
    wait_until(lambda: not processes_with(f"OFFENCES={tmp_path}/"))


@pytest.fixture
def cli(cli):
    """Only a new interpreter loads the guard."""
    return partial(cli, fresh=True)


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_guard_blocks_and_reports_what_is_not_loopback(tmp_path):
    # The event is raised by hand, so no socket is opened.
    code = (
        "import sys\ntry: sys.audit('socket.connect', None, ('far', 80))\nexcept OSError: print(1)"
    )
    assert python(code) == ["1"]
    assert (tmp_path / "OFFENCES").read_text() == "socket.connect 'far'\n"
    (tmp_path / "OFFENCES").write_text("")


def test_a_local_cluster_stays_on_loopback_and_plays_copies_of_the_bots(tmp_path, cli):
    top = f"""
        from kit import style
        print(__file__, file=open({str(tmp_path / "places")!r}, "a"))
        ODDS = float(open(os.path.join(os.path.dirname(__file__), "odds.txt")).read())
    """
    body = """
        def __init__(self, extra): self.odds = ODDS + float(open(extra).read())
        def act(self, view): return style.act(view, self.rng.random() / self.odds)
    """
    write_bot(tmp_path / "in", body, top=top)
    (tmp_path / "in" / "kit").mkdir()
    style = "def act(view, roll): return 1 / 0 if roll < 1 else view.call()"
    for name, text in {"in/kit/style.py": style, "in/odds.txt": "0.01", "more": "0.02"}.items():
        (tmp_path / name).write_text(text)
    bots = ["in/mine.py,extra=more", "random"]
    flags = ["--hands=200", "--seed=1", "--on-fault=fold", "--workers=2", "--json"]
    done = cli("match", *bots, *flags, "--cluster=local")
    places = (tmp_path / "places").read_text().splitlines()
    assert all(place.startswith(str(tmp_path / "TMPDIR")) for place in places)
    assert len(places) == 2 * json.loads(done.stdout)["sittings"]  # no fault was tried again

    here = match(bots, hands=200, seed=1, on_fault="fold")
    assert "style.py" in here.faults[0].message
    assert (outcome(done.stdout), done.stderr) == (outcome(here), "")
    assert "socket.connect '127.0.0.1'" in (tmp_path / "SOCKETS").read_text()
    assert list((tmp_path / "TMPDIR").iterdir()) == []


def start_dask(stack, program, *arguments):
    command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments, *ON_LOOPBACK]
    process = stack.enter_context(subprocess.Popen(command, cwd="TMPDIR"))
    stack.callback(process.kill)
    return process


def test_results_are_the_same_on_a_cluster_that_loses_a_worker_and_then_its_scheduler(
    tmp_path, cli
):
    bots = [tripwire_bot(tmp_path), "random"]
    crasher = write_bot(tmp_path, "def act(self, view): os._exit(3)", "crasher")
    (tmp_path / "own.py").write_text(
        "import feltwork\nclass Own(feltwork.Bot):\n    def act(self, view): return view.call()"
    )
    whole = match(bots, hands=400, seed=1)
    match(["rock", "random"], hands=8, seed=1, db="my.db")
    expected = [
        whole,
        sng([crasher, "shover", "random"], games=2, seed=1),
        league([crasher, f"{tmp_path}/own.py:Own", "rock"], hands=8, seed=1, isolate=False),
        match(["nash,resolve=false", "rock"], hands=8, seed=1),
        compare("caller", "rock", against=["random"], hands=8, seed=1),
        leaks("caller", against=["rock"], hands=8, seed=1),
        leaks(player="rock", db="my.db", seed=1),
        probe("rock", hands=4, holes=5, seed=1),
    ]
    with ExitStack() as stack:
        file = tmp_path / "scheduler.json"
        scheduler = start_dask(stack, "scheduler", "--port=0", f"--scheduler-file={file}")
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = [start_dask(stack, "worker", address, "--no-nanny", "--nthreads=1") for _ in "ab"]
        # The worker is the parent of the agent, which is the parent of the process with the bot.
        kill = (
            "os.kill(int(open(f'/proc/{os.getppid()}/stat').read().split()[3]), 9); time.sleep(60)"
        )
        pids = [worker.pid for worker in workers]
        arm(
            tmp_path,
            21,
            f"assert int(open(f'/proc/{{os.getppid()}}/stat').read().split()[3]) in {pids}; {kill}",
        )
        lines = python(
            "import dataclasses, json, own\nfrom feltwork import *\n"
            f"there = dict(seed=1, cluster={address!r})\n"
            f"for result in (match({bots}, hands=400, **there),"
            f" sng([{crasher!r}, 'shover', 'random'], games=2, **there),"
            f" league([{crasher!r}, own.Own, 'rock'], hands=8, **there),"
            " match(['nash,resolve=false', 'rock'], hands=8, **there),"
            " compare('caller', 'rock', against=['random'], hands=8, **there),"
            " leaks('caller', against=['rock'], hands=8, **there),"
            " leaks(player='rock', db='my.db', **there),"
            " probe('rock', hands=4, holes=5, **there)):"
            " print(json.dumps(dataclasses.asdict(result)))"
        )
        assert list(map(outcome, lines)) == list(map(outcome, expected))
        assert {worker.poll() for worker in workers} == {None, -9}

        arm(tmp_path, 41, f"os.kill({scheduler.pid}, 9); time.sleep(60)")
        command = ("match", *bots, "--hands=400", "--seed=1")
        lost = cli(*command, "--cluster", address, status=2).stderr
        assert lost.startswith("Error: Lost the cluster")
    seated(tmp_path)
    assert outcome(match(bots, hands=400, resume=True)) == outcome(whole)
    assert seated(tmp_path) < 2 * whole.sittings


def test_an_address_that_is_wrong_or_dead_is_refused_in_a_line():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        dead = f"127.0.0.1:{closed.getsockname()[1]}"
        wrong = ["", "inproc://", "tcp://:8786", "0.0.0.0:8786", "locale", "127.0.0.1:99999"]
        lines = python(
            "import feltwork, feltwork.cluster.connection as c\nc.CONNECT_SECONDS = 0.2\n"
            f"for address in {[*wrong, dead]}:\n"
            "    try: feltwork.match(['2xrock'], cluster=address)\n"
            "    except feltwork.InputError as error: print(error)"
        )
    assert [line.split()[0] for line in lines] == ["cluster"] * len(wrong) + ["Cannot"]
