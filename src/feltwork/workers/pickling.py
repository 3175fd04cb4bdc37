"""Pickles a bot for another process or machine. Nothing that comes back is unpickled."""

import io
import marshal
from hashlib import sha256
from types import CodeType
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # cloudpickle would drop the code's file name, which `__file__` and tracebacks come from.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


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
