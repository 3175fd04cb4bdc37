"""This process's descendants, and their memory. One that has just ended counts for nothing."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from psutil import Error, Process


def branches() -> dict[int, list[Process]]:
    """By the id of each child: itself and its descendants."""
    found = defaultdict(list)
    child_above: dict[int, int] = {}
    for process in Process().children(recursive=True):  # each comes after its parent
        with suppress(Error):
            parent = process.ppid()
            child = process.pid if parent == os.getpid() else child_above.get(parent)
            if child:
                child_above[process.pid] = child
                found[child].append(process)
    return found


def uses_more_than(processes: Sequence[Process], limit_bytes: int) -> bool:
    """Pages that they share count once, and those read from a file on disk do not count."""
    resident = shared_out = 0
    for process in processes:
        with suppress(Error):
            resident += process.memory_info().rss
    if resident <= limit_bytes or not hasattr(Process, "memory_maps"):  # the count below is slow
        return resident > limit_bytes
    for process in processes:
        with suppress(Error):
            for region in process.memory_maps():
                on_disk = os.path.isfile(region.path) and not region.path.startswith("/dev/shm/")
                shared_out += min(region.anonymous, region.pss) if on_disk else region.pss
    return shared_out > limit_bytes


def own_bytes() -> int:
    """The memory that this process holds, apart from files."""
    memory = Process().memory_info()
    return int(memory.rss - getattr(memory, "shared", 0))


def data_bytes() -> int:
    """What this process holds against RLIMIT_DATA, or 0 where the system does not say."""
    return getattr(Process().memory_info(), "data", 0)
