"""What `leaks` finds. docs/how-to/leaks.md describes each field."""

from dataclasses import dataclass

from feltwork.workers.fault import Fault


@dataclass(frozen=True, kw_only=True)
class Example:
    hand: int  # its place among the hands that were looked at, from 1
    id: int | None  # in the store, for `replay --hand`
    spot: str
    played: str
    better: str
    gain: float  # big blinds that the better choice won here, over the one that was played
    phh: str


@dataclass(frozen=True, kw_only=True)
class Leak:
    """`bb_per_100` is the cost, over all hands. The intervals of all leaks hold together at 95%."""

    street: str
    action: str  # what was played: fold, check, call, bet or raise
    better: str  # what was most often proposed instead
    when: str  # such as `with strong hands`; empty if nothing narrows it down
    label: str  # the `because` of most of these decisions, if they share one
    bb_per_100: float
    low: float
    high: float
    decisions: int
    measured: bool  # False if a model stood in for the opponents
    text: str
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Slice:
    """What some of the hands won, in raw chips. With too few of them there is no interval."""

    name: str
    hands: int
    bb_per_100: float | None  # of these hands; None if there are none
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Winnings:
    overall: Slice
    position: tuple[Slice, ...]
    street: tuple[Slice, ...]  # the last on which the player acted
    starting_hand: tuple[Slice, ...]  # the 13 x 13 grid row by row; empty if holes are unknown
    line: tuple[Slice, ...]  # the commonest first
    label: tuple[Slice, ...]  # a hand counts for each `because` that it used


@dataclass(frozen=True, kw_only=True)
class LeaksResult:
    player: str
    against: tuple[str, ...]  # empty for recorded hands
    game: str
    reference: str  # who proposed the better choices
    verdict: str
    leaks: tuple[Leak, ...]  # the costliest first
    notes: tuple[str, ...]  # what these hands cannot tell
    winnings: Winnings
    hands: int
    decisions: int  # that were put to the reference
    departures: int  # of those, the ones where it proposed something else
    groups: int  # of departures that were tested, which the intervals allow for
    margin: float | None  # bb/100; a leak that costs less may have been missed
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    run: int | None = None  # its id in the store, if it was recorded
