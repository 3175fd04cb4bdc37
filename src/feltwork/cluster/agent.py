"""What runs on a cluster's worker. Each of its threads keeps an agent: a process with a Pool.

So no bot runs in Dask's own process, where a hang or a crash would look like a lost worker and be
played again. Nor is that process, with its threads, ever forked.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, Pipe
from time import monotonic
from typing import Any

from feltwork.workers.processes import die_with_parent, spawn

IDLE_SECONDS = 60.0  # an agent ends by itself after this, in case its run was killed
WATCH_SECONDS = 0.5
FAREWELL_SECONDS = 10.0
MOST_LOSSES = 3  # of an agent, over one chunk
_lock = threading.Lock()
_agents: dict[tuple[str, int], "_Agent"] = {}  # by run and thread
_dismissed: set[str] = set()


class _Agent:
    def __init__(self) -> None:
        self._root = os.path.realpath(tempfile.mkdtemp(prefix="feltwork-"))
        self._pipe, theirs = Pipe()
        self._has_bundle = False
        with theirs:
            self.process = spawn("feltwork.cluster.agent:serve", theirs.fileno())

    def play(self, bundle: bytes, chunk: bytes) -> bytes:
        """Raises EOFError or OSError if the agent has gone."""
        if not self._has_bundle:
            self._pipe.send((self._root, bundle))
            self._has_bundle = True
        self._pipe.send_bytes(chunk)
        while not self._pipe.poll(WATCH_SECONDS):
            if self.process.poll() is not None:
                raise EOFError
        return self._pipe.recv_bytes()

    def end(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(FAREWELL_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        shutil.rmtree(self._root, ignore_errors=True)


def play_chunk(run: str, bundle: bytes, chunk: bytes) -> bytes | None:
    """Dask's task. None if agents keep ending, or the run is over."""
    key = (run, threading.get_ident())
    for _ in range(MOST_LOSSES):
        with _lock:
            for gone in [k for k, agent in _agents.items() if agent.process.poll() is not None]:
                _agents.pop(gone).end()
            if run in _dismissed:
                return None
            agent = _agents[key] = _agents.get(key) or _Agent()
        try:
            return agent.play(bundle, chunk)
        except (EOFError, OSError):
            agent.end()
    return None


def dismiss(run: str) -> None:
    """End a run's agents on this worker, with whatever they are playing."""
    with _lock:
        _dismissed.add(run)
        leaving = [_agents.pop(key) for key in list(_agents) if key[0] == run]
    for agent in leaving:
        agent.process.terminate()
    for agent in leaving:
        agent.end()


def serve(descriptor: int) -> None:
    """The agent's life. A chunk gets back its results, the seconds taken, and any error."""
    from feltwork.cluster.bundle import unpack
    from feltwork.errors import FeltworkError
    from feltwork.workers.codec import encode
    from feltwork.workers.pool import Pool

    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sys.exit()

    signal.signal(signal.SIGTERM, leave)
    die_with_parent(signal.SIGTERM)
    os.set_inheritable(descriptor, False)
    pipe: Connection[Any, Any] = Connection(descriptor)
    results: list[object] = []
    with suppress(EOFError, ConnectionError), ExitStack() as cleanup:
        root, bundle = pipe.recv()
        cleanup.callback(shutil.rmtree, root, ignore_errors=True)
        chunk = pipe.recv_bytes()
        try:
            with Pool(unpack(bundle, root), 1) as pool:
                while True:
                    started, results = monotonic(), []
                    for result in pool.results(_in_time(*pickle.loads(chunk))):
                        results.append(result)  # one by one, as those before an error count
                    if pool.interrupted:
                        return
                    pipe.send_bytes(encode([results, monotonic() - started, None], root))
                    if not pipe.poll(IDLE_SECONDS):
                        return
                    chunk = pipe.recv_bytes()
        except (FeltworkError, RuntimeError) as error:
            pipe.send_bytes(encode([results, 0.0, str(error).replace(root, "")], root))


def _in_time(jobs: list[object], seconds: float) -> Iterator[object]:
    """The first job, and those that can start in time. The rest are better spread anew."""
    deadline = monotonic() + seconds
    for job in jobs:
        yield job
        if monotonic() > deadline:
            return
