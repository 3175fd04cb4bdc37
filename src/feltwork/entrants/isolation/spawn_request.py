"""What a worker asks of its fork server: one process. It holds no seed, and no bot's code."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SpawnRequest:
    command: tuple[str, ...]  # empty for a Python bot
    folder: str
    imports: tuple[str, ...]  # installed modules, worth loading once for all instances
    memory_mb: int | None
    log: str
    log_bytes: int
    speaks_protocol: bool = True  # else a command has no input, and all its output is logged
    quotes_output: bool = False  # the reason for its end includes its last output


def out_of_memory(limit_mb: int) -> str:
    return f"It went over its memory limit of {limit_mb:,} MB."
