"""Starts a fresh interpreter, and ties the lives of processes together."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0


_BOOT = (
    "import sys; entry, descriptors, *sys.path = sys.argv[1:]; del sys.argv[1:]; "
    "import pkgutil; pkgutil.resolve_name(entry)(*map(int, descriptors.split()))"
)


def spawn(entry: str, *descriptors: int) -> "subprocess.Popen[bytes]":
    """Call `entry`, a `module:function`, with the descriptors in a fresh interpreter.

    It imports from where this one does. It has a session of its own, so neither Ctrl-C nor a kill
    of our process group reaches it.
    """
    return subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-c",
            _BOOT,
            entry,
            " ".join(map(str, descriptors)),
            *map(os.path.abspath, sys.path),
        ],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        pass_fds=descriptors,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        start_new_session=True,
    )


def die_with_parent(by: int = signal.SIGKILL) -> None:
    _prctl(_PR_SET_PDEATHSIG, by)


def adopt_orphans() -> None:
    """A descendant whose parent ends becomes this process's child, even after `setsid`."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def await_end(pid: int, seconds: float) -> None:
    """Wait for a process that is not a child. It may stay a zombie, which psutil would wait for."""
    import psutil  # slow to import, and needed only after isolated play

    deadline = time.monotonic() + seconds
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
            time.sleep(0.002)


def describe_exit(status: int) -> str:
    code = os.waitstatus_to_exitcode(status)
    how = f"status {code}" if code >= 0 else f"signal {-code} ({signal.strsignal(-code)})"
    return f"Its process ended with {how}."
