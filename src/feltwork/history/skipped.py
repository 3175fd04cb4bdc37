"""What a reader gives in place of a hand that it cannot read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Skipped:
    """A hand, or a whole file, that was not read.

    `file` and `line` say where the fault is, with lines counted from 1, and `reason` what it is.
    """

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"
