import ctypes
import gc
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from hypothesis import settings

from feltwork._native import use_avx2

# A background job ignores Ctrl-C, and under nohup a hangup. The tests of both would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# As in the command. On a busy machine, BLAS threads spend their time waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--portable", action="store_true", help="Start each test with AVX2 off.")


def pytest_runtest_setup(item):
    use_avx2(not item.config.getoption("--portable"))


@pytest.fixture(scope="session")
def data():
    """The folder of real hand histories."""
    folder = os.environ.get("FELTWORK_TEST_DATA")
    if not folder:
        pytest.skip("set FELTWORK_TEST_DATA to the folder of real hand histories")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def own_store(tmp_path, tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own store, or saved runs."""
    monkeypatch.setenv("FELTWORK_DB", str(tmp_path / "feltwork.db"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(autouse=True, scope="module")
def small_heap():
    """Return freed memory to the system, since a fork takes time in proportion to the memory."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


@pytest.fixture(scope="session")
def run_forked(tmp_path_factory):
    """Run the command in a fork of a process that has imported it, which saves a second."""
    streams = tmp_path_factory.mktemp("streams")
    command = [sys.executable, Path(__file__).with_name("command_server.py")]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as server:

        def run(args, cwd, input=""):
            (streams / "0").write_text(input)
            request = {"args": args, "cwd": cwd, "env": dict(os.environ), "streams": streams}
            print(json.dumps(request, default=str), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            printed = [(streams / name).read_text() for name in "12"]
            return subprocess.CompletedProcess(args, status, *printed)

        yield run


def run_fresh(args, cwd, **options):
    command = [sys.executable, "-m", "feltwork", *args]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120, **options)


@pytest.fixture
def cli(tmp_path, run_forked):
    """Run the command in an empty folder, and check its exit status.

    With `fresh`, it gets a new interpreter, and any option of `subprocess.run`.
    """

    def run(*args, status=0, fresh=False, **options):
        done = (run_fresh if fresh else run_forked)(list(map(str, args)), tmp_path, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def pytest_collection_finish():
    """Keep what collection loaded out of every later garbage collection, also in workers."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
