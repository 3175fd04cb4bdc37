"""Pickles a bot for another process or machine. Nothing that comes back is unpickled."""

import io
import marshal
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import _lru_cache_wrapper, lru_cache
from hashlib import sha256
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

_GLOBAL_GENERATORS = (("random", "_inst"), ("numpy.random.mtrand", "_rand"))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # cloudpickle would drop the code's file name, which `__file__` and tracebacks come from.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        # After `from random import choice`, a copy of the generator would escape the run's seed.
        for module, name in _GLOBAL_GENERATORS:
            if module in sys.modules and value is getattr(sys.modules[module], name):
                return resolve_name, (f"{module}:{name}",)
        # A cached function would go by name, and another process has another `__main__`.
        if isinstance(value, _lru_cache_wrapper) and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


@contextmanager
def by_value(modules: Iterable[ModuleType]) -> Iterator[None]:
    """Within the block, a pickle holds these modules' code and data, and not just their names."""
    with ExitStack() as stack:
        for module in modules:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def pickled(value: object) -> bytes:
    _Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


class _Describer(cloudpickle.Pickler):  # type: ignore[misc]
    """Leaves out what differs between two runs of one script: file names and ids of classes."""

    def persistent_id(self, value: object) -> object:
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_consts
        return value.__qualname__ if isinstance(value, type) else None


def digest_of(value: object) -> str:
    """Of an object's data, such as weights, and of the functions that it holds by value."""
    _Describer(file := io.BytesIO()).dump(value)
    return sha256(file.getbuffer()).hexdigest()
