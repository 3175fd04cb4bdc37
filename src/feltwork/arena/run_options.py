"""The arguments that every kind of run shares."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar

from feltwork.arena.saving.checkpoint import State
from feltwork.entrants.entrant import Entrant, isolated
from feltwork.entrants.isolation.limits import Isolate
from feltwork.machine import Progress
from feltwork.store.database import Location

Function = TypeVar("Function", bound=Callable[..., Any])

_HELP = {
    "sitting": "the deals for which a bot keeps its memory. By default, up to 1,000.",
    "timeout": "the seconds for each move.",
    "on_fault": "`disqualify` the bot at its first fault, or `fold` its hand and go on.",
    "from_hand": "skip the sittings that end before this hand, to see a fault again.",
    "seed": "repeats a run exactly. By default, a fresh one.",
    "workers": "the processes to play in. By default, one for each core.",
    "cluster": "the address of a Dask scheduler to play on, or `local` to start one.",
    "state": "save each finished sitting in this file, or with True in the user's state folder.",
    "resume": "go on with the saved run that has these bots and settings.",
    "isolate": "run each bot in a process of its own: True, or its `Limits`.",
    "debug": "play in this process with no clock, so that `breakpoint()` works.",
    "record": "keep the run in the store. Its id is then the result's `run`.",
    "db": "the store's file. For a run that is played, it implies `record`.",
    "progress": "called with how much is done, and how much there is in all.",
}
_RAISES = """

Raises:
    InputError: for a bot or an argument that cannot be used.
    Interrupted: on Ctrl-C or SIGTERM. It holds the result so far.
"""


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Where a run is played, saved and recorded. `_HELP` explains each field."""

    seed: int | None = None
    workers: int | None = None
    cluster: str | None = None
    state: State = False
    resume: bool = False
    isolate: Isolate = False
    debug: bool = False
    record: bool = False
    db: Location = None
    progress: Progress | None = None

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """Picks them out of a public function's `locals()`."""
        return cls(**{f.name: arguments[f.name] for f in fields(cls) if f.name in arguments})

    @property
    def recorded(self) -> bool:
        return self.record or self.db is not None

    def isolated(self, players: Sequence[Entrant]) -> tuple[Entrant, ...]:
        return tuple(isolated(players, self.isolate, self.debug, self.resume))


def explains_options(function: Function) -> Function:
    """Adds the shared arguments that a function has to its docstring, which ends in `Args:`."""
    own, arguments = inspect.getdoc(function) or "", inspect.signature(function).parameters
    missing = [name for name in arguments if name in _HELP and f"\n    {name}:" not in own]
    function.__doc__ = own + "".join(f"\n    {name}: {_HELP[name]}" for name in missing) + _RAISES
    return function
