"""Forked and spawned workers play alike, for a script with no guard around its main part."""

import os
import subprocess
import sys
import threading

import pytest

from feltwork import Bot, match
from feltwork.errors import InputError
from feltwork.workers.starting import FORK_IS_SAFE, VARIABLE

START = """
import os, pickle, threading
from functools import cache
from random import choice

from numpy.random import rand

from feltwork import Bot, match

def forbid_forks():
    del os.fork

def start_a_thread():
    threading.Thread(target=threading.Event().wait, daemon=True).start()

def play(*bots):
    result = match(bots, hands=120, seed=1, workers=2, sitting=10)
    assert not result.faults, result.faults
    return result.players
"""
needs_fork = pytest.mark.skipif(not FORK_IS_SAFE, reason="this system does not fork by itself")


@pytest.fixture
def run(tmp_path):
    def run(script):
        (tmp_path / "script.py").write_text(START + script)
        environment = {name: value for name, value in os.environ.items() if name != VARIABLE}
        done = subprocess.run(
            [sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    return run


@needs_fork
def test_a_program_with_a_thread_spawns_and_gets_the_same_result(run):
    run("""
class Weights:
    odds = 0.5

@cache
def steps(n):
    return n and 1 + steps(n - 1)

class Saved(Bot):
    def __init__(self, saved=pickle.dumps(Weights())):
        self.odds = pickle.loads(saved).odds

    def act(self, view):
        return view.call() if rand() < self.odds else view.fold()

def closure(n):
    return lambda view: choice([view.fold(), *[view.call()] * steps(n)])

forked = play(Saved, closure(3), "honest")
start_a_thread(), forbid_forks()
assert play(Saved, closure(3), "honest") == forked
""")


@needs_fork
def test_a_program_with_a_thread_still_forks_what_a_pickle_would_lose(run, tmp_path):
    (tmp_path / "settings.py").write_text("READY = False")
    run("""
LOCK = threading.Lock()

class Locked(Bot):
    def act(self, view):
        with LOCK:
            return view.call()

class Unloadable:
    def __reduce__(self):
        return int, ("no number",)

class Holding(Bot):
    HELD = Unloadable()

    def act(self, view):
        return view.call()

class Importing(Bot):
    def act(self, view):
        from settings import READY
        assert READY
        return view.call()

start_a_thread()
play(Holding, "caller")
del Holding
play(Locked, "caller")
del Locked
import settings
settings.READY = True
play(Importing, "caller")
""")


def test_a_spawned_worker_gets_a_module_as_the_program_left_it(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import feltwork\nREADY = False\nclass Mine(feltwork.Bot):\n"
        "    def act(self, view):\n        assert READY\n        return view.call()\n"
    )
    run(f"""
import mine
mine.READY, os.environ["{VARIABLE}"] = True, "spawn"
forbid_forks()
play(mine.Mine, "caller")
""")


def test_a_spawned_worker_keeps_the_clock_and_is_replaced(monkeypatch):
    class Failing(Bot):
        def act(self, view):
            if view.seat == 0:
                os._exit(3)
            threading.Event().wait()

    monkeypatch.setenv(VARIABLE, "spawn")
    faults = match([Failing, "raiser"], hands=2, workers=1, timeout=0.1, on_fault="fold").faults
    assert sorted(fault.kind for fault in faults) == ["exit", "timeout"]


def test_what_cannot_be_spawned_is_refused(monkeypatch):
    class Locked(Bot):
        LOCK = threading.Lock()

    monkeypatch.setenv(VARIABLE, "spawn")
    with pytest.raises(InputError, match=r"Cannot send the bots .*lock.*__init__"):
        match([Locked, "caller"], hands=2)
    monkeypatch.setenv(VARIABLE, "thread")
    with pytest.raises(InputError, match="must be fork or spawn, not 'thread'"):
        match(["caller", "caller"], hands=2)
