"""Seeds for the parts of a run, and the generators that bots draw from."""

import hashlib
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# Bound here, since during a job the modules' own names are watched for bots that call them.
_seed_python, _set_python_state = random.seed, random.setstate
_seed_numpy, _set_numpy_state = np.random.seed, np.random.set_state


class BotRng(random.Random):
    """A bot's generator. It keeps each seed that it is given, for a stand-in to pass on."""

    unsent: int | None = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(a, version)
        self.unsent = a


def derive(seed: int, *purpose: int | str) -> int:
    """A seed for one purpose. It is a hash, so it tells nothing of the seed for any other."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=16).digest()
    return int.from_bytes(digest)


def seed_global_generators(seed: int) -> None:
    _seed_python(seed)
    _seed_numpy(seed % 2**32)


def reseed(generators: Iterable[random.Random], seed: int) -> None:
    """For paired play, where one extra roll would otherwise put all later hands out of step."""
    seed_global_generators(seed)
    for number, generator in enumerate(generators):
        generator.seed(derive(seed, number))


@contextmanager
def global_generators(seed: int) -> Iterator[None]:
    """Seed `random` and `numpy.random` for a while, so that bots which use them repeat too."""
    python, numpy = random.getstate(), np.random.get_state()
    seed_global_generators(seed)
    try:
        yield
    finally:
        _set_python_state(python)
        _set_numpy_state(numpy)
