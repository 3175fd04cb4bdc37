"""What an isolated bot may use."""

from dataclasses import dataclass
from os import PathLike, fspath
from typing import TypeAlias

from feltwork.checks import positive, whole
from feltwork.errors import InputError
from feltwork.text import quote

LEAST_MEMORY_MB = 32
MOST_MEMORY_MB = 1 << 24
MOST_LOG_KB = 1 << 30


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What an isolated bot may use. The time for one move is the run's `timeout`.

    Attributes:
        time_bank: the seconds for all of a bot's answers in one sitting.
        memory: the MB for one instance and its children.
        log_size: the KB of output that a bot's log keeps.
        logs: the folder for the logs. By default, a new temporary one.
        build_time: the seconds for a submission's build command.
    """

    time_bank: float | None = None
    memory: int = 1_024
    log_size: int = 1_024
    logs: str | PathLike[str] | None = None
    build_time: float = 120.0

    def __post_init__(self) -> None:
        if self.time_bank is not None:
            object.__setattr__(self, "time_bank", positive("time_bank", self.time_bank))
        memory = whole("memory", self.memory, LEAST_MEMORY_MB, MOST_MEMORY_MB)
        object.__setattr__(self, "memory", memory)
        object.__setattr__(self, "log_size", whole("log_size", self.log_size, 0, MOST_LOG_KB))
        object.__setattr__(self, "build_time", positive("build_time", self.build_time))
        if self.logs is not None:
            if not isinstance(self.logs, str | PathLike):
                raise InputError(f"logs must be a folder's path, not {quote(self.logs)}.")
            object.__setattr__(self, "logs", fspath(self.logs))


def unlimited(time_bank: float | None = None) -> Limits:
    """For a bot that is isolated only so that a hang or a crash cannot end the game."""
    return Limits(time_bank=time_bank, memory=MOST_MEMORY_MB)


Isolate: TypeAlias = bool | Limits


def read_limits(isolate: Isolate) -> Limits | None:
    if not isinstance(isolate, bool | Limits):
        raise InputError(f"isolate must be True, False or Limits, not {quote(isolate)}.")
    return Limits() if isolate is True else isolate or None


def limit_flags(limits: Limits | None) -> dict[str, object]:
    """The flags that repeat a run under these limits."""
    if limits is None:
        return {}
    memory = None if limits.memory == Limits.memory else limits.memory
    return {"isolate": True, "time_bank": limits.time_bank, "memory": memory}
