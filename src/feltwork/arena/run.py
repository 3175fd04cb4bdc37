"""What every kind of run shares: its seed, its workers, and how it ends on Ctrl-C."""

import hashlib
import os
import random
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from feltwork.arena.pool import MAX_WORKERS
from feltwork.games.checks import whole

FRESH_SEED_BITS = 48  # too many to search, and still exact as a JSON number
MAX_SEED = 2**64 - 1

Progress: TypeAlias = Callable[[int, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is what it had found by then."""

    def __init__(self, result: object) -> None:
        self.result = result


def pick_seed(seed: int | None) -> int:
    return secrets.randbits(FRESH_SEED_BITS) if seed is None else whole("seed", seed, 0, MAX_SEED)


def pick_workers(workers: int | None, debug: bool) -> int:
    """The size of the pool; 0 is this process."""
    if workers is not None:
        whole("workers", workers, 1, MAX_WORKERS)
    if debug:
        return 0
    if hasattr(os, "sched_getaffinity"):
        return workers or len(os.sched_getaffinity(0))
    return workers or os.cpu_count() or 1


def derive(seed: int, *purpose: int | str) -> int:
    """A seed for one purpose. It is a hash, so it tells nothing of the seed for any other."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=16).digest()
    return int.from_bytes(digest)


@contextmanager
def global_generators(seed: int) -> Iterator[None]:
    """Seed `random` and `numpy.random` for a while, so that bots which use them repeat too."""
    python, numpy = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
