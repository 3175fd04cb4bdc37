"""Whether a pool's workers are forked or spawned, and the pickle that a spawned one is given."""

import os
import pickle
import sys
import sysconfig
import threading
from contextlib import suppress
from types import ModuleType
from typing import Any

from feltwork.errors import InputError
from feltwork.text import printable, quote
from feltwork.workers.fault import is_installed, is_ours
from feltwork.workers.pickling import by_value, pickled

VARIABLE = "FELTWORK_START_METHOD"
FORK_IS_SAFE = sys.platform == "linux"  # macOS's own libraries may crash in a forked process
_STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep


class Unsendable(InputError):
    """The work cannot be pickled here, or unpickled in a spawned worker."""

    @classmethod
    def of(cls, error: BaseException) -> "Unsendable":
        return cls(
            f"Cannot send the bots to a worker ({type(error).__name__}: {printable(str(error))}). "
            "Make that part in the bot's __init__, or put the bot in a file."
        )


def may_fork() -> bool:
    """Whether the user, or else the system, allows it."""
    method = os.environ.get(VARIABLE)
    if method not in (None, "", "fork", "spawn"):
        raise InputError(f"{VARIABLE} must be fork or spawn, not {quote(method)}.")
    return method == "fork" if method else FORK_IS_SAFE


def pack(work: object) -> bytes | None:
    """What spawned workers need, or None if they are to be forked.

    A fork inherits the locks that other threads hold, so a program with threads spawns. It still
    forks if a pickle could lose something, such as a change to a module of its own.
    """
    if may_fork() and (os.environ.get(VARIABLE) or threading.active_count() == 1 or _own_modules()):
        return None
    with suppress(Exception), by_value(_own_modules()):
        return pickled((work, sys.argv, _classes_of_main()))
    if may_fork():
        return None
    try:
        return pickled((work, sys.argv, {}))  # the worker imports the program's modules afresh
    except Exception as error:
        raise Unsendable.of(error) from None


def unpack(packed: bytes) -> Any:
    """In a spawned worker, which never runs the program's `__main__`."""
    try:
        work, sys.argv, classes = pickle.loads(packed)
    except Exception as error:
        raise Unsendable.of(error) from None
    vars(sys.modules["__main__"]).update(classes)
    return work


def _classes_of_main() -> dict[str, type]:
    """A bot may load a pickle that names them, such as a saved network."""
    return {
        name: value
        for name, value in list(vars(sys.modules["__main__"]).items())
        if isinstance(value, type) and value.__module__ == "__main__"
    }


def _own_modules() -> list[ModuleType]:
    """The Python files that the program has imported, other than libraries and `__main__`."""
    return [
        module
        for name, module in sys.modules.copy().items()
        if type(module) is ModuleType
        and name == vars(module).get("__name__") != "__main__"
        and (file := str(vars(module).get("__file__"))).endswith(".py")
        and not (file.startswith(_STANDARD_LIBRARY) or is_installed(file) or is_ours(file))
    ]
