"""Keeps one bot's `random.seed` or `numpy.random.seed` from fixing the dice of the others.

Bots in one process share those generators. Swapping their states around every call would cost
more than most decisions do, so the functions that seed them are watched instead: the state is
noted just before a bot seeds, and put back when the bot's call ends.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import numpy as np

from feltwork._native import after_call

_SEEDERS = ((random, "seed"), (random, "setstate"), (np.random, "seed"), (np.random, "set_state"))
_set_python_state, _set_numpy_state = random.setstate, np.random.set_state


class _Shared:
    """What this process knows of the shared generators."""

    watched = False
    held = False  # through the several calls that make one bot
    states: tuple[Any, Any] | None = None  # from before a bot seeded them


@contextmanager
def seeds_contained() -> Iterator[None]:
    """Within the block, a bot's seeding lasts only until the end of the call that it is in."""
    originals = [getattr(module, name) for module, name in _SEEDERS]
    was_watched, _Shared.watched = _Shared.watched, True
    for (module, name), original in zip(_SEEDERS, originals, strict=True):
        setattr(module, name, _watched(original))
    try:
        yield
    finally:
        for (module, name), original in zip(_SEEDERS, originals, strict=True):
            setattr(module, name, original)
        _put_back()
        _Shared.watched = was_watched


@contextmanager
def as_one_call() -> Iterator[None]:
    """So that a seed at the top of a bot's file still holds in its `__init__`."""
    was_held, _Shared.held = _Shared.held, True
    try:
        yield
    finally:
        _Shared.held = was_held
        _put_back()


def _watched(seeder: Callable[..., None]) -> Callable[..., None]:
    @wraps(seeder)
    def seed(*args: Any, **kwargs: Any) -> None:
        if _Shared.watched and _Shared.states is None:
            _Shared.states = random.getstate(), np.random.get_state()
            after_call(_put_back)
        seeder(*args, **kwargs)

    return seed


def _put_back() -> None:
    if _Shared.states and not _Shared.held:
        (python, numpy), _Shared.states = _Shared.states, None
        _set_python_state(python)
        _set_numpy_state(numpy)
