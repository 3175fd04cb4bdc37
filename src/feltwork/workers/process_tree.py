"""This process's descendants, and their memory. Without Linux's /proc, none are found."""

import ctypes
import os
import select
import signal
import sys
from collections.abc import Container
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0


def die_with_parent(by: int = signal.SIGKILL) -> None:
    _prctl(_PR_SET_PDEATHSIG, by)


def adopt_orphans() -> None:
    """A descendant whose parent ends becomes this process's child, even after `setsid`."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def await_end(pid: int, seconds: float) -> None:
    """Wait for a process that is not a child, where the system can."""
    with suppress(AttributeError, OSError), open(os.pidfd_open(pid)) as handle:
        poller = select.poll()
        poller.register(handle, select.POLLIN)
        poller.poll(1_000 * seconds)


def describe_exit(status: int) -> str:
    code = os.waitstatus_to_exitcode(status)
    how = f"status {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
    return f"Its process ended with {how}."


class ProcessTree:
    def __init__(self) -> None:
        self._strangers: set[int] = set()  # so that a busy machine's processes are read once

    def branches(self, children: Container[int]) -> dict[int, list[int]]:
        """For each child, itself and its descendants. `children` are known, and need no look."""
        alive: set[int] = set()
        with suppress(OSError):
            alive = {int(name) for name in os.listdir("/proc") if name.isdigit()}
        self._strangers &= alive
        me = os.getpid()
        parents = {pid: me if pid in children else _parent(pid) for pid in alive - self._strangers}
        branches: dict[int, list[int]] = {}
        for pid in parents:
            top = pid
            for _ in parents:  # bounded, since a reused id could make a loop
                if (above := parents[top]) == me or above not in parents:
                    break
                top = above
            if above == me:
                branches.setdefault(top, []).append(pid)
            elif above == 0 or above in self._strangers:  # else an ancestor ended just now
                self._strangers.add(pid)
        return branches


def resident_bytes(pid: int) -> int:
    """Quick, but a page that a fork shares counts in full for each process."""
    return _kilobytes(pid, "status", b"RssAnon:", b"RssShmem:") << 10


def shared_out_bytes(pid: int) -> int:
    """Slow, and a page that several processes share is divided among them."""
    return _kilobytes(pid, "smaps_rollup", b"Pss_Anon:", b"Pss_Shmem:") << 10 or resident_bytes(pid)


def data_bytes(pid: int) -> int:
    """What counts against RLIMIT_DATA."""
    return _kilobytes(pid, "status", b"VmData:") << 10


def _parent(pid: int) -> int:
    fields = _read(pid, "stat").rpartition(b")")[2].split()
    return int(fields[1]) if fields else -1


def _kilobytes(pid: int, file: str, *keys: bytes) -> int:
    lines = _read(pid, file).splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(keys))


def _read(pid: int, name: str) -> bytes:
    try:
        with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""
