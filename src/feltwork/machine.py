"""The two things that any long job takes from the machine: cores, and a fresh seed."""

import os
import random

from feltwork.checks import whole

MAX_WORKERS = 256
FRESH_SEED_BITS = 48  # too many to search, and still exact as a JSON number
MAX_SEED = 2**64 - 1


def pick_seed(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(FRESH_SEED_BITS)
    return whole("seed", seed, 0, MAX_SEED)


def pick_workers(workers: int | None) -> int:
    if workers is not None:
        return whole("workers", workers, 1, MAX_WORKERS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
