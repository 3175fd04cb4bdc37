"""The short runs of `check`, and what comes of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from feltwork.results import Reported
from feltwork.workers.fault import Fault

HANDS = 200  # in one sitting, so that a bot has time to fill its memory
ROUNDS = 200
GAMES = 10  # sit-and-gos


@dataclass(frozen=True)
class Trial:
    """A short run against these opponents. The settings are named as the commands' flags are."""

    title: str
    opponents: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class TrialResult:
    trial: Trial
    fault: Fault | None


@dataclass(frozen=True, kw_only=True)
class CheckResult(Reported):
    """How a bot came through the trials of `check`.

    Attributes:
        name: the bot's.
        game: `holdem`, `bitpoker` or `sng`.
        seed: repeats the run.
        trials: each with its `trial`, and the first `fault` in it or None.
        passed: whether there was no fault.
        file: its entry file, if it has one.
    """

    _LISTED = "trials"

    name: str
    game: str
    seed: int
    trials: tuple[TrialResult, ...]
    passed: bool
    unrepeatable: str | None = None  # why its play does not follow from the seed, if it does not
    file: str | None = None
